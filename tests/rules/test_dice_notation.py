import random
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.rules.dice import free
from bot.rules.dice.expression import MAX_EXPLOSIONS
from bot.rules.dice.limits import MAX_DICE
from tests.harness.dice import LoadedDice

SKILLS = {"Athletics": 4, "Gun Combat": 1}
PLUS_3 = "2d6 (3, 4) + 3 = 10"
AT_LEAST_8 = "2d6 (3, 4) + 1 = 8, needing ≥ 8: Success (+0)"


def rolled(text, *faces):
    return [str(roll) for roll in free.roll(text, SKILLS, LoadedDice(*faces or (3, 4, 1, 6)))]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *((typed, PLUS_3) for typed in ("2D6+3", "2 d6 + 3", "2D+3", "[2d6+3]", "roll 2d6+3")),
        *((typed, PLUS_3) for typed in ("`2d6+3`", "/r 2d6+3", "2d6+3.", "2d6+3;")),
        ("\uff12\uff44\uff16\uff0b\uff13", PLUS_3),
        *((typed, "2d6 (3, 4) − 1 = 6") for typed in ("2d6-1", "2d6−1", "2d6–1")),
        *((typed, "2d6 (3, 4) × 10 = 70") for typed in ("2d6x10", "2d6×10", "2d6 * 10")),
        ("(2d6+3)*2", "(2d6 (3, 4) + 3) × 2 = 20"),
        ("2d6+3*2", "2d6 (3, 4) + 3 × 2 = 13"),
        ("2d6/2", "2d6 (3, 4) ÷ 2 = 3"),
        ("d6", "1d6 (3) = 3"),
        ("d66", "d66 (3, 4) = 34"),
        ("flux", "flux (3, 4) = −1"),
        ("3d6kh2", "3d6kh2 (3, 4; dropped 1) = 7"),
        ("3d6k2", "3d6kh2 (3, 4; dropped 1) = 7"),
        ("3d6kl2", "3d6kl2 (3, 1; dropped 4) = 4"),
        ("4d6dl1", "4d6dl1 (3, 4, 6; dropped 1) = 13"),
        ("4d6dh1", "4d6dh1 (3, 4, 1; dropped 6) = 8"),
        *((typed, AT_LEAST_8) for typed in ("2d6+1 8+", "2d6+1>=8", "2d6+1 vs 8", "2d6+1 DC 8")),
        ("2d6>7", "2d6 (3, 4) = 7, needing > 7: Failure (−1)"),
        ("2d6<=9", "2d6 (3, 4) = 7, needing ≤ 9: Success (+2)"),
        ("2d6+6 dex save", "dex save: 2d6 (3, 4) + 6 = 13"),
        ("2d6 # climb", "climb: 2d6 (3, 4) = 7"),
        ("2d6 # climb; 3 ropes +1", "climb; 3 ropes +1: 2d6 (3, 4) = 7"),
        ("Climb: 2d6", "Climb: 2d6 (3, 4) = 7"),
        ("flux weather: day two", "weather: day two: flux (3, 4) = −1"),
        ("d66 ! rumour", "rumour: d66 (3, 4) = 34"),
        ("2d6 + 5 effort + 8 skill", "2d6 (3, 4) + 5 effort + 8 skill = 20"),
        ("2d6+Athletics", "2d6 (3, 4) + Athletics 4 = 11"),
        ("2d6+gun combat vs 8", "2d6 (3, 4) + Gun Combat 1 = 8, needing ≥ 8: Success (+0)"),
    ],
)
def test_notation_is_shown_as_it_was_read(typed, read):
    assert rolled(typed) == [read]


def test_percentile_and_fate_dice():
    assert rolled("d%", 100) == ["1d100 (100) = 100"]
    assert rolled("4dF", 1, 0, -1, 1) == ["4dF (+, 0, −, +) = 1"]


def test_dice_explode_in_chains_but_not_for_ever():
    assert rolled("2d6!", 6, 2, 6, 1) == ["2d6! (6, 2, 6, 1) = 15"]
    (roll,) = free.roll("2d6!", {}, LoadedDice(*[6] * 500))
    assert roll.total == 6 * (2 + MAX_EXPLOSIONS)


def test_dropping_one_of_exploded_dice_drops_one():
    assert rolled("2d6!dl1", 6, 2, 3) == ["2d6!dl1 (6, 3; dropped 2) = 9"]


@pytest.mark.parametrize("typed", ["6x2d6", "6#2d6", "3x2d6; 3#2d6"])
def test_repeats_are_rolled_apart(typed):
    faces = [face for face in range(1, 7) for _ in range(2)]
    assert rolled(typed, *faces) == [f"2d6 ({n}, {n}) = {2 * n}" for n in range(1, 7)]


def test_a_semicolon_parts_rolls():
    assert rolled("2d6; 1d6") == ["2d6 (3, 4) = 7", "1d6 (1) = 1"]
    assert rolled("2d6 # hit; Athletics+d6")[1] == "Athletics 4 + 1d6 (1) = 5"


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("9999999d999999999", "1 to 200 dice"),
        ("1d999999999", "10,000 sides"),
        ("1d1!", "at least 2 sides"),
        ("1d0", "1 to 10,000 sides"),
        ("2d6/0", "other than 0"),
        ("(" * 500 + "2d6" + ")" * 500, "the limit is 300"),
        ("(" * 50 + "2d6" + ")" * 50, "10 deep"),
        ("21x2d6", "1 to 20 rolls"),
        ("20x11d6", "the limit is 200"),
        ("2d6+1000001", "1,000,000 at most"),
        ("2d6kh3", "at most 2"),
        ("7", "no dice"),
        (" ", "nothing to roll"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_states_the_limit(typed, limit):
    with pytest.raises(Refusal, match=limit):
        rolled(typed)


@pytest.mark.parametrize(
    "leftover",
    [
        *(" 3", "+", ", 1d6", "; 3", "+1.5", " + 1,000", "^2", "²", " ✕ 2", " plus 3", " = 8"),
        *("r7", " adv", " vs 8 vs 9", " vs 8+2", " vs 1d6", " climb (DC 8)", "+luck", ")"),
    ],
)
def test_leftover_arithmetic_is_never_dropped(leftover):
    with pytest.raises(Refusal):
        rolled(f"2d6{leftover}")


PIECES = [
    *"0126 dDfFkhlx×%!#;:+-−*/()[]<>=.,²٣İſ\u212a\u200b",
    *("2d6", "d66", "200d2!", "99999999", "flux", " vs ", "Athletics", "gun combat", "roll "),
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=40))
@example("2d6;" + "x" * 290)
@example("2d6;" + "1+" * 145)
@example("1d6+" * 74 + "1")
@example("2d6 " + "a-" * 148)
@example("-" * 290 + "d6")
@example(";" * 300)
def test_any_text_is_rolled_or_refused_with_a_bounded_number_of_dice(text):
    dice = LoadedDice()
    for typed in (text, f"2d6{text}"):
        with suppress(Refusal):
            assert all(map(str, free.roll(typed, SKILLS, dice)))
    assert dice.rolled <= 2 * MAX_DICE * (1 + MAX_EXPLOSIONS)


def _joined(parts):
    (left, low), symbol, (right, high) = parts
    return f"({left} {symbol} {right})", {"+": low + high, "-": low - high, "*": low * high}[symbol]


ONE_SIDED = st.integers(1, 9).flatmap(lambda n: st.sampled_from([(f"{n}d1", n), (str(n), n)]))
SUMS = st.recursive(
    ONE_SIDED, lambda part: st.tuples(part, st.sampled_from("+-*"), part).map(_joined), max_leaves=8
)


@given(SUMS)
def test_the_total_is_the_arithmetic(typed_and_total):
    typed, total = typed_and_total
    (roll,) = free.roll(f"1d1 - {typed}", {}, random.Random(0))
    assert roll.total == 1 - total
