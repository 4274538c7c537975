"""Favours and study, asked for in forms."""

import discord

from bot.game.bad_apple import favours
from bot.game.core.documents.characters import handle_of
from bot.ui.card import custom_id
from cogs.bad_apple import claim_forms
from tests.harness import stored

WANTED = "Ask the dockmaster to waive the fee"


def _id_of(party, name):
    documents = stored.documents(party.file).items()
    return next(
        d["id"] for ref, d in documents if ref.startswith("character/") and d["name"] == name
    )


def _use(player, route, *args):
    target = route.to(*args)
    return player.use_control(custom_id(target.action, 1, target.args))


def _open(player, route, name="Mara"):
    return _use(player, route, handle_of(int(_id_of(player.game, name))))


async def _ask(player, text=WANTED):
    return await player.submit(await _open(player, claim_forms.favour), text=text)


async def test_a_gms_press_sets_the_price_and_undo_refunds_it(party):
    await party.gm("/campaign gm")
    claim = await _ask(party.ana)
    assert claim.pinged == {"gm"}
    for shown in (WANTED, "They have 10.", "[Free] [Costs 1]", "[Costs 5] [Decline]"):
        assert shown in claim.public
    assert "Mara calls in a favour" in await party.gm("/waiting")
    await party.restart()
    assert "Only a GM" in await party.ana.refused(party.ana.press("Free"))

    granted = await party.gm.press("Costs 3")
    assert "Granted for 3 Reputation" in granted.public
    assert "Reputation 10 → 7" in granted.public
    assert not granted.pinged
    assert "settled already" in await party.gm.refused(party.gm.press_stale("Costs 1"))

    assert "[Costs 5]" in await party.gm("/undo")
    assert party.sheet("Mara")["reputation"] == 10


async def test_a_free_favour_is_not_a_declined_one(party):
    await _ask(party.ana)
    assert "Granted free" in await party.gm.press("Free")
    await _ask(party.ana)
    assert "Declined" in await party.gm.press("Decline")
    assert party.sheet("Mara")["reputation"] == 10


async def test_a_price_must_be_on_the_card_and_affordable(party):
    claim = await _ask(party.ana)
    await party.gm("/adjust stat:reputation amount:-8 character:Mara")
    assert "they have 2" in await party.gm.refused(party.gm.press("Costs 3"))
    for price in (-1, 6):
        forged = _use(party.gm, favours.grant, claim.number, price)
        assert "0 to 5" in await party.gm.refused(forged)
    study = await party.ana("/study skill:science insight:Boron")
    forged = _use(party.gm, favours.grant, study.number, 1)
    assert "not a favour" in await party.gm.refused(forged)
    assert "2 → 0" in await party.gm.press("Costs 2")


async def test_the_forms_are_for_ones_own_character_and_never_an_npc(party):
    await party.gm("/character create name:Guard skills:fighting 3 npc:true")
    for route in (claim_forms.favour, claim_forms.study):
        assert "not your character" in await party.bo.refused(_open(party.bo, route))
        assert "An NPC" in await party.gm.refused(_open(party.gm, route, "Guard"))


async def test_a_refused_favour_is_handed_back(party):
    await _ask(party.ana)
    refusal = await party.ana.refused(_ask(party.ana))
    assert "already waiting" in refusal
    assert WANTED in refusal


async def test_a_favour_asked_in_private_is_not_quoted_elsewhere(party):
    whispers = await party.thread("Whispers", private=True)
    await party.bot.get_channel(whispers.id).add_user(discord.Object(party.ana.id))
    inside = party.ana.at(whispers)
    await inside("/sheet")
    claim = await _ask(inside)
    granted = await _use(party.gm, favours.grant, claim.number, 1)
    assert {m.channel.id for m in granted.messages if not m.flags.ephemeral} == {whispers.id}
    assert "Reputation 10 → 9" in granted.public
    assert WANTED not in await party.bo("/log")


async def test_open_and_settled_favours_are_imported(party):
    await _ask(party.ana)
    await party.gm.press("Costs 2")
    waiting = await _ask(party.ana, "Borrow a shuttle")
    (file,) = (await (await party.gm("/campaign export format:json")).files()).items()
    elsewhere = party.other_server("gm")
    await elsewhere("/campaign import", file=file)
    assert "8 → 7" in await _use(elsewhere, favours.grant, waiting.number, 1)


async def test_forgetting_a_member_erases_their_favours_and_backstory_answers(party):
    await _ask(party.ana)
    await party.gm.press("Costs 2")
    await _ask(party.ana, "Ask the dockmaster again")
    await party.ana("/character create name:Ilse")
    await party.ana.submit(await party.ana.press("Backstory"), **{"text-Work": "A dockmaster"})
    await party.ana("/forget-me")
    await party.ana.press("Erase it all")
    assert "dockmaster" not in str(stored.everything(party.file))


async def test_study_is_claimed_with_no_command(party):
    form = await _open(party.ana, claim_forms.study)
    assert "Science 8" in form.options("skill")
    claim = await party.ana.submit(form, skill="Science 8", text="Boron soaks up neutrons")
    assert "Asks for Science XP" in claim.public
    assert "how new the idea is" in claim.public
    await party.gm.press("3")
    assert party.sheet("Mara")["xp"]["Science"] == 3
