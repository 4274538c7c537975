"""An undo is blocked only by what really built on it."""

import pytest

from tests.harness import fights, stored


async def test_a_payment_is_taken_back_after_the_payee_has_rolled(party):
    await party.gm("/adjust stat:credits amount:50 character:Mara")
    before = party.sheet("Mara")["credits"], party.sheet("Jun")["credits"]
    await party.ana("/pay to:Jun amount:20")
    await party.bo("/check fighting effort:4")
    assert "Undid #4" in (await party.ana("/undo")).public
    assert (party.sheet("Mara")["credits"], party.sheet("Jun")["credits"]) == before
    assert party.sheet("Jun")["effort"] == 46


async def test_a_payment_that_has_been_spent_stays(party):
    await party.gm("/adjust stat:credits amount:50 character:Mara")
    await party.ana("/pay to:Jun amount:20")
    await party.bo("/item add name:Rope price:5")
    assert "#5 built on it" in await party.ana.refused("/undo")


@pytest.mark.parametrize(
    "change",
    [
        "/condition add who:Mara name:Inspired modifier:2",
        "/character trait skill:science name:chemist bonus:2 character:Mara",
    ],
)
async def test_a_roll_builds_on_what_it_was_rolled_with(party, change):
    await party.gm(change)
    await party.ana("/check science")
    assert "[Undo all 2]" in await party.gm.refused("/undo entry:3")


async def test_a_build_stays_locked_while_any_play_stands(party):
    await party.ana("/item add name:Rope")
    await party.gm("/adjust stat:credits amount:50 character:Mara")
    await party.ana("/check science")
    await party.gm("/undo entry:4")
    await party.ana.refused("/character edit skills:science 1")
    await party.gm("/undo entry:5")
    await party.gm("/undo entry:3")
    assert "New build" in await party.ana("/character edit skills:science 1")


@pytest.fixture
async def fight(game):
    await fights.arm(game, "bad-apple")
    await game.gm("/fight start foes:Raider who:Mara")
    return game


async def test_undoing_the_change_of_turn_undoes_what_ended_the_turn(fight):
    await fight.ana("/turn next")
    call = fights.fight(fight)["called_by"]
    assert not (await fight.gm.suggestions("/undo entry:"))[0].startswith(f"#{call}")
    await fight.gm(f"/undo entry:{call}")
    assert "Mara" in await fight.gm("/waiting")
    assert "Mara" in (await fight.ana("/fight attack target:Raider")).public


async def test_a_roll_that_ended_the_turn_is_not_undone_unasked(fight):
    fight.dice.load(1, 1, 4, 3)
    await fight.ana("/fight attack target:Raider")
    call = fights.fight(fight)["called_by"]
    assert "only passed the turn" in await fight.gm.refused(f"/undo entry:{call}")
    assert "Mara · unhurt · to act" in (await fight.gm.press("Undo both")).public


async def test_the_undo_of_a_foes_hit_takes_back_the_attack_and_the_turn(fight):
    await fight.ana("/turn next")
    before = stored.documents(fight.file)
    asked = await fight.gm("/fight attack target:Mara character:Raider effort:9")
    fight.dice.load(6, 6, 1, 1)
    assert "Health 20 → 8" in (await fight.ana.press("4", on=asked)).public
    await fights.undo_result(fight, "Raider hits")
    after, kinds = stored.documents(fight.file), ("character/", "fighter/", "strike/")
    assert {r: b for r, b in after.items() if r.startswith(kinds)} == {
        r: b for r, b in before.items() if r.startswith(kinds)
    }
    assert fights.fight(fight)["round"] == 1


async def test_a_hit_builds_on_its_weapon_and_on_no_other(fight):
    axe = await fight.gm("/item add name:Axe damage:9 character:Mara")
    pin = await fight.gm("/item add name:Pin damage:1 character:Mara")
    await fight.ana("/fight attack target:Raider")
    assert "Undid" in await fight.gm(f"/undo entry:{pin.number}")
    assert "built on it" in await fight.gm.refused(f"/undo entry:{axe.number}")


@pytest.mark.parametrize(
    "change",
    [
        "/condition add who:Mara name:Lame modifier:-2 skill:athletics",
        "/character edit character:Mara name:Marra",
    ],
)
async def test_a_roll_does_not_build_on_what_it_never_used(party, change):
    await party.gm(change)
    await party.ana("/check science")
    assert "Undid #3\n" in (await party.gm("/undo entry:3")).public
