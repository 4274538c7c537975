from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.rules.adjust import adjust
from bot.rules.adventurer.stats import STATS, read_skills, read_stats, skill_named
from bot.rules.adventurer.tasks import read_difficulty
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Maker
from tests.harness.dice import LoadedDice

GAME = RULESETS["adventurer"]
KNOWN = ["Sword", "Gun Combat", "Gunnery", "Zero-G", "Melee", "Melee (Blade)", "Streetwise"]


def made(skills="Sword-2, Ride-0", stats="687B9C", maker=Maker.PLAYER):
    return GAME.create(skills, stats, maker, LoadedDice()).sheet


def task(sheet, skill, diff=None, stat=None, modifier=0):
    return sheet.task(GAME.challenge(skill, diff, stat, sheet.skills), modifier)


def hurt(sheet, stat, amount):
    return adjust(sheet, stat, amount, may_improve=True).sheet


@pytest.mark.parametrize(
    "text",
    [
        "687B9C",
        " upp: 687b9c ",
        "687-B9C",
        "6 8 7 B 9 C",
        "6, 8, 7, 11, 9, 12",
        "Soc 12; STR=6, dexterity: 8, end 7 int 11 edu 9",
    ],
)
def test_stats_as_people_type_them(text):
    assert read_stats(text) == dict(zip(STATS, (6, 8, 7, 11, 9, 12), strict=True))
    assert made(stats=text).upp == "687B9C"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("687B9", "687B9C, or str 7"),
        ("6 8 7 10 9", "687B9C, or str 7"),
        ("str 7, strength 8", "Str is in the list twice"),
        ("luck 7", "Str, Dex, End, Int, Edu or Soc"),
        ("str 16", "between 1 and 15"),
        ("087B9C", "between 1 and 15"),
    ],
)
def test_stats_that_will_not_do(text, reason):
    with pytest.raises(Refusal, match=reason):
        made(stats=text)


def test_a_monster_may_pass_the_human_limit():
    assert made(stats="str 18, dex 7, end 16, int 1, edu 1, soc 1", maker=Maker.NPC).upp == "J7G111"


def test_only_the_stats_left_out_are_rolled():
    result = GAME.create("", "str 9, int 4", Maker.PLAYER, LoadedDice(1, 1, 3, 4, 6, 6, 5, 5))
    assert (result.sheet.upp, result.rolled) == ("9274CA", True)
    assert result.notes[0] == "Rolled on 2d6: Dex (1, 1), End (3, 4), Edu (6, 6), Soc (5, 5)."


@pytest.mark.parametrize(
    "text",
    [
        "Sword-2, Gun Combat 1, Zero-G 0",
        "sword–2; gun combat - 1; zero-g-0",
        "Sword-2 Gun Combat-1 Zero-G-0",
        "2 Sword, 1 Gun Combat, and 0 Zero-G.",
    ],
)
def test_travellers_hyphen_is_no_minus(text):
    assert read_skills(text) == {"Sword": 2, "Gun Combat": 1, "Zero-G": 0}


def test_a_skill_keeps_its_apostrophe_brackets_and_capitals():
    skills = read_skills("sailor’s knots 1, melee (blade)-2, ATV-0")
    assert skills == {"Sailor's Knots": 1, "Melee (Blade)": 2, "ATV": 0}


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Sword -2", "level from 0"), ("Sword-1, SWORD-2", "twice"), ("Str 7", "a stat, not a skill")],
)
def test_skills_that_will_not_do(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_skills(text)


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        (" SWORD ", "Sword"),
        ("swo", "Sword"),
        ("Sword-2", "Sword"),
        ("Sword (2)", "Sword"),
        ("Sword (3 points, 92%)", "Sword"),
        ("Melee (Blade) (1)", "Melee (Blade)"),
        ("Melee (Unarmed)", "Melee (Unarmed)"),
        ("Gun Combat (9mm)", "Gun Combat (9mm)"),
        ("climb", "Climb"),
        ("“swords”", "Swords"),
        ("swords (new skill)", "Swords"),
    ],
)
def test_a_skill_is_found_or_is_new(typed, skill):
    assert skill_named(typed, KNOWN) == skill


@pytest.mark.parametrize(
    ("typed", "question"), [("swrod", "Did you mean Sword"), ("gun", "Gun Combat or Gunnery")]
)
def test_a_near_miss_is_questioned(typed, question):
    with pytest.raises(Refusal, match=question):
        skill_named(typed, KNOWN)


@pytest.mark.parametrize(
    ("known", "typed"),
    [
        ("Art", "ATV"),
        ("Gun Combat (Energy)", "Gun Combat (Slug)"),
        ("Melee Combat", "Blade Combat"),
        ("Interrogation", "Astrogation"),
        ("Social Sciences", "Space Sciences"),
        ("Aircraft", "Watercraft"),
    ],
)
def test_a_different_skill_with_a_like_name_is_not_questioned(known, typed):
    assert skill_named(typed, [known]) == typed


@pytest.mark.parametrize("typed", ["tactics", "ship tatcics"])
def test_part_of_a_name_is_questioned_unless_it_is_the_start(typed):
    with pytest.raises(Refusal, match="Did you mean Ship Tactics"):
        skill_named(typed, ["Ship Tactics"])


def test_difficulties_by_name_or_modifier():
    names = ["simple", "Easy (+4)", "rout", "average", "DM −2", "very difficult", "- 6"]
    assert [read_difficulty(name) for name in names] == [6, 4, 2, 0, -2, -4, -6]
    with pytest.raises(Refusal, match="not a target number"):
        read_difficulty("8")


@given(st.none() | st.integers(0, 6), st.integers(1, 15), st.integers(-6, 6), st.integers(-10, 10))
def test_a_task_and_its_odds_against_brute_force(level, dex, difficulty, modifier):
    sheet = made("" if level is None else f"Bow {level}", f"dex {dex}")
    attempt = task(sheet, "bow", str(difficulty), "dex", modifier)
    bonus = (-3 if level is None else level) + dex // 3 - 2 + difficulty + modifier
    successes = 0
    for faces in product(range(1, 7), repeat=2):
        roll, effect = attempt.roll(LoadedDice(*faces)), sum(faces) + bonus - 8
        name = "Exceptional " * (abs(effect) >= 6) + ("Success" if effect >= 0 else "Failure")
        assert (roll.margin, roll.verdict.name) == (effect, name)
        successes += effect >= 0
    assert attempt.chance == successes


def test_level_0_is_not_unskilled():
    assert [task(made(), skill).chance for skill in ("ride", "swim")] == [15, 3]


def test_a_stat_can_be_rolled_alone():
    roll = task(made("Streetwise 3", "C87B9C"), "str").roll(LoadedDice(3, 4))
    assert roll.sum() == "2d6 (3, 4) + Str 2 − target 8 = +1"
    with pytest.raises(Refusal, match="a task takes one"):
        task(made(), "str", stat="dex")


def test_damage_lowers_the_modifier_and_healing_stops_at_the_full_value():
    wounded = hurt(made(), "dexterity", -6)
    assert (wounded.stats["Dex"].modifier, wounded.upp) == (-2, "687B9C")
    assert task(wounded, "sword", stat="dex").chance == 15
    assert hurt(wounded, "dex", 20) == made()


def test_two_physical_stats_at_0_is_unconscious_and_three_is_dead():
    one = hurt(hurt(made(), "end", -99), "int", -99)
    two = hurt(one, "str", -6)
    states = [sheet.incapacity().partition(":")[0] for sheet in (one, two, hurt(two, "dex", -8))]
    assert states == ["", "Unconscious", "Dead"]


def test_ageing_lowers_the_full_value_for_good():
    sheet = hurt(hurt(made(), "dex", -4).aged("Dex", 2), "dex", 9)
    assert (sheet.upp, sheet.stats["Dex"].current, sheet.stats["Dex"].aged) == ("667B9C", 6, True)


def test_a_played_sheet_survives_its_file():
    sheet = hurt(made().aged("Str", 1), "end", -7).replace(skill_points=4, credits=30)
    assert sheet.to_file()["stats"] == {
        "str": 5,
        "dex": 8,
        "end": 7,
        "int": 11,
        "edu": 9,
        "soc": 12,
    }
    assert GAME.from_file(sheet.to_file(), Maker.GM).sheet == sheet


def test_a_file_as_edited_by_hand():
    keys = {"stats": "687B9C", "skills": {"sword": "2", "Ride": 0}}
    assert GAME.from_file(keys, Maker.PLAYER).sheet == made()
    partial = GAME.from_file({"stats": {"STR": "9", "Dexterity": 5}}, Maker.PLAYER)
    assert partial.sheet.upp == "957777"
    assert partial.notes == ["Not in the file, so set to 7: End, Int, Edu, Soc."]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"current": {"str": 9}}, "“current” has Str 9, above its full 7"),
        ({"stats": {"psi": 9}}, "no stat called “psi”"),
        ({"stats": {"str": 16}}, "Str starts between"),
        ({"credits": 100_001}, "at most 100,000 Credits"),
    ],
)
def test_a_players_file_that_will_not_do(keys, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.from_file(keys, Maker.PLAYER)
