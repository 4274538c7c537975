"""Damage and healing in a post, by each game's own rules."""

import pytest

from bot.common.durations import HOUR
from tests.harness import fights, minifigs


@pytest.fixture
async def adventure(game):
    await fights.arm(game, "adventurer")
    await game.follow()
    return game


@pytest.fixture
async def castle(game):
    await fights.arm(game, "bricks")
    await game.follow()
    return game


def body(game, name):
    return [game.sheet(name)["stats"][stat]["current"] for stat in ("Str", "Dex", "End")]


async def test_bad_apple_takes_it_off_health_and_heals_it(followed):
    full = followed.sheet("Mara")["health"]
    await followed.ana.post("Ow. [[take 5 damage]]")
    await followed.gm.post("[[Mara heals 2]] [[Mara heals 1 damage]]")
    assert followed.sheet("Mara")["health"] == full - 2


async def test_an_adventurer_loses_end_first_and_places_the_rest(adventure):
    assert (await adventure.gm.post("The floor gives. [[Mara takes 9 damage]]")).pinged == {"ana"}
    await adventure.ana.press("Dex 8 → 6")
    assert body(adventure, "Mara") == [9, 6, 0]
    await adventure.gm.post("[[party heals 3]]")
    assert body(adventure, "Mara") == [9, 6, 3]


async def test_damage_to_place_survives_an_export(adventure):
    await adventure.gm.post("[[Mara takes 9 damage]]")
    (file,) = (await (await adventure.gm("/campaign export format:json")).files()).items()
    channel = adventure.guild.create_text_channel("again")
    await adventure.gm.at(channel)("/campaign import", file=file)
    assert "Place 2 damage" in await adventure.ana.at(channel)("/waiting")


async def test_each_of_several_takes_it_and_an_npcs_numbers_stay_secret(adventure):
    seen = await adventure.gm.post("[[Jun, Kit and Raider take 2 damage]]")
    assert [body(adventure, name)[2] for name in ("Jun", "Kit", "Raider")] == [5, 5, 4]
    assert ("End 7 → 5" in seen, "6 → 4" in seen) == (True, False)


async def test_a_player_hurts_only_their_own_and_heals_nobody(adventure):
    await adventure.ana.post("[[Mara takes 2 damage]]")
    for direction in ("Jun takes 2 damage", "Mara heals 2"):
        await adventure.ana.post(f"[[{direction}]]")
    assert [body(adventure, name)[2] for name in ("Mara", "Jun")] == [5, 7]


async def test_prose_answers_damage_to_place_and_keeps_the_turn(adventure):
    await adventure.gm.post("[[fight Raider]] [[Mara takes 9 damage]]")
    assert "must first place 2 damage" in await adventure.ana.post("[[defend]]")
    await adventure.ana.post("I stagger.")
    assert "the highest took it" in await adventure.pass_time(HOUR + 60)
    assert body(adventure, "Mara") == [7, 8, 0]
    assert not fights.fighter(adventure, "Mara")["acted"]


async def test_a_minifig_blocks_hits_with_its_gear(castle):
    gear = minifigs.gear_of(castle, "Zed")
    assert "Zed takes 1 hit" in await castle.gm.post("Rocks fall. [[Zed takes 1 damage]]")
    await castle.cy.post("I cover my head.")
    assert "the default order chose" in await castle.pass_time(HOUR + 60)
    assert minifigs.gear_of(castle, "Zed") != gear
    assert "Wren takes 1 hit" in await castle.gm.post("[[Wren takes 1 hit]]")


async def test_one_undo_takes_back_the_damage_to_several(adventure):
    await adventure.gm.post("[[Jun and Kit take 2 damage]]")
    await adventure.gm("/undo")
    assert [body(adventure, name)[2] for name in ("Jun", "Kit")] == [7, 7]


async def test_what_opens_with_dice_is_only_a_roll(adventure):
    for poster, roll in (
        (adventure.gm, "1d6 damage to Jun"),
        (adventure.bo, "2d6 damage to Raider"),
    ):
        assert "d6" in await poster.post(f"[[{roll}]]")
    assert [body(adventure, name)[2] for name in ("Jun", "Raider")] == [7, 6]


async def test_healing_raises_nobody_from_the_dead(adventure):
    await adventure.gm.post("[[Jun takes 40 damage]]")
    assert "/character restore" in await adventure.gm.post("[[Jun heals 10]]")
    assert body(adventure, "Jun") == [0, 0, 0]


async def test_a_kind_of_damage_is_asked_about_and_i_means_the_speaker(adventure):
    await adventure.gm.post("[[Jun takes 2 points of fire damage]]")
    await adventure.gm.press("Ignore “fire”")
    await adventure.ana.post("[[I take 1 damage]]")
    assert [body(adventure, name)[2] for name in ("Jun", "Mara")] == [5, 6]


async def test_a_player_is_told_that_an_npcs_health_is_the_gms(followed):
    await followed.gm("/character create name:Raider skills:fighting 3 npc:True")
    await followed.gm("/fight start foes:Raider")
    assert "Only a GM" in await followed.ana.post("[[Raider takes 4 damage]]")


async def test_an_adventurers_healing_keeps_its_reason(adventure):
    await adventure.gm.post("[[Mara takes 2 damage]]")
    assert "potion" in await adventure.gm.post("[[Mara heals 1 reason:potion]]")
    assert "potion" in adventure.journal()[-2]["text"]


async def test_a_minifigs_healing_keeps_its_reason(castle):
    await castle.ana("/orders fight:defend")
    await castle.gm.post("[[Bron takes 1 hit]]")
    assert "potion" in await castle.gm.post("[[Bron heals 1 reason:potion]]")
