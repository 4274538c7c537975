"""Each person has one reminder for all that they owe, where and when they asked for it."""

import pytest

from bot.common.durations import DAY, HOUR
from bot.game.core import preferences
from bot.game.core.preferences import QuietHours
from tests.harness import mishaps, stored
from tests.harness.game import text_of
from tests.people.scene import in_dm


async def quiet_for(game, player, starting_in, hours):
    start = (game.now() + starting_in) % DAY // 60
    quiet = QuietHours(start=start, end=(start + hours * 60) % (24 * 60), timezone="UTC")
    await preferences.change(game.store, player.id, quiet=quiet)


async def by_direct_message(player):
    dm = in_dm(player)
    await dm("/play")
    await preferences.change(player.game.store, player.id, dm_channel=dm.channel.id)
    return dm


async def test_one_reminder_lists_all_that_is_owed_and_shrinks_as_it_is_answered(party):
    science = await party.gm("/request science who:Mara")
    await party.pass_time(HOUR)
    crafts = await party.gm("/request crafts who:Mara")
    first = await party.pass_time(35.5 * HOUR)
    assert first.pinged == {"ana"}
    assert "Also waiting for you\nRoll Crafts" in first
    assert not (await party.pass_time(2 * HOUR)).messages
    await party.restart()
    await party.ana.press("5", on=science)
    assert ("Crafts" in first.now(party), "Science" in first.now(party)) == (True, False)
    await party.ana.press("5", on=crafts)
    assert first.now(party) == ""
    assert f"reminder/{party.ana.id}" not in stored.documents(party.file)


async def test_a_later_debt_replaces_the_reminder(party):
    await party.gm("/request science who:Mara deadline:8d")
    first = await party.pass_time(6 * DAY)
    await party.gm("/request crafts who:Mara deadline:4h")
    second = await party.pass_time(3 * HOUR)
    assert (first.now(party), second.pinged) == ("", {"ana"})
    assert "Roll Science" in second


async def test_each_late_player_has_their_own_and_the_deadline_clears_them(party):
    await party.gm("/request science")
    nudges = await party.pass_time(37 * HOUR)
    assert (len(nudges.posted), nudges.pinged) == (2, {"ana", "bo"})
    await party.bo.press("5")
    assert ("Mara" in nudges.now(party), "Jun" in nudges.now(party)) == (True, False)
    await party.pass_time(12 * HOUR)
    assert nudges.now(party) == ""


@pytest.mark.parametrize(
    "line", ["/campaign archive", "/story break until:10 days", "/undo", "/character retire Mara"]
)
async def test_it_goes_when_nothing_is_owed_for_any_other_reason(party, line):
    await party.gm("/request science who:Mara")
    nudge = await party.pass_time(37 * HOUR)
    await party.gm(line)
    assert (bool(nudge.posted), nudge.now(party)) == (True, "")


async def test_a_gm_who_must_decide_is_reminded_until_they_have(party):
    await party.gm("/campaign settings absent:ask")
    await party.gm("/request science who:Mara")
    overdue = await party.pass_time(3 * DAY)
    assert (overdue.pinged, "Still to roll: Mara" in overdue) == ({"gm"}, True)
    await party.gm.press("Roll for the missing")
    assert overdue.now(party) == ""


async def test_in_a_followed_channel_it_goes_beside_the_story_and_a_post_deletes_it(followed):
    told = await followed.gm.post("The hatch opens. @ana")
    nudge = await followed.pass_time(37 * HOUR)
    (card,) = followed.side_thread().history()
    assert (nudge.pinged, card.components) == ({"ana"}, [])
    assert f"/{followed.channel.id}/{told.result.id}" in card.embeds[0].description
    await followed.ana.post("I step through.")
    assert followed.side_thread().history() == []
    await followed.ana("/study skill:science insight:Hatches open")
    gms = await followed.pass_time(37 * HOUR)
    assert (gms.pinged, "Also waiting for you" in gms) == ({"gm"}, True)


async def test_it_says_nothing_of_a_closed_channel_outside_that(party):
    vault = mishaps.closed_channel(party, party.gm, party.ana)
    await party.gm.at(vault)("/request medicine who:Mara deadline:9d reason:the poison")
    await party.gm("/request science who:Mara")
    nudge = await party.pass_time(37 * HOUR)
    assert "Something in a closed channel" in nudge
    assert ("Medicine" in nudge, "poison" in nudge) == (False, False)


async def test_by_direct_message_it_names_the_game_and_is_deleted_too(party):
    dm = await by_direct_message(party.ana)
    card = await party.gm("/request science who:Mara")
    nudge = await party.pass_time(37 * HOUR)
    (sent,) = nudge.messages
    assert (sent.channel.id, sent.flags.silent) == (dm.channel.id, False)
    assert sent.content.startswith("Our campaign: Mara, roll Science")
    assert f"/{card.messages[0].id})" in nudge.markdown
    assert "Our campaign" in await dm.press("My games", on=nudge)
    await party.ana.press("5")
    assert nudge.now(party) == ""


async def test_one_that_cannot_be_delivered_goes_to_the_channel(party):
    await preferences.change(party.store, party.ana.id, dm_channel=1234)
    await party.gm("/request science who:Mara")
    nudge = await party.pass_time(37 * HOUR)
    assert ([m.channel.id for m in nudge.messages], nudge.pinged) == ([party.channel.id], {"ana"})


async def test_quiet_hours_hold_it_until_they_end(party):
    await party.gm("/request science")
    await quiet_for(party, party.ana, starting_in=34 * HOUR, hours=8)
    assert (await party.pass_time(37 * HOUR)).pinged == {"bo"}
    await party.restart()
    assert not (await party.pass_time(4 * HOUR)).messages
    assert (await party.pass_time(1.1 * HOUR)).pinged == {"ana"}


async def test_one_that_is_answered_while_it_is_held_is_never_sent(party):
    await party.gm("/request science who:Mara")
    await quiet_for(party, party.ana, starting_in=34 * HOUR, hours=8)
    await party.pass_time(37 * HOUR)
    await party.ana.press("5")
    assert not (await party.pass_time(DAY)).messages


async def test_quiet_hours_never_hold_it_past_its_deadline(party):
    await party.gm("/request science who:Mara deadline:8h")
    await quiet_for(party, party.ana, starting_in=HOUR, hours=9)
    assert (await party.pass_time(6 * HOUR)).pinged == {"ana"}


@pytest.mark.parametrize(
    ("who", "line", "label"),
    [("ana", "/forget-me", "Erase it all"), ("gm", "/campaign delete", "Delete")],
)
async def test_it_does_not_outlive_its_owner_or_its_campaign(party, who, line, label):
    await by_direct_message(party.ana)
    await party.gm("/request science who:Mara")
    nudge = await party.pass_time(37 * HOUR)
    await getattr(party, who)(line)
    await getattr(party, who).press(label)
    assert (bool(nudge.posted), nudge.now(party)) == (True, "")


async def test_a_direct_message_says_nothing_of_a_channel_where_they_have_not_played(party):
    await by_direct_message(party.ana)
    vault = mishaps.closed_channel(party, party.gm)
    await party.gm.at(vault)("/request medicine who:Mara")
    nudge = await party.pass_time(37 * HOUR)
    assert "`/waiting`" in nudge
    assert ("Medicine" in nudge, str(vault.id) in nudge.markdown) == (False, False)


async def test_deadlines_that_fall_together_do_not_mark_a_player_away(party):
    await party.gm("/request science")
    await party.gm("/prompt")
    assert "marked as away" not in await party.pass_time(3 * DAY)
    await party.gm("/request crafts")
    assert "marked as away" in await party.pass_time(3 * DAY)


async def test_results_that_come_together_ring_the_gm_once_until_they_go_on(followed):
    await followed.gm.post("Two things. [[request Mara science]] [[request Mara crafts]]")
    ended = await followed.pass_time(3 * DAY)
    (card,) = followed.side_thread().history()
    assert ended.pinged == {"gm"}
    assert all(skill in text_of([card]) for skill in ("Science roll", "Crafts roll"))
    await followed.gm.post("Both come off.")
    assert followed.side_thread().history() == []


async def test_a_deleted_card_is_posted_again_with_its_reminder(party):
    await by_direct_message(party.ana)
    card = await party.gm("/request science who:Mara")
    await mishaps.delete_message(party, card.messages[0])
    again, reminder = (await party.pass_time(37 * HOUR)).messages
    assert "[My odds and traits]" in text_of([again])
    assert f"/{again.id})" in reminder.embeds[0].description


async def test_a_player_whom_a_gm_mentions_into_a_private_thread_is_reminded(followed):
    thread = await followed.thread("Whisper", private=True)
    await followed.bot.http.add_user_to_thread(thread.id, followed.gm.id)
    await followed.gm.at(thread).post("The stranger waits. @ana")
    assert (await followed.pass_time(37 * HOUR)).pinged == {"ana"}
