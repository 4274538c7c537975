"""How long a condition lasts and what it changes, as people type those."""

import pytest

from bot.common.errors import Ambiguous, Refusal
from bot.rules.condition_reading import read_change, read_lasting
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Maker
from tests.harness.dice import LoadedDice


def change(text, game="bad-apple", period="round"):
    sheet = RULESETS[game].create("", "", Maker.NPC, LoadedDice()).sheet
    return str(read_change(text, sheet, period, takes_damage=True))


@pytest.mark.parametrize(
    ("typed", "rounds", "days"),
    [
        ("3 rounds", 3, None),
        ("a turn", 1, None),
        ("Two days.", None, 2),
        ("2d", None, 2),
        ("1w", None, 7),
        ("", None, None),
        ("1d4 rounds", 3, None),
        ("for D4 + 1 Rounds", 4, None),
        ("1d4 weeks", None, 21),
        ("1d4-3 days", None, 1),
    ],
)
def test_how_long_a_condition_lasts(typed, rounds, days):
    assert read_lasting(typed).rolled(LoadedDice(3))[:2] == (rounds, days)


@pytest.mark.parametrize(
    ("typed", "whose"),
    [
        ("until the end of Mara's next turn", "Mara"),
        ("Until end of Sir Studley’s next turn.", "Sir Studley"),
        ("till the Ghoul's next turn ends", "Ghoul"),
        ("Raider 1's next turn", "Raider 1"),
        ("end of Jess' turn", "Jess"),
        ("until the end of my next turn", ""),
        ("until the end of the next turn", ""),
        ("Their next turn", ""),
        ("next turn", ""),
    ],
)
def test_whose_turn_it_lasts_until(typed, whose):
    assert read_lasting(typed).turn_of == whose


@pytest.mark.parametrize("typed", ["until Mara's next turn", "until the start of Mara's next turn"])
def test_the_start_of_a_turn_is_never_taken_for_its_end(typed):
    with pytest.raises(Ambiguous) as asked:
        read_lasting(typed)
    assert list(asked.value.meanings.values()) == ["until the end of Mara's next turn"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("3", "Try 3 rounds"),
        ("2d6", "Try 3 rounds"),
        ("0 days", "1 to 999"),
        ("99d20 rounds", "1 to 999"),
    ],
)
def test_a_time_that_cannot_be_read(typed, why):
    with pytest.raises(Refusal, match=why):
        read_lasting(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("-1d4 health", "−1d4 Health each round"),
        ("Health −2", "−2 Health each round"),
        ("- d6 effort per day", "−1d6 Effort each day"),
        ("+1 health/day", "+1 Health each day"),
        ("day: -5 credits", "−5 Credits each day"),
        ("-1d4+1 health every turn", "−(1d4+1) Health each round"),
        ("1d4 damage", "1d4 damage each round"),
        ("takes 2 damage a round", "2 damage each round"),
        ("1d6 fire damage", "1d6 damage each round"),
        ("-2", "2 damage each round"),
        ("-2 hp", "2 damage each round"),
        ("heals 2", "heals 2 each round"),
        ("heals 2 damage", "heals 2 each round"),
        ("loses 3 effort", "−3 Effort each round"),
    ],
)
def test_what_a_condition_changes(typed, read):
    assert change(typed) == read


def test_health_is_damage_in_a_game_that_has_no_such_number():
    assert change("-1d4 health", "adventurer") == "1d4 damage each round"
    assert change("-1 endurance", "adventurer") == "−1 End each round"


def test_a_missing_sign_or_period_is_a_question():
    with pytest.raises(Ambiguous) as sign:
        change("1d4 health")
    assert list(sign.value.meanings.values()) == ["-1d4 health", "+1d4 health"]
    with pytest.raises(Ambiguous) as period:
        change("-1 health", period=None)
    assert list(period.value.meanings) == ["Each round", "Each day"]


@pytest.mark.parametrize("typed", ["health", "-0 health", "-1 luck", "-1 health -2 effort"])
def test_a_change_that_cannot_be_read(typed):
    with pytest.raises(Refusal):
        change(typed)
