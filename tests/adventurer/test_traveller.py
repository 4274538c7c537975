"""Stat blocks, specialities, boons and skills' names, as an Adventurer table meets them."""

from fractions import Fraction
from itertools import product

import pytest

from bot.common.errors import Ambiguous, Refusal
from bot.rules import chapters
from bot.rules.registry import RULESETS
from bot.rules.rolls import Challenge, Check
from bot.rules.ruleset import Maker
from bot.rules.sheet import Window
from tests.harness.dice import LoadedDice
from tests.harness.tables import adventurers

GAME = RULESETS["adventurer"]
BLOCK = "Capt Ila 786A9A-4 Age 38 Entertainer (5 terms) Cr70,000 Athletics-1, Admin-1"


@pytest.fixture
async def vale(game):
    return await adventurers(game)


def sheet_with(skills):
    sheet = GAME.create(skills, "C77777", Maker.PLAYER, LoadedDice()).sheet
    return sheet.replace(skill_points=9, window=Window())


async def test_a_pasted_block_makes_a_character_within_the_campaigns_cash(vale):
    card = await vale.cy("/character create name:Ila", stats=BLOCK)
    assert "Passed over: Psi 4." in card
    sheet = await vale.cy("/sheet")
    assert "Capt Ila\nAge 38. Entertainer (5 terms)." in sheet
    assert "Credits 70000" in sheet
    await vale.gm("/campaign settings house_rules:starting cash 20")
    assert "at most 20,000" in await vale.cy.refused("/character create name:Twin", skills=BLOCK)


async def test_the_form_for_a_new_character_takes_a_block_of_several_lines(vale):
    await vale.cy("/sheet")
    form = await vale.cy.press("Build my own")
    await vale.cy.submit(
        form, name="Ila", skills="", stats=BLOCK.replace(" Athletics", "\nAthletics")
    )
    assert vale.sheet("Ila")["skills"] == {"Athletics": 1, "Admin": 1}


@pytest.mark.parametrize("line_break", ["\n", " "])
async def test_what_sheet_prints_reads_back(vale, line_break):
    await vale.gm("/character edit character:Bran", skills="Melee (Blade)-2, Zero-G-0, Ride-1")
    await vale.ana("/character edit", backstory="Age 40. Skills: none to speak of, Str 3.")
    await vale.gm("/character age stat:dex amount:2 character:Bran")
    await vale.gm("/adjust stat:end amount:-4 character:Bran")
    await vale.gm("/adjust stat:credits amount:1250 character:Bran")
    await vale.gm("/chapter bonus who:Bran points:3")
    await vale.ana("/item add Rope")
    printed = (await vale.ana("/sheet")).private.replace("\n", line_break)
    assert "Passed over: Rope." in await vale.gm("/character create name:Bran II", stats=printed)
    assert vale.sheet("Bran II") == vale.sheet("Bran")
    assert "Backstory\nAge 40. Skills: none to speak of, Str 3." in await vale.gm("/sheet")


async def test_an_npcs_exact_skill_wins_and_players_cannot_tell_that_it_has_one(vale):
    await vale.gm("/character edit character:Wren skills:Bowyer-1")
    await vale.gm("/character create name:Raider skills:Bow-2 stats:777777 npc:true")
    assert "+ Bowyer 1" in await vale.bo("/task bow")
    assert "could be Bowyer or Bow" in await vale.gm.refused("/request skill:Bow who:Wren")
    assert "Roll Bow," in await vale.gm("/request skill:Bow who:Raider")
    assert "+ Bow 2" in (await vale.gm.press("Roll")).private


async def test_the_start_of_a_skill_is_a_question_if_it_is_anothers_whole_name(vale):
    await vale.cy("/character create name:Kit skills:Bowyer-1 stats:777777")
    await vale.gm("/chapter bonus who:Kit points:3")
    await vale.gm("/chapter reopen who:Kit")
    for line in ("/task bow", "/chapter roll bow"):
        assert "could be Bowyer or Bow" in await vale.cy.refused(line)
    assert "+ Bowyer 1" in await vale.cy("/task bowy")


@pytest.mark.parametrize(("typed", "close"), [("swrod", "Sword"), ("blade", "Melee (Blade)")])
def test_each_answer_to_a_question_settles_it(typed, close):
    known = ["Sword", "Melee (Blade)"]
    with pytest.raises(Ambiguous) as asked:
        GAME.challenge(typed, None, None, known)
    answers = [typed.replace(asked.value.typed, text) for text in asked.value.meanings.values()]
    assert [GAME.challenge(a, None, None, known).skill for a in answers] == [close, typed.title()]


@pytest.mark.parametrize(
    ("skills", "typed", "bonus"),
    [
        ("Vacc Suit-2", "VaccSuit", 2),
        ("Melee(Blade)-2", "Melee (Blade)", 2),
        ("Pilot (Small Craft)-2", "Pilot (Spacecraft)", 0),
        ("Pilot (Small Craft)-2", '"Pilot"', 0),
        ("Pilot (Small Craft)-2", "pilot", 2),
        ("Pilot-1, Pilot (Small Craft)-2", "Pilot (Spacecraft)", 1),
        ("Jack-of-all-Trades-1", "Climb", -2),
        ("Jack-o-T-5", "Climb", 0),
        ("JoT-2, Climb-0", "Climb", 0),
        ("JoT-2, Streetwise-1", "Str", 2),
    ],
)
def test_what_a_skill_counts_as(skills, typed, bonus):
    sheet = sheet_with(skills)
    check = Check(challenge=GAME.challenge(typed, None, None, sheet.skills))
    assert GAME.check(sheet, check, LoadedDice(3, 4))[1].total == 7 + bonus


def test_the_names_that_dice_may_use():
    sheet = sheet_with("Pilot (Small Craft)-2, Vacc Suit-1")
    assert sheet.roll_values().items() >= {("Str", 2), ("Strength", 2), ("Vacc Suit", 1)}
    found = map(sheet.implied_level, ("pilot(spacecraft)", "vaccsuit", "Pilot", "Climb"))
    assert list(found) == [("Pilot (Spacecraft)", 0), ("Vacc Suit", 1), None, None]


def test_a_speciality_is_raised_from_the_level_that_it_counts_as():
    sheet = sheet_with("Pilot (Small Craft)-2, Melee-2, Vacc Suit-1, JoT-3")
    for typed, name, level in [
        ("pilot(spacecraft)", "Pilot (Spacecraft)", 1),
        ("Melee (Blade)", "Melee (Blade)", 3),
        ("vaccsuit", "Vacc Suit", 2),
    ]:
        after = chapters.roll_to_raise(sheet, typed, 0, LoadedDice(6, 6)).sheet
        assert (after.skills, after.skill_points) == (sheet.skills | {name: level}, 9 - level)
    with pytest.raises(Refusal, match="counts as 2 already"):
        chapters.learn(sheet, "Melee (Blade)")
    with pytest.raises(Refusal, match="already cancels"):
        chapters.roll_to_raise(sheet, "Jack of all Trades", 0, LoadedDice())


@pytest.mark.parametrize(("boon", "dropped"), [(1, min), (-1, max)])
def test_a_boon_and_a_bane_against_brute_force(boon, dropped):
    sheet = sheet_with("Bow-1")
    check = Check(challenge=Challenge(skill="Bow", difficulty=-2), boon=boon)
    throws = list(product(range(1, 7), repeat=3))
    rolls = [GAME.check(sheet, check, LoadedDice(*faces))[1] for faces in throws]
    assert [roll.total for roll in rolls] == [sum(faces) - dropped(faces) + 1 for faces in throws]
    successes = sum(roll.margin >= 0 for roll in rolls)
    stance = GAME.check_odds(sheet, check)
    assert (stance.chance(0, -2), sum(stance.odds(0, -2).values())) == (successes, stance.falls)
    assert {(r.probability, r.dice) for r in rolls} == {(Fraction(successes, 216), None)}


async def test_a_boon_shows_its_dice_and_is_no_2d6_for_luck(vale):
    before = (await vale.ana("/luck")).text
    vale.dice.load(1, 4, 6)
    task = await vale.ana("/task sword dice:boon")
    assert "3d6 boon (1, 4, 6) keeps 10 + Sword 2 − target 8 = +4" in task
    assert "(193 in 216)" in task
    assert (await vale.ana("/luck")).text == before


async def test_odds_and_suggestions_know_what_a_skill_counts_as(vale):
    await vale.gm("/character edit character:Bran", skills="Pilot (Small Craft)-2, JoT-1")
    assert await vale.ana.suggestions("/task skill:Pilot (Jet)") == ["Pilot (Jet) (0)"]
    await vale.gm("/request who:Bran", skill="Pilot (Jet)")
    assert "Pilot (Jet): 0, from Pilot (Small Craft)" in await vale.ana.press("My odds")
    await vale.gm("/character create name:Raider skills:Axe-2 stats:777777 npc:true")
    assert await vale.gm.suggestions("/request who:Raider skill:ax") == ["Axe"]
    assert await vale.ana.suggestions("/request who:Raider skill:ax") == []
