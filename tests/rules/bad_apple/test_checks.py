from collections import Counter
from itertools import product

import pytest

from bot.common.errors import Refusal
from bot.rules.bad_apple import checks
from bot.rules.bad_apple.checks import CheckOdds
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.state import Trait
from bot.rules.rolls import decided_by_dice
from tests.harness.dice import LoadedDice

FALLS = list(product(range(1, 7), repeat=2))
MARA = BadAppleSheet(
    skills={"Science": 8, "Engineering": 7},
    traits=[
        Trait(skill="Science", name="chemist", bonus=4),
        Trait(skill="Science", name="geologist", bonus=3),
        Trait(skill="Science", name="colour-blind", bonus=-2),
        Trait(skill="Science", name="hasty", bonus=-1),
        Trait(skill="Engineering", name="welder", bonus=2),
        Trait(skill="Engineering", name="geologist", bonus=1),
    ],
)


def printed_result(score):
    """The game's table, written out apart from the code."""
    if score >= 0:
        return (
            f"{'Magnificent' if score >= 10 else 'Notable' if score >= 3 else 'Ordinary'} Success"
        )
    return f"{'Serious' if score <= -10 else 'Ordinary' if score <= -6 else 'Partial'} Failure"


def check(sheet, effort, difficulty, *faces, sealed_effort=0):
    side = checks.check_odds(sheet, "Science")
    return checks.check(sheet, side, effort, difficulty, LoadedDice(*faces), sealed_effort)


@pytest.mark.parametrize(
    ("options", "bonus"),
    [
        ({"traits": "chemist"}, 12),
        ({"traits": "colour-blind"}, 6),
        ({"or_skill": "Engineering"}, 8),
        ({"traits": "chemist, geologist"}, 12),
        ({"traits": "colour-blind, hasty"}, 6),
        ({"traits": "chem, colour"}, 10),
        ({"traits": "hasty, hasty"}, 7),
        ({"traits": "chemist (+4)"}, 12),
        ({"traits": "welder", "or_skill": "Engineering"}, 9),
        ({"traits": "geologist", "or_skill": "Engineering"}, 11),
        ({"modifier": -10}, -2),
    ],
)
def test_science_8_with_traits_and_a_second_skill(options, bonus):
    assert checks.check_odds(MARA, "Science", **options).bonus == bonus


def test_a_trait_counts_only_for_its_own_skill():
    with pytest.raises(Refusal, match="welder belongs to Engineering"):
        checks.check_odds(MARA, "Science", "welder")


def test_skill_8_and_effort_5_against_15():
    sheet, roll = check(MARA, 5, 15, 3, 4)
    assert (roll.margin, roll.verdict.name, sheet.effort) == (5, "Notable Success", 45)
    _, tired = check(MARA.replace(fatigue=3), 5, 15, 3, 4)
    assert tired.verdict.name == "Ordinary Success"
    assert tired.sum() == "Science 8 + effort 5 + 2d6 (3, 4) − Fatigue 3 − difficulty 15 = +2"


def test_skill_5_and_effort_5_against_15_over_all_36_rolls():
    sheet = BadAppleSheet(skills={"Science": 5})
    results = Counter(check(sheet, 5, 15, *fall)[1].verdict.name for fall in FALLS)
    assert results == {"Notable Success": 15, "Ordinary Success": 15, "Partial Failure": 6}


def test_science_8_and_effort_7_against_20_succeeds_30_times_in_36():
    assert check(MARA, 7, 20)[1].chance == 30


def test_every_score_earns_the_printed_result():
    for score in range(-30, 31):
        assert checks.verdict_for(score).name == printed_result(score)


def test_odds_equal_brute_force_at_every_level_effort_and_difficulty():
    counted = {
        lead: Counter(printed_result(lead + a + b) for a, b in FALLS) for lead in range(-110, 31)
    }
    for level, effort, difficulty in product(range(-5, 21), range(10), range(100)):
        side, expected = CheckOdds("Science", level), counted[level + effort - difficulty]
        odds = side.odds(effort, difficulty)
        assert {verdict.name: ways for verdict, ways in odds.items() if ways} == expected
        successes = sum(ways for name, ways in expected.items() if name.endswith("Success"))
        assert side.chance(effort, difficulty) == successes


def test_odds_count_traits_modifier_and_fatigue_as_the_roll_does():
    sheet = MARA.replace(fatigue=2)
    side = checks.check_odds(sheet, "Science", "chemist", modifier=-3)
    rolls = (checks.check(sheet, side, 4, 20, LoadedDice(*fall))[1] for fall in FALLS)
    assert Counter(roll.verdict for roll in rolls) == Counter(side.odds(4, 20))


@pytest.mark.parametrize(
    ("difficulty", "is_trial"), [(12, False), (13, True), (22, True), (23, False), (None, False)]
)
def test_a_trial_needs_the_dice_to_have_decided(difficulty, is_trial):
    _, roll = check(BadAppleSheet(skills={"Science": 5}), 5, difficulty)
    assert decided_by_dice(roll.chance) == is_trial


@pytest.mark.parametrize(
    ("ours", "theirs", "margin", "result"),
    [(8, 2, 6, "Notable Success"), (2, 8, -6, "Ordinary Failure"), (8, 8, 0, "Ordinary Success")],
)
def test_opposed_totals(ours, theirs, margin, result):
    sides = CheckOdds("Science", ours), 5, CheckOdds("Science", theirs), 5
    roll, _ = checks.oppose(*sides, LoadedDice(3, 4, 3, 4))
    assert (roll.total, roll.margin, roll.verdict.name) == (ours + 12, margin, result)


def test_with_no_difficulty_the_hardest_one_met_is_named():
    _, roll = check(MARA, 9, None, 3, 4)
    assert (roll.verdict.name, roll.verdict.meaning) == ("Total 24", "Enough for Challenging (20).")


def test_effort_7_absorbs_and_6_does_not():
    assert not check(MARA, 6, 20)[1].notes
    assert "surroundings" in check(MARA, 7, 20)[1].notes[0]


@pytest.mark.parametrize(
    ("changes", "held", "reason"),
    [
        ({"effort": 4}, 0, "the pool holds 4"),
        ({"effort": 9}, 5, "set aside"),
        ({"effort": 0}, 0, "zoned out"),
        ({"health": 0}, 0, "hospital"),
    ],
)
def test_a_check_that_cannot_be_made(changes, held, reason):
    with pytest.raises(Refusal, match=reason):
        check(MARA.replace(**changes), 5, 20, sealed_effort=held)


@pytest.mark.parametrize(
    "typed",
    ["20", "challenging", "Challenging (20)", "DC 20", "dc20", "DC: 20", "chal", " 20+ ", "vs 20"],
)
def test_ways_to_type_20(typed):
    assert checks.read_difficulty(typed) == 20


def test_every_difficulty_reads_back_from_its_own_label():
    for difficulty in range(100):
        assert checks.read_difficulty(checks.difficulty_name(difficulty)) == difficulty


@pytest.mark.parametrize("typed", ["100", "-5", "2 0", "20.5", "hard", "e", "easy 20", ""])
def test_what_is_no_difficulty(typed):
    with pytest.raises(Refusal):
        checks.read_difficulty(typed)
