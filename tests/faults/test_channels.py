"""Threads that are private or archived, channels that are hidden, and no bot member at all."""

import re

import discord
import pytest

from bot.common.durations import DAY
from tests.harness import mishaps
from tests.harness.game import text_of


async def private_thread(game, *players):
    thread = await game.thread("Whispers", private=True)
    for player in players:
        await game.bot.get_channel(thread.id).add_user(discord.Object(player.id))
    return thread


async def test_a_private_thread_asks_and_pings_only_those_who_are_in_it(party):
    thread = await private_thread(party, party.gm, party.ana)
    gm = party.gm.at(thread)
    assert "Name characters" in await gm.refused("/request science")
    await party.ana.at(thread)("/check science")
    for line in ("/request science", "/turn start order:any"):
        card = await gm(line)
        assert (card.pinged, "Jun" in card) == ({"ana"}, False)
    assert (await gm("/request science who:Jun")).pinged == {"bo"}


async def test_a_thread_that_the_bot_is_not_in_gets_its_card_and_is_told_what_to_do(party):
    thread = await private_thread(party, party.ana, party.bo)
    mishaps.shut_out(party, thread)
    seen = await party.ana.at(thread)("/oppose athletics effort:7 against:Jun")
    assert ("Jun, choose yours" in seen.public, seen.pinged) == (True, {"bo"})
    assert "Effort 7" not in seen.public
    assert "Mention me" in seen.private
    assert "Mara's Effort 43/50" in (await party.bo.at(thread).press("3")).public


async def test_those_who_played_in_a_hidden_channel_read_it_and_a_gm_is_told(party):
    vault = mishaps.closed_channel(party, party.ana, party.gm)
    await party.ana.at(vault)("/check science reason:the safe")
    await mishaps.hide_from_the_bot(party, vault)
    assert "the safe" in await party.ana("/log")
    (export,) = (await (await party.ana("/campaign export format:csv")).files()).values()
    assert b"the safe" in export
    outsider = await party.bo("/log")
    assert ("the safe" in outsider, "View Channel" in outsider) == (False, False)
    for line in ("/log", "/recap", "/campaign info", "/campaign export format:markdown"):
        told = await party.gm(line)
        assert (f"<#{vault.id}>" in told, "View Channel" in told) == (True, True), line


async def test_a_card_in_an_archived_thread_is_posted_afresh(party):
    thread = await party.thread("Hold")
    first = await party.gm.at(thread)("/request science diff:20")
    mishaps.archive(party, thread)
    await party.ana("/waiting")
    await party.ana.press("Roll Science")
    await party.ana.press("5")
    old, new = thread.history()[-2:]
    assert (old.id, first.buttons_now(party)) == (first.messages[0].id, [])
    assert "**Jun** to roll" in new.embeds[0].description
    finished = await party.bo.at(thread).press("5")
    assert [m.embeds[0].footer.text for m in finished.messages if m.id == new.id] == [
        "#3 · complete"
    ]


async def test_a_server_with_no_bot_member_plays_and_is_given_the_invite_link(party):
    assert "oauth2" not in (await party.ana("/check science reason:the safe")).markdown
    other = party.guild.create_text_channel("other")
    await mishaps.leave_commands_only(party)
    roll = await party.ana.at(other)("/check science diff:10")
    assert "Success" in roll.public
    assert "I have not joined this server" in roll
    assert "https://discord.com/oauth2/authorize?" in roll.markdown
    assert "the safe" in await party.ana.at(other)("/log")


async def test_a_displaced_campaigns_deadlines_pause_until_it_has_a_channel(party):
    await party.ana("/orders effort:3")
    request, turn = await party.gm("/request science"), await party.gm("/turn start")
    await party.pass_time(DAY)
    taken = await party.gm("/campaign create name:New")
    assert "deadlines that Our campaign had here are paused" in taken
    assert "Paused, with no deadline running" in taken
    assert request.buttons_now(party) == turn.buttons_now(party) == []
    await party.restart()
    assert not (await party.pass_time(30 * DAY)).messages

    assert "run again" in await party.gm("/campaign bind campaign:Our campaign")
    assert "5" in request.buttons_now(party)
    assert turn.buttons_now(party) == ["End my turn", "GM: skip"]
    assert "Still waiting" in await party.pass_time(DAY * 0.6)
    assert party.dice.rolled == 0
    assert f"#{request.number} · complete" in await party.pass_time(DAY * 0.5)


async def test_a_displaced_campaigns_reminders_follow_it_to_its_new_channel(party):
    await party.gm("/request science")
    await party.gm("/campaign create name:New")
    moved = party.guild.create_text_channel("moved")
    await party.gm("/campaign bind campaign:Our campaign", channel=moved)
    nudge = await party.pass_time(DAY * 1.6)
    assert {message.channel.id for message in nudge.messages} == {moved.id}
    await party.ana.at(moved).press("Roll Science")
    assert "Science 8 + effort 5" in (await party.ana.at(moved).press("5")).public


def card_of(seen, later):
    """The first message of `seen`, as a later action left it."""
    (message,) = (each for each in later.messages if each.id == seen.messages[0].id)
    return message


async def test_a_displaced_campaigns_cards_say_so_and_then_give_the_new_deadline(party):
    await party.gm("/campaign settings absent:ask")
    await party.ana("/orders effort:3")
    request, turn = await party.gm("/request science"), await party.gm("/turn start")
    taken = await party.gm("/campaign create name:New")
    assert "Paused, with no deadline running" in text_of([card_of(turn, taken)])
    assert "Press your effort" not in taken

    await party.pass_time(30 * DAY)
    resumed = await party.gm("/campaign bind campaign:Our campaign")
    assert "Press your effort" in resumed
    due = int(re.search(r"Due <t:(\d+)", text_of([card_of(turn, resumed)]))[1])
    assert due > party.now() + DAY
    expired = text_of([card_of(request, await party.pass_time(3 * DAY))])
    assert ("deadline has passed" in expired, "Due" in expired) == (True, False)


@pytest.mark.parametrize("line", ["/request science", "/turn start"])
async def test_a_gm_is_warned_of_players_who_may_not_see_a_closed_channel(party, line):
    vault = mishaps.closed_channel(party, party.gm, party.ana)
    await party.ana.at(vault)("/check science")
    seen = await party.gm.at(vault)(line)
    assert seen.private.startswith("Jun's player has not played in this closed channel")
    assert not (await party.gm.at(vault)("/request crafts who:Mara")).private
    new = party.guild.create_text_channel("open")
    assert not (await party.gm.at(new)("/request crafts")).private


async def test_a_player_reads_their_own_roll_for_a_channel_that_is_closed_to_them(party):
    gm = party.gm.at(mishaps.closed_channel(party, party.gm))
    await gm("/request science diff:37 hidden:true reason:the safe")
    await party.bo("/waiting")
    await party.bo.press("Roll Science")
    await party.bo.press("5")
    for line in ("/log", "/log kind:check character:Jun", "/log search:effort"):
        log = await party.bo(line)
        assert "Science 3 + effort 5" in log, line
        assert ("the safe" in log, "difficulty 37" in log) == (False, False)
    assert "effort 5" not in (await party.bo.press("Share")).public
    assert "effort 5" not in await party.ana("/log")


async def test_the_private_copy_of_a_turn_card_has_no_button(party):
    await party.gm.at(mishaps.closed_channel(party, party.gm, party.ana))("/turn start")
    seen = await party.gm("/turn next")
    assert ("[End my turn]" in seen.public, "Jun's turn" in seen.private) == (True, True)
    assert "[End my turn]" not in seen.private


async def test_an_undo_from_outside_is_told_in_the_closed_channel(party):
    vault = mishaps.closed_channel(party, party.gm, party.ana)

    def told(seen, channel):
        return text_of(
            message
            for message in seen.messages
            if message.channel.id == channel.id
            and message.id in seen.posted
            and not message.flags.ephemeral
        )

    await party.gm.at(vault)("/adjust stat:health amount:-4 character:Mara")
    for seen in (await party.gm("/undo"), await party.gm.press("Redo")):
        assert (seen.pinged, "Mara: Health −4" in told(seen, vault)) == (set(), True)
        assert "Mara" not in told(seen, party.channel)
    await party.gm.at(vault)("/request science who:Mara")
    await party.gm.at(vault).press("Cancel")
    seen = await party.gm("/undo")
    assert (seen.pinged, "open again: Mara" in told(seen, vault)) == ({"ana"}, True)
    assert "Mara" not in told(seen, party.channel)


async def test_a_gm_is_warned_of_those_paid_from_a_private_thread_that_they_are_not_in(party):
    await party.gm("/chapter start title:One")
    await party.gm("/session start")
    await party.bo.press("I'm here")
    thread = await private_thread(party, party.gm, party.ana)
    await party.ana.at(thread)("/check science")
    seen = await party.gm.at(thread)("/chapter end")
    assert seen.private.startswith("Jun's player has not played in this private thread")
    assert "bo" not in seen.pinged


async def test_news_from_a_closed_channel_says_whether_an_answer_is_wanted(party):
    await party.ana("/orders effort:2")
    await party.gm.at(mishaps.closed_channel(party, party.gm))("/request science who:Mara")
    (file,) = (await (await party.gm("/campaign export format:json")).files()).items()
    await party.gm("/campaign archive")
    copy = party.guild.create_text_channel("copy")
    imported = await party.gm.at(copy)("/campaign import", file=file)
    assert ("is imported" in imported.public, "A game of" in imported.private) == (True, False)
    assert "Something in a closed channel" in await party.pass_time(DAY * 1.6)
    assert "News of #4" in await party.pass_time(DAY)
