import json

import pytest

from tests.harness.tables import adventurers


@pytest.fixture
async def vale(game):
    return await adventurers(game)


async def test_a_task_shows_its_sum_and_exact_odds(vale):
    vale.dice.load(3, 4, 6, 6)
    task = await vale.bo("/task bow stat:dexterity diff:very difficult modifier:1")
    assert "2d6 (3, 4) + Bow 4 + Dex 1 + modifier 1 − Very Difficult 4 − target 8 = +1" in task
    assert "The chance was 72% (26 in 36)" in task.public
    assert "− unskilled Climb 3" in await vale.bo("/task climb")
    assert "Did you mean Stealth?" in await vale.bo.refused("/task stelth")
    assert "Use /task here" in await vale.bo.refused("/check science")
    assert await vale.bo.suggestions("/task skill:ste") == ["Stealth (1)", "ste (new skill)"]


async def test_wounds_healing_and_ageing(vale):
    await vale.ana("/adjust stat:end amount:-9")
    assert "Unconscious" in await vale.gm("/adjust stat:strength amount:-7 character:Bran")
    assert "Unconscious" in await vale.ana.refused("/task sword")
    assert "Only a GM" in await vale.ana.refused("/adjust stat:end amount:3")
    await vale.gm("/adjust stat:end amount:3 character:Bran")
    assert "Only a GM" in await vale.ana.refused("/character age stat:dex amount:1 character:Bran")
    assert "Dex 8 → 6" in await vale.gm("/character age stat:dex amount:2 character:Bran")
    sheet = await vale.ana("/sheet")
    assert "UPP 767B9C\nStr 0/7 (−2) · Dex 6 (+0, aged)\nEnd 3/7 (−1)" in sheet.private
    await vale.gm("/undo")
    assert vale.sheet("Bran")["stats"]["Dex"] == {"current": 8, "full": 8, "aged": False}


async def test_a_sheet_goes_out_to_a_file_and_comes_back(vale):
    await vale.gm("/character age stat:str amount:1 character:Bran")
    await vale.gm("/chapter bonus who:Bran points:3")
    (content,) = (await (await vale.ana("/character export")).files()).values()
    keys = json.loads(content)
    assert (keys["ruleset"], keys["stats"]["str"], keys["skill_points"]) == ("adventurer", 6, 3)
    twin = "twin.json", json.dumps(keys | {"name": "Twin"}).encode("utf-16")
    assert "skill_points" in await vale.cy.refused("/character import", file=twin)
    await vale.gm("/character import", file=twin)
    assert vale.sheet("Twin") == vale.sheet("Bran")


async def test_a_request_is_answered_with_one_roll_button(vale):
    await vale.bo("/orders effort:1")
    assert "Roll Sword with Dex, Routine (+2)" in await vale.gm("/request sword stat:dex diff:rout")
    assert (
        "Sword: unskilled\n▰▰▰▰▱▱▱▱▱▱ To succeed: 42%" in (await vale.bo.press("My odds")).private
    )
    vale.dice.load(2, 2, 3, 3)
    assert "Bran Success +0" in (await vale.ana.press("Roll")).public
    assert "Wren Failure −2" in (await vale.pass_time(48 * 3600)).public


async def test_a_hidden_difficulty_hides_the_effect_and_the_odds(vale):
    request = await vale.gm("/request end diff:very difficult hidden:true who:Bran")
    odds = await vale.ana.press("My odds")
    vale.dice.load(5, 5)
    answer = await vale.ana.press("Roll")
    assert "Failure · #5\n-# 2d6 (5, 5) + End 0 = 10" in answer.public
    seen = request.public + odds.text + answer.text + (await vale.ana("/log")).text
    assert not [clue for clue in ("Very Difficult", "Effect", "%", "−2", "−4") if clue in seen]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((slip, "Bow") for slip in ("bwo", "boe", "Bow dex", "Bow+Dex", "Bow (Dex)")),
        ("dexterty", "Dexterity"),
        ("stre", "Strength"),
    ],
)
async def test_a_slip_is_questioned_and_not_rolled_as_unskilled(vale, typed, meant):
    await vale.cy("/character create name:Kit skills:Bow-2 stats:777777")
    assert f"Did you mean {meant}?" in await vale.cy.refused("/task", skill=typed)
    assert "unskilled" in await vale.cy("/task", skill=f'"{typed}"')


async def test_a_gm_can_give_skills_to_a_character_who_has_been_played(vale):
    assert "No skills yet" in await vale.cy("/character create name:Kit stats:777777")
    await vale.cy("/task bow")
    assert "Only a GM" in await vale.cy.refused("/character edit skills:Bow-2")
    await vale.gm("/character edit character:Kit skills:Bow-2")
    assert vale.sheet("Kit")["skills"] == {"Bow": 2}
    assert "build is fixed" in await vale.gm.refused("/character edit character:Kit stats:999999")


async def test_damage_beyond_a_stat_is_reported_and_the_dead_do_not_advance(vale):
    await vale.cy("/character create name:Kit stats:777777")
    assert "5 left over" in await vale.gm("/adjust stat:end amount:-12 character:Kit")
    await vale.gm("/adjust stat:credits amount:5 character:Kit")
    assert "left over" not in await vale.gm("/adjust stat:credits amount:-9 character:Kit")
    for line in ("/chapter bonus who:Kit points:3", "/chapter reopen who:Kit"):
        await vale.gm(line)
    for stat in ("str", "dex"):
        await vale.gm(f"/adjust stat:{stat} amount:-7 character:Kit")
    assert "Dead" in await vale.cy.refused("/chapter learn swim")
