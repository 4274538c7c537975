"""Spending skill points: the worked examples, and the odds against all 36 rolls."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.rules import chapters
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Maker
from bot.rules.sheet import Window
from tests.harness.dice import LoadedDice

ROLLS = list(product(range(1, 7), repeat=2))


def in_window(skills="Sword 2, Bow 4, Ride 1", points=8, stats="777777", game="adventurer"):
    sheet = RULESETS[game].create(skills, stats, Maker.NPC, LoadedDice()).sheet
    return sheet.replace(skill_points=points, window=Window())


def after(sheet, skill, *faces, boost=0):
    return chapters.roll_to_raise(sheet, skill, boost, LoadedDice(*faces)).sheet


def refusal(sheet, skill, boost=0):
    dice = LoadedDice()
    with pytest.raises(Refusal) as refused:
        chapters.roll_to_raise(sheet, skill, boost, dice)
    assert not dice.rolled
    return str(refused.value)


@pytest.mark.parametrize(("faces", "level", "points"), [((2, 2), 3, 5), ((1, 2), 2, 8)])
def test_a_roll_must_be_above_the_new_level_and_only_success_costs(faces, level, points):
    sheet = after(in_window(), "sword", *faces)
    assert (sheet.skills["Sword"], sheet.skill_points) == (level, points)


def test_a_boosted_failure_is_free_and_the_retry_pays_a_fee():
    failed = after(in_window(), "bow", 1, 2, boost=2)
    assert (failed.skills["Bow"], failed.skill_points) == (4, 8)
    retried = after(failed, "ride", 3, 4)
    assert (retried.skills["Ride"], retried.skill_points) == (2, 5)


def test_a_success_spends_the_boost_too():
    assert after(in_window(), "bow", 2, 2, boost=2).skill_points == 1


def test_a_stat_is_raised_as_a_skill_of_half_its_value():
    sheet = after(in_window(), "strength", 2, 3)
    assert (sheet.stats["Str"].current, sheet.stats["Str"].full, sheet.skill_points) == (8, 8, 4)
    assert after(in_window(), "str", 2, 2).stats["Str"].full == 7


def test_the_unboosted_chances():
    chances = [chapters.chance(level) for level in range(1, 13)]
    assert chances == [36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0]


@pytest.mark.parametrize(("level", "boost"), [(0, 0), (3, 1), (6, 0), (8, 3), (11, 1), (14, 9)])
def test_the_stated_chance_is_how_often_the_roll_succeeds(level, boost):
    sheet = in_window(f"Sword {level}", points=50)
    raised = [after(sheet, "sword", *faces, boost=boost).skills["Sword"] for faces in ROLLS]
    assert raised.count(level + 1) == chapters.chance(level + 1, boost)


def test_each_retry_pays_the_fee_whatever_comes_of_it():
    sheet = after(after(after(in_window(), "bow", 1, 1), "sword", 1, 1), "ride", 1, 1)
    assert sheet.skill_points == 6
    assert "already tried" in refusal(sheet, "bow")
    learned = chapters.learn(sheet, "lore").sheet
    assert (learned.skills["Lore"], learned.skill_points) == (1, 2)


def test_a_window_gives_one_advance():
    for used in (after(in_window(), "sword", 6, 6), chapters.learn(in_window(), "lore").sheet):
        assert used.skill_points == 5
        assert "one advance is made" in refusal(used, "ride")
        with pytest.raises(Refusal, match="one advance is made"):
            chapters.learn(used, "swim")


@pytest.mark.parametrize(
    ("sheet", "skill", "boost", "reason"),
    [
        (in_window().replace(window=None), "sword", 0, "just after a chapter ends"),
        (in_window(points=2), "sword", 0, "needs 3 points, and you have 2"),
        (in_window(), "bow", 4, "needs 9 points, and you have 8"),
        (after(in_window(points=3), "ride", 1, 1), "sword", 0, "4 points, with the retry fee"),
        (in_window("Sword 12", 99), "sword", 1, "boost of at least 2"),
        (in_window(), "lore", 0, "Learn it for 3 points"),
        (in_window(), "int", 0, "only Str, Dex and End"),
        (in_window().with_stat("Str", 6), "str", 0, "damaged"),
        (in_window().aged("Dex", 1), "dex", 0, "ageing"),
        (in_window(stats="77F777", points=20), "end", 0, "15 is the limit"),
    ],
)
def test_a_hopeless_attempt_is_refused_with_what_it_needs(sheet, skill, boost, reason):
    assert reason in refusal(sheet, skill, boost)


def test_a_new_skill_that_starts_an_old_one_is_learned_in_quotes():
    sheet = in_window("Bowyer 1")
    with pytest.raises(Refusal, match="put it in quotes"):
        chapters.learn(sheet, "bow")
    assert chapters.learn(sheet, '"bow"').sheet.skills == {"Bowyer": 1, "Bow": 1}


def test_on_a_bad_apple_sheet_level_0_is_new_and_a_negative_level_is_mirrored():
    sheet = in_window("science 2, fighting -4", stats="", game="bad-apple")
    assert "Learn it for 3 points" in refusal(sheet, "medicine")
    assert chapters.learn(sheet, "med").sheet.level("Medicine") == 1
    assert after(sheet, "fighting", 2, 2).level("Fighting") == -4
    raised = after(sheet, "fighting", 2, 3)
    assert (raised.level("Fighting"), raised.skill_points, raised.xp) == (-3, 4, sheet.xp)


@given(st.integers(0, 20), st.integers(0, 40), st.booleans())
def test_the_boosts_offered_are_those_that_can_be_rolled_and_buy_something(level, points, retry):
    window = Window(tried=("Ride",) * retry)
    sheet = in_window(f"Sword {level}", points).replace(window=window)
    prospect = chapters.prospect_named(sheet, "sword")
    allowed = [boost for boost in range(41) if not chapters.obstacle(sheet, prospect, boost)]
    worthwhile = [b for b in allowed if not b or chapters.chance(level + 1, b - 1) < 36]
    assert chapters.useful_boosts(sheet, prospect) == worthwhile
