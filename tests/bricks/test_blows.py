"""Hits that wait for the defender: buttons, deadlines, undo and secrets."""

import asyncio

import pytest

from bot.common.durations import HOUR
from bot.common.errors import Refusal
from bot.game.bricks import attacks, hits, minifigs
from bot.game.campaigns import campaigns
from tests.harness.direct import ANA, GM
from tests.harness.minifigs import gear_of, muster

ZEDS_GEAR = ["wizard's hat", "staff", "cape", "gem", "potion"]


@pytest.fixture
async def castle(game):
    return await muster(game)


@pytest.fixture
async def struck(castle):
    """Bron has landed two hits on Zed (#5)."""
    castle.dice.load(4, 1)
    castle.card = await castle.ana("/minifig attack target:Zed")
    return castle


async def test_only_the_defender_or_a_gm_chooses(struck):
    assert "Only a GM" in await struck.ana.refused(struck.ana.press("Discard staff"))
    assert "by gm" in (await struck.gm.press("Discard staff")).private
    assert "Knocked out" in await struck.cy.press("Take the hit")
    assert gear_of(struck, "Zed") == ["wizard's hat", "cape", "gem", "potion"]


async def test_nothing_else_happens_to_a_figure_that_has_hits_to_block(struck):
    for player, line in (
        (struck.cy, "/minifig cast spell:Shield"),
        (struck.cy, "/minifig equip add:wand"),
        (struck.bo, "/minifig attack target:Zed"),
        (struck.gm, "/minifig repair who:party"),
    ):
        assert "Zed must first deal with 2 hits." in await player.refused(line)


async def test_a_nudge_and_then_the_default_order(struck):
    nudge = await struck.pass_time(36 * HOUR)
    assert "Still waiting for Zed" in nudge.public
    assert nudge.pinged == {"cy"}
    await struck.restart()
    late = await struck.pass_time(12 * HOUR)
    assert "the default order chose" in late.public
    assert "[Discard" not in late.public
    assert not late.pinged
    assert gear_of(struck, "Zed") == ["staff", "gem", "potion"]
    assert not (await struck.pass_time(100 * HOUR)).messages


async def test_the_choice_can_be_made_from_the_waiting_list(struck):
    assert "[Block 2 hits]" not in await struck.ana("/waiting")
    assert "[Default order for Zed]" in await struck.gm("/waiting")
    assert "#5 Choose what blocks 2 hits" in await struck.cy("/waiting")
    card = await struck.cy.press("Block 2 hits")
    assert (
        "1 hit still to block" in (card := await struck.cy.press("Discard cape", on=card)).private
    )
    assert "Zed is still standing" in (await struck.cy.press("Discard staff", on=card)).public
    assert "Nobody" in await struck.cy("/waiting")
    assert not (await struck.pass_time(100 * HOUR)).messages


async def test_nobody_waits_for_a_player_who_is_away(castle):
    await castle.cy("/orders away:yes")
    seen = await castle.gm("/minifig hit target:Zed")
    assert "The cape blocks a hit" in seen.public
    assert not seen.pinged


async def test_a_stale_button_costs_nothing(struck):
    await struck.cy.press("Discard cape")
    await struck.cy("/undo")
    assert "Discard cape" in struck.card.buttons_now(struck)
    stale = struck.cy.use_control(f"blow:1:{struck.card.number}:1:staff")
    assert "out of date: 2 hits" in await struck.cy.refused(stale)


async def test_a_double_click_discards_one_dagger(direct):
    await direct.serve(GM, campaigns.create, "Castle", "bricks")
    await direct.play(ANA, minifigs.create, "Wren", "rogue", "two daggers")
    blow = await direct.play(GM, attacks.hit, "Wren", 2)
    clicks = (direct.play(ANA, hits.choose, blow.number, 2, "dagger") for _ in range(2))
    results = await asyncio.gather(*clicks, return_exceptions=True)
    assert [isinstance(result, Refusal) for result in results].count(True) == 1
    assert gear_of(direct, "Wren") == ["dagger"]


async def test_a_player_takes_back_a_choice_and_a_gm_the_attack(struck):
    await struck.cy.press("Discard staff")
    assert "Zed, choose what blocks 2 hits." in await struck.cy("/undo")
    assert gear_of(struck, "Zed") == ZEDS_GEAR
    assert "undo a roll of the dice" in await struck.ana.refused("/undo")

    await struck.cy.press("Default order", on=struck.card)
    assert "This was undone or erased." in await struck.gm("/undo entry:5")
    assert gear_of(struck, "Zed") == ZEDS_GEAR
    assert "was undone" in await struck.cy.refused(struck.cy.press_stale("Discard cape"))
    assert not (await struck.pass_time(100 * HOUR)).messages


async def test_an_npcs_gear_and_numbers_stay_with_the_gms(castle):
    made = await castle.gm("/minifig create name:Hob type:wizard gear:beard, wand, cowl npc:true")
    assert not made.public
    castle.dice.load(6, 2)
    attack = await castle.bo("/minifig attack target:Hob")
    assert "Hob: 1d6 (2), total 2" in attack.public
    assert attack.pinged == {"gm"}
    assert not await attack.files()
    assert "Only a GM" in await castle.bo.refused(castle.bo.press("Block"))
    assert "[Discard wand]" in (await castle.gm.press("Block")).private
    block = await castle.gm.press("Discard cowl")
    spell = await castle.gm("/minifig cast spell:Fog character:Hob")
    assert "Activation points 0/2" in spell.private  # an NPC pays to move as well
    assert "Casts Fog" in spell.public
    told = attack.public + block.public + spell.public + (await castle.bo("/log search:Hob")).text
    assert [secret for secret in ("wand", "CR 0", "CR +0", "points") if secret in told] == []
    assert "Hob: 1d6 (2) + CR 0 = 2" in await castle.gm("/log")


async def test_the_hits_outlast_whoever_landed_them(castle):
    castle.dice.load(1, 5)
    await castle.bo("/minifig attack target:Bron")
    await castle.ana("/forget-me")
    await castle.ana.press("Erase it all")
    settled = await castle.bo.press("Default order")
    assert "[erased] strikes back: 2 hits on Wren" in settled
    assert "Still standing" in settled


async def test_nobody_waits_for_a_defender_who_is_erased(struck):
    await struck.cy("/forget-me")
    await struck.cy.press("Erase it all")
    assert "Nobody" in await struck.gm("/waiting")
    assert not (await struck.pass_time(100 * HOUR)).messages


async def test_open_hits_move_with_their_campaign(struck):
    (file,) = (await (await struck.gm("/campaign export format:json")).files()).items()
    channel = struck.guild.create_text_channel("again")
    await struck.gm.at(channel)("/campaign import", file=file)
    wizard = struck.cy.at(channel)
    await wizard("/waiting")
    await wizard.press("Block 2 hits")
    assert "Zed is still standing" in (await wizard.press("Default order")).public
    assert len(struck.sheet("Zed", campaign=2)["lost"]) == 2
    assert gear_of(struck, "Zed") == ZEDS_GEAR


async def test_a_charge_rides_on_only_over_a_fallen_figure(castle):
    await castle.ana("/minifig equip add:horse, lance remove:big sword")
    castle.dice.load(3)
    assert "Charges 19 pips" in await castle.ana("/minifig charge")
    castle.dice.load(1)
    assert "3 pips short of Wren" in await castle.ana("/minifig charge target:Wren distance:20")
    castle.dice.load(2, 4, 1)
    assert "lance scores two" in await castle.ana("/minifig charge target:Wren distance:6")
    assert "The charge stops" in await castle.bo.press("Default order")
    castle.dice.load(2, 4, 1)
    through = await castle.ana("/minifig charge target:Wren distance:5")
    assert "knocked out! · The way is clear: the charge may go on for 13 pips" in through


async def test_going_away_settles_the_hits_that_were_waiting(game):
    await muster(game)
    await game.gm("/minifig hit target:Zed")
    assert "away, so the default order chose" in await game.cy("/orders away:yes")
