import pytest

from bot.common.durations import DAY
from tests.harness import stored

KIT = "/character create name:Kit skills:science 8"
BEGINNINGS = ("/session start", "/prompt", "/request science", "/fight start foes:Rat")


@pytest.mark.parametrize("line", BEGINNINGS)
async def test_a_game_is_open_until_it_begins_and_then_asks(party, line):
    await party.gm("/character create name:Rat skills:fighting 2 npc:true")
    assert "Joins the story" in (await party.player("dee")(KIT.replace("Kit", "Vex"))).public
    await party.gm(line)
    asked = await party.cy(KIT)
    assert "You have asked for a seat" in asked.private
    assert "Joins" not in asked
    assert asked.pinged == {"gm"}
    assert "Kit" not in await party.ana("/party")


async def test_an_applicant_builds_but_reaches_nothing_until_accepted(begun):
    await begun.cy(KIT)
    for line in (
        "/pay to:Kit amount:200 character:party",
        "/check science effort:1",
        "/note add title:Mine text:Hello",
        "/say text:Hello",
        "/character restore character:Kit",
        "/story pause",
        "/story agreement line:Dice",
    ):
        assert "once a GM has given you a seat" in await begun.cy.refused(line), line
    assert "not in the party" in await begun.ana.refused("/pay to:Kit amount:1")
    assert not (await begun.cy("/character edit name:Kat")).public
    assert "Kat" not in (await begun.ana("/log")).text + (await begun.ana("/character list")).text
    assert "Only a GM" in await begun.ana.refused(begun.ana.press("Accept"))
    accepted = await begun.gm.press("Accept")
    assert "Kat joins the story" in accepted.public
    assert accepted.pinged == {"cy"}
    assert "Kat" in (await begun.cy("/check science effort:1")).public
    assert "was accepted" in await begun.gm.refused(begun.gm.press_stale("Accept"))


async def test_an_application_is_on_the_gms_lists_and_holds_up_no_move(followed):
    await followed.gm("/session start")
    await followed.gm.post("The hatch opens.")
    await followed.ana.post("I look.")
    await followed.bo.post("I wait.")
    await followed.cy(KIT)
    waiting = await followed.gm("/waiting")
    assert "cy asks for a seat" in waiting
    assert "The GM's move" in waiting
    assert "[Accept cy] [Decline cy]" in await followed.gm("/play")
    assert not (await followed.cy.post("Can I join?")).messages
    assert "Can I join" not in await followed.gm("/log")


async def test_undoing_an_acceptance_takes_the_seat_back(begun):
    await begun.cy(KIT)
    await begun.gm.press("Accept")
    await begun.gm("/undo")
    assert "Kit" not in await begun.ana("/party")
    assert "cy asks for a seat" in await begun.gm("/waiting")


async def test_declining_frees_a_ready_made_character_and_keeps_one_that_was_built(begun):
    dee = begun.player("dee")
    await begun.cy("/play")
    await begun.cy.press("Ilse")
    answer = await begun.gm.press("Decline")
    assert answer.pinged == {"cy"}
    assert "has not given you a seat" in (await begun.cy.press("See the answer")).private
    assert "[Ilse Varga" in await dee("/play")
    await dee(KIT)
    await begun.gm.press("Decline")
    assert "Science" in await dee("/sheet")
    await dee("/play")
    await dee.submit(await dee.press("Ask for a seat"), text="Please")
    assert "Kit joins" in await begun.gm.press("Accept")


async def test_a_closed_game_turns_strangers_away_but_a_gm_can_seat_one(begun):
    await begun.gm("/campaign settings joining:closed")
    for line in (KIT, "/check science", "/character create name:Kit"):
        assert "not taking new players" in await begun.cy.refused(line)
    assert "Build" not in await begun.cy("/play")
    assert "Rolled" in (await begun.cy("/roll dice:1d6")).public
    assert (await begun.gm("/campaign seat", player=begun.cy.member)).pinged == {"cy"}
    assert "Joins the story" in (await begun.cy(KIT)).public


async def test_a_full_table_has_a_waiting_list_that_nobody_jumps(begun):
    dee = begun.player("dee")
    await begun.gm("/campaign settings joining:open seats:2")
    queued = await begun.cy(KIT)
    assert "number 1 on the waiting list" in queued.private
    assert not queued.pinged
    assert "asks for a seat" not in await begun.gm("/waiting")
    assert "full, with 2 players" in await begun.gm.refused(begun.gm.press("Accept"))
    await begun.bo("/campaign leave")
    left = await begun.bo.press("Leave the game")
    assert "cy is first in line" in left.public
    assert left.pinged == {"gm"}
    assert "You have asked" in (await dee(KIT.replace("Kit", "Vex"))).private
    await begun.gm.press("Accept cy")
    await begun.gm.refused(begun.gm.press("Accept"))
    assert "Vex joins" in await begun.gm.press("Add a seat")
    assert "Seats 3" in await begun.gm("/campaign info")


async def test_a_player_cannot_let_a_stranger_in_by_handing_over_a_character(begun):
    reason = await begun.ana.refused("/character transfer", player=begun.cy.member)
    assert "no seat" in reason
    await begun.gm("/character transfer character:Mara", player=begun.cy.member)
    assert "Mara" in (await begun.cy("/check science effort:1")).public


async def test_an_applicant_cannot_fill_the_campaign_with_characters(begun):
    for name in ("A", "B", "C"):
        await begun.cy(KIT.replace("Kit", name))
    assert "3 characters before" in await begun.cy.refused(KIT)
    assert sum(ref.startswith("application/") for ref in stored.documents(begun.file)) == 1


async def test_a_build_that_needs_approval_is_put_to_the_gm_only_with_the_seat(game):
    await game.gm("/campaign create name:Ours ruleset:adventurer")
    await game.gm("/session start")
    skills = "Science-6, Pilot-6, Medic-6, Broker-6, Recon-6, Stealth-6, Admin-6"
    asked = await game.cy(f"/character create name:Kit skills:{skills}")
    assert "⚠️ beyond the usual limits" in asked
    assert "Asks for skills" not in asked
    assert "beyond the usual" in await game.gm.press("Accept")


async def test_applications_and_removals_survive_an_export(begun):
    await begun.cy(KIT)
    await begun.gm("/campaign remove", player=begun.bo.member)
    (file,) = (await (await begun.gm("/campaign export format:json")).files()).items()
    second = begun.guild.create_text_channel("second")
    await begun.gm.at(second)("/campaign import", file=file)
    assert "only a GM can give it back" in await begun.bo.at(second).refused("/check science")
    await begun.gm.at(second)("/waiting")
    assert "Kit joins" in await begun.gm.at(second).press("Accept cy")


async def test_opening_the_door_seats_those_who_wait(begun):
    await begun.cy(KIT)
    await begun.player("dee")(KIT.replace("Kit", "Vex"))
    opened = await begun.gm("/campaign settings joining:open seats:3")
    assert opened.pinged == {"cy"}
    party = await begun.ana("/party")
    assert "Kit" in party
    assert "Vex" not in party


async def test_the_gm_is_reminded_once_and_cannot_be_pestered(begun):
    assert (await begun.cy(KIT)).pinged == {"gm"}
    await begun.cy("/campaign leave")
    await begun.cy.press("Withdraw")
    assert not (await begun.cy(KIT.replace("Kit", "Vex"))).pinged
    assert (await begun.pass_time(3 * DAY)).pinged == {"gm"}
    assert not (await begun.pass_time(9 * DAY)).pinged


async def test_a_forgotten_applicant_leaves_the_table_its_undo(begun):
    await begun.ana("/pay to:Mara amount:50 character:party")
    await begun.cy(KIT)
    await begun.gm.press("Decline")
    await begun.cy("/forget-me")
    await begun.cy.press("Erase it all")
    for piece in (str(begun.cy.id), "Kit"):
        assert piece.encode() not in stored.raw_bytes(begun.file)
    assert "Undid" in await begun.ana("/undo")


async def test_a_newcomers_panel_says_what_to_do_until_they_have_begun(followed):
    await followed.gm.post("The inn is loud. @ana, your move.")
    assert "Press Catch up, and then post what Jun does" in await followed.bo("/play")
    await followed.bo.post("I drink.")
    assert "Press Catch up" not in await followed.bo("/play")
