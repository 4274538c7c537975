"""The table card: what it shows, how seldom it is edited, and what becomes of it."""

import asyncio
import json

import discord
import pytest

from bot.common.durations import DAY, HOUR
from bot.game.campaigns import table_cards
from cogs.campaigns import card_keeper
from tests.harness import mishaps, stored
from tests.harness.game import markdown_of, text_of

SOON = 65  # seconds in which a card catches up


def cards(channel):
    return [m for m in channel.history() if m.embeds and m.embeds[0].footer.text == "Table card"]


def shown(channel):
    (card,) = cards(channel)
    return text_of([card])


def kept(game):
    return [ref for ref in stored.documents(game.file, 0) if ref.startswith("tablecard/")]


def edits(game, card):
    return sum(r.method == "PATCH" and str(card.id) in r.path for r in game.env.http_requests)


def fail(game, method, path, **error):
    game.env.inject_error(method, f"/channels/{game.channel.id}/messages{path}", **error)


@pytest.fixture
async def table(party):
    await party.gm("/story card")
    return party


async def test_it_shows_the_story_the_scene_and_who_is_awaited(party):
    await party.gm("/chapter start title:Adrift")
    await party.gm("/scene text:The hold. ||A stowaway|| " + "Dark. " * 200)
    asked = await party.gm("/request skill:science diff:20 hidden:True deadline:2h")
    seen = await party.gm("/story card")
    assert "The table card is up" in seen.private
    assert not seen.pinged
    (card,) = cards(party.channel)
    assert card.pinned
    text = text_of([card])
    assert "Adrift" in text
    assert "📍 The hold. (spoiler) Dark." in text
    assert f"⏳ Mara, Jun\n#{asked.number} Roll Science, difficulty hidden · due <t:" in text
    assert text.endswith("[Play]")
    assert len(text) < 600
    (request,) = (m for m in asked.messages if not m.flags.ephemeral)
    assert f"/{party.channel.id}/{request.id})" in markdown_of(card)
    assert f"Table card in <#{party.channel.id}>" in await party.ana("/campaign info")


async def test_a_new_campaign_offers_one_and_has_none_unasked(game):
    begun = await game.gm("/campaign create name:Brelon")
    await game.pass_time(SOON)
    assert not cards(game.channel)
    assert "Only a GM" in await game.ana.refused(game.ana.press("Pin a table card"))
    await game.gm.press("Pin a table card")
    assert shown(game.channel).startswith("Brelon\nNothing is awaited here.")
    assert "Pin a table card" not in begun.buttons_now(game)


async def test_many_changes_are_one_edit_a_minute_later(table):
    (card,) = cards(table.channel)
    await table.gm("/scene text:The hold")
    await table.gm("/request skill:science diff:20")
    await table.ana.press("3")
    await table.pass_time(20)
    assert edits(table, card) == 0
    await table.pass_time(45)
    assert edits(table, card) == 1
    assert "The hold\n\nWaiting for\n⏳ Jun\n" in shown(table.channel)
    await table.bo.press("3")
    await table.pass_time(20)
    assert edits(table, card) == 1
    await table.restart(45)
    await table.pass_time(0)
    assert "Nothing is awaited" in shown(table.channel)


async def test_what_changes_nothing_on_it_makes_no_request(table):
    await table.follow()
    await table.ana("/check science effort:1 diff:10")
    await table.pass_time(SOON)
    assert edits(table, *cards(table.channel)) == 0
    await table.ana.post("I wait.")  # which makes it the GM's move
    await table.pass_time(SOON)
    before, requests = stored.documents(table.file, 0), len(table.env.http_requests)
    await table.ana.post("I wait some more.")
    assert stored.documents(table.file, 0) == before
    await table.pass_time(SOON)
    assert len(table.env.http_requests) == requests
    assert edits(table, *cards(table.channel)) == 1


async def test_a_post_that_was_awaited_changes_it(table):
    await table.follow()
    await table.gm("/prompt text:The hatch opens.")
    await table.pass_time(SOON)
    assert "⏳ Mara, Jun" in shown(table.channel)
    await table.ana.post("I look in.")
    await table.pass_time(SOON)
    assert "⏳ Jun\n" in shown(table.channel)


async def test_it_follows_undo_absences_and_deadlines(table):
    await table.gm("/campaign settings absent:ask")
    await table.gm("/scene text:The bridge")
    await table.pass_time(SOON)
    await table.gm("/undo")
    await table.gm("/request skill:science diff:20 deadline:2d")
    await table.ana("/orders away:2 hours")
    await table.pass_time(SOON)
    assert "bridge" not in shown(table.channel)
    assert "Mara (away), Jun" in shown(table.channel)
    await table.pass_time(2 * HOUR)
    assert "Mara, Jun" in shown(table.channel)
    await table.pass_time(2 * DAY)
    await table.pass_time(SOON)
    assert "was due" in shown(table.channel)


async def test_each_card_shows_only_what_its_own_channel_may_read(table):
    vault = mishaps.closed_channel(table, table.gm, table.ana)
    aside = await table.thread("aside", private=True)
    await table.bot.get_channel(aside.id).add_user(discord.Object(table.gm.id))
    await table.gm.at(vault)("/scene text:The safe")
    await table.gm.at(vault)("/request skill:crafts diff:20 who:Mara")
    await table.gm.at(vault)("/story card")
    await table.gm.at(aside)("/request skill:medicine diff:20 who:Jun")
    await table.gm("/request skill:science diff:20")
    await table.pass_time(SOON)
    words = ("Science", "Crafts", "The safe", "Medicine")
    assert [word for word in words if word in shown(table.channel)] == ["Science"]
    assert [word for word in words if word in shown(vault)] == ["Science", "Crafts", "The safe"]


async def test_a_thread_shows_its_channels_scene(party):
    await party.gm("/scene text:The *hold* <@&1>")
    thread = await party.thread("below")
    await party.gm.at(thread)("/story card")
    assert "📍 The hold" in shown(thread)


async def test_a_long_list_is_cut_short(table):
    for _ in range(8):
        await table.gm("/request skill:science diff:20 reason:" + "_" * 400)
    await table.pass_time(SOON)
    assert shown(table.channel).count("⏳") == 6
    assert "And 2 more" in shown(table.channel)


async def test_pressing_again_moves_it_down_and_it_can_be_taken_down(table):
    (first,) = cards(table.channel)
    assert "has moved down" in (await table.gm("/story card")).private
    (second,) = cards(table.channel)
    assert second.id > first.id
    assert second.pinned
    assert "Only a GM" in await table.ana.refused("/story card on:False")
    assert "is down" in (await table.gm.press("Take it down")).private
    assert (cards(table.channel), kept(table)) == ([], [])
    assert "has no table card" in await table.gm.refused("/story card on:False")


async def test_two_visits_at_once_post_one_card(party):
    mishaps.fail_posts(party, party.channel, times=1)
    await party.gm("/story card")
    visit = party.bot.table_cards.visit
    await asyncio.gather(*(visit(party.guild.id, party.channel.id) for _ in range(2)))
    assert len(cards(party.channel)) == 1


async def test_a_campaign_has_only_so_many(table, monkeypatch):
    monkeypatch.setattr(table_cards, "MAX_TABLE_CARDS", 1)
    thread = await table.thread("below")
    assert "can have 1" in await table.gm.at(thread).refused("/story card")
    assert "has moved down" in await table.gm("/story card")


async def test_it_says_when_play_has_stopped_and_goes_with_its_campaign(game):
    await game.gm("/campaign create name:Brelon")
    await game.gm("/scene text:The hold")
    await game.gm("/story card")
    for line, state in {
        "/campaign archive": "Archived",
        "/campaign archive archived:False": "The hold",
        "/campaign unbind": "No longer played here",
        "/campaign bind campaign:Brelon": "The hold",
    }.items():
        await game.gm(line)
        await game.pass_time(SOON)
        assert state in shown(game.channel)
        assert ("[Play]" in shown(game.channel)) == (state == "The hold")
    await game.gm("/campaign delete")
    await game.gm.press("Delete it")
    await game.restart(SOON)
    await game.pass_time(0)
    assert (cards(game.channel), kept(game)) == ([], [])


async def test_a_campaign_that_takes_the_channel_replaces_the_card(table):
    await table.gm("/campaign create name:Brelon")
    await table.gm.press("Pin a table card")
    assert shown(table.channel).startswith("Brelon")


async def test_a_deleted_card_is_not_kept_or_posted_again(table):
    await mishaps.delete_message(table, *cards(table.channel))
    await table.gm("/scene text:The hold")
    await table.pass_time(SOON)
    assert (cards(table.channel), kept(table)) == ([], [])


@pytest.mark.parametrize("error", [{"status": 503}, {"status": 400, "code": 30046}])
async def test_an_edit_that_discord_puts_off_is_tried_less_and_less_often(table, error):
    (card,) = cards(table.channel)
    fail(table, "PATCH", f"/{card.id}", times=2, **error)
    await table.gm("/scene text:The hold")
    for _ in range(4):
        await table.pass_time(SOON)
    assert edits(table, card) == 2
    await table.pass_time(2 * SOON)
    assert "The hold" in shown(table.channel)


async def test_a_card_that_could_not_be_posted_comes_later(party):
    mishaps.fail_posts(party, party.channel, times=1)
    assert "try again shortly" in (await party.gm("/story card")).private
    await party.restart(SOON)
    await party.pass_time(0)
    (card,) = cards(party.channel)
    assert card.pinned


async def test_an_old_card_that_could_not_be_deleted_goes_later(table):
    fail(table, "DELETE", "/*", status=503, times=1)
    await table.gm("/story card")
    assert len(cards(table.channel)) == 2
    await table.pass_time(SOON)
    assert len(cards(table.channel)) == 1


async def test_an_archived_thread_stays_archived_until_someone_plays_there(party):
    thread = await party.thread("below")
    await party.gm.at(thread)("/story card")
    mishaps.archive(party, thread)
    await party.gm("/scene text:The hold")
    for _ in range(3):
        await party.pass_time(DAY)
    assert edits(party, *cards(thread)) == 1
    assert mishaps.posts_tried(party, thread) == 1
    await party.ana.at(thread)("/check science effort:1 diff:10")
    await party.pass_time(SOON)
    assert "The hold" in shown(thread)


async def test_without_pin_messages_it_is_posted_and_the_gm_is_told_once(party):
    fail(party, "PUT", "/pins/*", status=403, code=50013, times=None)
    seen = await party.gm("/story card")
    assert "I lack Pin Messages" in seen.private
    assert "Pin Messages" not in seen.public
    asked = int(seen.markdown.partition("permissions=")[2].partition(")")[0].partition("&")[0])
    assert discord.Permissions(asked).pin_messages
    await party.gm("/scene text:The hold")
    assert (await party.pass_time(SOON)).text == shown(party.channel)


async def test_a_channel_with_no_room_for_a_pin(party):
    fail(party, "PUT", "/pins/*", status=400, code=30003)
    assert "no room for another pin" in (await party.gm("/story card")).private
    assert cards(party.channel)


async def test_it_is_refused_where_the_bot_may_not_post(party):
    await mishaps.deny_the_bot(party, party.channel, "send_messages")
    assert "may not" in await party.gm.refused("/story card")


async def test_forget_me_clears_it_or_deletes_one_that_cannot_be_edited(table):
    thread = await table.thread("below")
    await table.gm("/campaign gm")
    await table.gm("/campaign gm who:@ana")
    await table.ana("/scene text:My kitchen")
    await table.gm("/request skill:science diff:20")
    await table.gm.at(thread)("/story card")
    await table.pass_time(SOON)
    for place in (table.channel, thread):
        assert "My kitchen\n\nWaiting for\n⏳ Mara, Jun" in shown(place)
    mishaps.archive(table, thread)
    await table.ana("/forget-me")
    await table.ana.press("Erase it all")
    for _ in range(2):
        await table.pass_time(SOON)
    assert shown(table.channel).startswith("Our campaign\nWaiting for\n⏳ Jun\n")
    assert not cards(thread)
    assert b"kitchen" not in stored.raw_bytes(table.file)


async def test_it_stays_behind_on_export(table):
    (file,) = (await (await table.gm("/campaign export format:json")).files()).values()
    assert "tablecard" not in json.loads(file)["documents"]


async def test_its_timer_does_not_rewrite_the_servers_file(table, monkeypatch):
    wiped = []
    monkeypatch.setattr("db.guild_file._wipe", wiped.append)
    await table.gm("/scene text:The hold")
    assert "The hold" in await table.pass_time(SOON)
    assert not wiped


@pytest.mark.logs_errors
async def test_a_card_that_cannot_be_drawn_holds_up_no_deadline(table, monkeypatch):
    monkeypatch.setattr(card_keeper, "table_card", None)
    await table.gm("/request skill:science diff:20 deadline:3m")
    await table.pass_time(SOON)
    assert "#3 · complete" in await table.pass_time(2 * SOON)
