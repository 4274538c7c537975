"""Fights and conditions in games that are files."""

import pytest

from tests.game_files.examples import (
    FERRY,
    FROM_FILES,
    FURROW,
    TRADERS,
    edited,
    found,
    scoring,
    typed_skills,
)


async def duel(game, rules, skills, theirs=None):
    await found(game, rules)
    await game.ana(f"/character create name:Wren skills:{skills}")
    await game.gm(f"/character create name:Eel skills:{theirs or skills} npc:true")
    await game.gm("/fight start foes:Eel")


@pytest.mark.parametrize("rules", FROM_FILES.values(), ids=FROM_FILES)
async def test_a_fight_is_played_to_its_end(game, rules):
    await duel(game, rules, typed_skills(rules))
    await game.gm("/item add name:Club damage:60 character:Wren")
    for _ in range(15):
        if "Wren misses" not in (seen := await game.ana("/fight attack target:Eel")):
            break
        await game.gm("/fight end")
        await game.gm("/fight start foes:Eel")
    assert "Wren drops Eel" in seen.public or "Wren kills Eel" in seen.public


async def test_the_higher_score_hits_and_damage_comes_off_the_first_pool(game):
    await duel(game, FERRY, "scrap 2", "scrap 1")
    await game.gm("/item add name:Coat armour:1 character:Eel")
    game.dice.load(4, 4, 4, 4, 3)
    seen = await game.ana("/fight attack target:Eel")
    assert "Wren: 2d8 (4, 4) + Scrap 2 = 10\nEel: 2d8 (4, 4), total 9" in seen.private
    assert "2d8 (4, 4) + Scrap 2 = 10 vs 2d8 (4, 4), total 9" in seen.public
    assert game.sheet("Eel")["pools"]["Health"]["value"] == 6
    game.dice.load(4, 5, 4, 4)
    assert "A tie for Eel" in (await game.gm("/fight attack target:Wren character:Eel")).private
    assert game.sheet("Wren")["pools"]["Health"]["value"] == 8


async def test_the_target_can_defend_with_another_skill(game):
    await duel(game, edited(FERRY, "[fight]", '[fight]\ndefence = "Sneak"'), "sneak 3", "scrap 1")
    await game.ana("/fight attack target:Eel")
    seen = await game.gm("/fight attack target:Wren character:Eel")
    assert "+ Sneak 3" in seen.public


@pytest.mark.parametrize(("faces", "verb"), [((5, 5, 1), "hits"), ((5, 4), "misses")])
async def test_an_attack_can_be_a_check_that_nobody_defends(game, faces, verb):
    await duel(game, edited(FERRY, "[fight]", '[fight]\ndifficulty = "Flood"'), "scrap 2")
    game.dice.load(*faces)
    seen = await game.ana("/fight attack target:Eel")
    assert f"Wren {verb} Eel" in seen.public
    assert "Scrap 2 − Flood 3" in seen.public
    assert game.dice.rolled == len(faces)


async def test_a_game_with_no_pools_and_no_skill_list_can_still_fight(game):
    await duel(game, scoring("d6 + skill", more="[pools]"), "Fencing 2", "Biting 1")
    game.dice.load(6, 1)
    assert "Wren hits Eel" in (await game.ana("/fight attack target:Eel")).public


async def test_a_condition_shows_in_the_sum_and_in_the_odds(ferry):
    await ferry.gm("/condition add who:Wren name:Soaked modifier:-3 skill:sneak")
    assert "Sneak 3 − Soaked 3" in await ferry.ana("/check sneak")
    assert "2d8 + Sneak 3 − Soaked 3 − difficulty\n" in (seen := await ferry.ana("/odds sneak"))
    assert "56% to succeed" in seen
    assert "Soaked" not in await ferry.ana("/check row")


@pytest.mark.parametrize(
    ("rules", "skills", "rolled"), [(FURROW, "spear 5", "Spear 5"), (TRADERS, "Melee-2", "Melee 2")]
)
async def test_a_variant_fights_with_its_own_skill(game, rules, skills, rolled):
    await duel(game, rules, skills)
    await game.gm("/item add name:Stick damage:1 character:Wren")
    assert rolled in (await game.ana("/fight attack target:Eel")).public
