"""Bricks & Basilisks on a baseplate."""

import io

import pytest
from PIL import Image

from tests.harness import fights
from tests.harness.minifigs import gear_of


@pytest.fixture
async def castle(game):
    return await fights.arm(game, "bricks")


async def lay_out(game, foes="Raider x2", **spots):
    seen = await game.gm(f"/fight start foes:{foes} board:32x32")
    for name, spot in spots.items():
        await game.gm(f"/fight place who:{name.replace('_', ' ')} to:{spot}")
    return seen


def spot(game, name):
    return tuple(fights.fighter(game, name)["spot"])


async def picture(seen):
    return Image.open(io.BytesIO((await seen.files())["board.png"]))


async def test_the_sides_start_a_move_apart_and_the_card_is_redrawn(castle):
    first = await picture(await lay_out(castle))
    assert (spot(castle, "Raider 1")[1], spot(castle, "Bron")[1]) == (11, 21)
    moved = await castle.ana("/fight move toward:Raider 1")
    assert (await picture(moved)).tobytes() != first.tobytes()
    assert "no further this round" in await castle.ana.refused("/fight move away:Raider 1")


async def test_a_move_is_a_straight_line_that_walls_stop(castle):
    await lay_out(castle, Bron="10,20", Wren="12,20")
    await castle.gm("/fight wall from:5,18 to:15,18")
    for to, cause in (
        ("10,16", "A wall is in the way"),
        ("10,18", "There is a wall"),
        ("12,20", "Wren is standing"),
        ("25,20", "15 pips from 10,20"),
        ("33,1", "off the board"),
        ("north", "could not read"),
    ):
        assert cause in await castle.ana.refused(f"/fight move to:{to}"), to
    await castle.ana("/fight move to:(4, 22)")
    assert spot(castle, "Bron") == (4, 22)
    assert "run through Wren" in await castle.gm.refused("/fight wall from:12,19 to:12,25")


async def test_range_follows_from_the_distance(castle):
    await lay_out(castle, Bron="10,20", Wren="20,20", Raider_1="10,15", Raider_2="20,10")
    assert "5 pips away, and Bron reaches 4" in await castle.ana.refused(
        "/minifig attack target:Raider 1"
    )
    castle.dice.load(1, 4)
    assert "Bron, melee" in (await castle.ana.press("Close in and attack")).public
    await castle.gm("/fight wall from:18,15 to:22,15")
    assert "A wall stands between" in await castle.bo.refused("/fight attack target:Raider 2")
    await castle.gm("/fight wall from:22,15 to:18,15 remove:True")
    assert "Wren, throwing" in (await castle.bo("/minifig attack target:Raider 2")).public
    assert "turn is over" in await castle.bo.refused("/minifig work task:Hide")


async def test_a_charge_meets_the_first_in_its_way_and_rides_on(castle):
    await castle.gm("/minifig equip character:Bron add:dragon, lance remove:big sword")
    await lay_out(castle, Bron="10,30", Raider_1="10,18", Raider_2="10,8", Wren="10,25")
    assert "Wren is in the way" in await castle.ana.refused("/minifig charge target:Raider 2")
    await castle.gm("/fight place who:Wren to:20,25")
    castle.dice.load(6, 6, 1)
    first = (await castle.ana("/minifig charge target:Raider 2")).public
    assert "Bron lands 3 hits on Raider 1" in first
    assert (spot(castle, "Bron"), "may go on for 14 pips" in first) == ((10, 22), True)
    castle.dice.load(6, 1)
    second = (await castle.ana("/minifig charge target:Raider 2")).public
    assert "Bron lands 3 hits on Raider 2" in second
    assert "The party wins" in second


async def test_a_charge_that_falls_short_still_moves_the_rider(castle):
    await castle.gm("/minifig equip character:Bron add:chariot")
    await lay_out(castle, Bron="11,32", Raider_1="11,1")
    castle.dice.load(1)
    assert "short of Raider 1" in (await castle.ana("/minifig charge target:Raider 1")).public
    assert spot(castle, "Bron") == (11, 15)


async def test_monsters_are_sent_in_one_step_and_their_numbers_stay_secret(castle):
    await castle.gm("/minifig monster name:Basilisk cr:9 hits:2 blocks:3 move:6 reach:10")
    await lay_out(
        castle,
        "Basilisk, Raider",
        Basilisk="10,10",
        Zed="10,24",
        Bron="30,31",
        Wren="1,32",
        Raider="32,1",
    )
    await castle.gm("/turn next")
    await castle.gm.press("Skip all")
    castle.dice.load(3, 3)
    seen = await castle.gm.submit(await castle.gm.press("GM: send them all"))
    assert "Basilisk lands 2 hits on Zed" in seen.public
    assert "Raider moves 12 pips to 32,13, 19 pips from Bron" in seen.public
    assert "CR 9" not in seen.public
    assert "must first deal with 2 hits" in await castle.cy.refused(castle.cy.press("Attack"))


async def test_what_blocks_a_hit_on_a_foe_needs_no_gm_and_is_not_told(castle):
    await castle.gm("/fight start foes:Raider")
    castle.dice.load(6, 1)
    seen = await castle.bo("/minifig attack target:Raider")
    assert "on Raider: hurt" in seen.public
    assert (
        "helmet blocks"
        not in seen.text + (await castle.bo("/log")).text + (await castle.bo("/recap")).text
    )
    assert "helmet blocks a hit" in await castle.gm("/log")
    await fights.undo_result(castle, "Wren lands")
    assert "helmet" not in (await castle.gm.press("Redo")).public


async def test_carried_items_and_gear_are_one(castle):
    await castle.cy("/item give name:potion to:Wren")
    assert "potion" not in gear_of(castle, "Zed")
    assert "used up" in (await castle.bo("/minifig use item:potion")).public
    await castle.cy("/minifig cast spell:Fog gem:True")
    await castle.cy("/item add name:gem")
    assert "must approve" in await castle.cy.refused("/minifig use item:gem")
    await castle.gm.press("Approve")
    assert "A gem is used up" in (await castle.cy("/minifig cast spell:Fog gem:True")).public
    assert "gem" not in await castle.cy("/item list")


async def test_a_request_asks_minifigs_for_a_work_roll(castle):
    await castle.gm("/request skill:disarm the trap diff:4 who:Wren")
    castle.dice.load(4)
    assert "1d6 (4) − target 4" in (await castle.bo.press("Roll")).private


async def test_a_wizards_last_point_ends_the_turn(castle):
    await castle.gm("/fight start foes:Raider who:Zed")
    assert "still Zed's turn" in (await castle.cy("/minifig cast spell:Fog")).public
    assert "the foes' turn" in (await castle.cy("/minifig cast spell:Zap target:Raider")).public


async def test_a_group_attack_offers_to_correct_whoever_was_hurt(castle):
    await castle.gm("/fight start foes:Raider x2 who:Bron first:foes")
    castle.dice.load(1, 4, 1, 4)
    seen = await castle.gm.submit(await castle.gm.press("GM: send them all"))
    assert (
        "[GM: change Raider 1's damage] [GM: change Raider 2's damage] [GM: undo]" in seen.private
    )


@pytest.mark.parametrize("board", ["16x16", "32x32", "48x48", "none"])
async def test_everyones_first_turn_is_an_attack_in_one_press(castle, board):
    await castle.gm(f"/fight start foes:Raider x3 board:{board}")
    for player, target in ((castle.ana, 1), (castle.bo, 2), (castle.cy, 3)):
        castle.dice.load(6, 1)
        seen = await player.press(f"⚔️ Raider {target}")
        assert f" on Raider {target}" in seen.public


async def test_the_card_says_where_a_figure_went(castle):
    await lay_out(castle, Bron="10,20", Raider_1="10,10", Raider_2="30,2", Wren="10,30")
    castle.dice.load(6, 1)
    assert "Bron moves 6 pips to 10,14" in (await castle.ana.press("⚔️ Raider 1")).public
    seen = await castle.bo("/fight move to:20,30")
    assert "Wren moves 10 pips to 20,30, 30 pips from Raider 2" in seen.public


async def test_one_press_asks_before_it_walks_past_a_foe_who_is_in_reach(castle):
    await lay_out(castle, Bron="10,20", Raider_1="10,10", Raider_2="30,2", Wren="1,32")
    assert "cannot get at Raider 2" in await castle.ana.refused(castle.ana.press("⚔️ Raider 2"))
    assert "Bron moves 10 pips" in (await castle.ana.press("Move toward Raider 2")).public
    assert "Wren moves 12 pips" in (await castle.bo.press("⚔️ Raider 2")).public
    assert "turn is over" in await castle.bo.refused("/fight move to:2,32")


async def test_a_wall_is_named_when_it_stops_an_attack(castle):
    await lay_out(castle, Bron="16,20", Raider_1="16,17", Raider_2="1,1")
    await castle.gm("/fight wall from:1,18 to:32,18")
    await castle.ana("/fight move to:17,20")
    assert "cannot get at Raider 1" in await castle.ana.refused(castle.ana.press("⚔️ Raider 1"))
    assert "A wall stands between" in (await castle.ana.press("End turn")).public


async def test_among_many_foes_one_press_takes_the_nearest(castle):
    await lay_out(castle, "Raider x5", Bron="30,30", Raider_4="30,25")
    castle.dice.load(6, 1)
    assert " on Raider 4" in (await castle.ana.press("⚔️ The nearest")).public


async def test_a_monster_is_drawn_by_its_name_until_a_gm_picks_a_look(castle):
    async def drawn(seen):
        return (await seen.files()).popitem()[1]

    orc = await drawn(await castle.gm("/minifig monster name:Cave orc"))
    assert orc == await drawn(await castle.gm("/minifig monster name:Grub look:orc"))
    assert orc != await drawn(await castle.gm("/minifig monster name:Dragon"))
    asked = await castle.gm.press("Change its look")
    assert orc == await drawn(await castle.gm.submit(asked, look="Orc"))
    await castle.gm("/character create name:Ook stats:monster, look ork, cr 3 npc:True")
    assert castle.sheet("Ook")["monster"].items() >= {"cr": 3, "look": "orc"}.items()
