import asyncio
import re
import shutil

import discord
import pytest

from bot.common.durations import DAY, HOUR
from bot.demo.simulation import NotSent, controls_of
from cogs.people import finding, lookups
from db.agenda import Agenda
from tests.compatibility.test_stored_files import GAMES
from tests.harness.mishaps import closed_channel
from tests.people.scene import SHEET, in_dm


def waiting_part(seen):
    return seen.text.partition("Waiting for you")[2].partition("Nothing to do")[0]


async def test_the_games_that_wait_come_first_with_what_is_owed_and_a_link(two_servers):
    game, dm = two_servers.game, two_servers.dm
    assert "Waiting for you" not in await dm("/play")
    asked = await game.gm("/request skill:science who:Mara diff:20 deadline:3h")
    seen = await dm("/play")
    assert "Our campaign · The Merry Dolphin · #game\n▸ Roll Science" in waiting_part(seen)
    assert "Deep Water · Elsewhere" in seen.text.partition("Nothing to do")[2]
    assert "You run it and play Kit" in seen
    (card,) = asked.posted & {m.id for m in asked.messages if not m.flags.ephemeral}
    assert f"/channels/{game.guild.id}/{game.channel.id}/{card})" in seen.markdown

    await two_servers.ana("/request skill:athletics who:Kit diff:20 deadline:1h")
    sooner, later = map(waiting_part(await dm.press("Refresh")).index, ("Deep", "Our campaign"))
    assert sooner < later
    assert "Waiting for Mara" in await in_dm(game.bo)("/play")


async def test_a_gm_is_shown_claims_and_whose_move_it_is(followed):
    gm, ana = in_dm(followed.gm), in_dm(followed.ana)
    await followed.gm.post("The hatch opens. What do you do?")
    assert "The players' move" in waiting_part(await ana("/play"))
    assert "Waiting for Mara and Jun" in await gm("/play")
    await followed.ana.post("I go in.")
    await followed.bo.post("I follow.")
    await followed.ana("/character trait skill:science name:chemist bonus:4")
    await followed.ana("/check science")
    await followed.ana("/character trait skill:athletics name:climber bonus:2")
    owed = waiting_part(await gm("/play"))
    assert "The GM's move" in owed
    assert "Mara: Asks for" in owed
    assert "Waiting for a GM" in await ana("/play")


async def test_a_gm_by_role_is_listed_only_while_they_have_it(party):
    await party.give_role(party.cy, "Keepers")
    await party.gm("/campaign gm who:@Keepers")
    await party.cy("/roll dice:1d6")
    assert "You run it" in await in_dm(party.cy)("/play")
    await party.bot.http.remove_role(party.guild.id, party.cy.id, party.guild.roles["Keepers"].id)
    assert "You are in no game" in await in_dm(party.cy)("/play")


async def test_a_channel_with_no_campaign_lists_that_servers_games(two_servers):
    lobby = two_servers.ana.channel.guild.create_text_channel("lobby")
    seen = await two_servers.ana.at(lobby)("/play")
    assert "Deep Water" in seen.private
    assert "Our campaign" not in seen
    assert "[Start a campaign" in seen
    assert "[Start a campaign" not in await two_servers.bo.at(lobby)("/play")
    assert "Our campaign" in await two_servers.ana.at(lobby).press("All servers")


async def test_only_the_commands_that_work_there_are_offered_in_direct_messages(party):
    assert set(party.ana.member.user.available_commands()) == {"play", "forget-me"}


@pytest.fixture(params=["cached", "on another shard"])
def either_shard(request, two_servers, monkeypatch):
    """Call it once the scene is set. Shard 0 has no cache of another shard's server."""

    def look():
        if request.param != "cached":
            monkeypatch.setattr(two_servers.game.bot, "get_guild", lambda _: None)

    return look


async def test_a_server_that_i_have_left_is_not_shown(two_servers, either_shard):
    game = two_servers.game
    await game.gm("/request skill:science who:Mara diff:20")
    await game.bot.http.kick(game.ana.id, game.guild.id)
    either_shard()
    seen = await two_servers.dm("/play")
    assert "Deep Water · Elsewhere" in seen
    assert not re.search("Our campaign|Dolphin|Mara|Science|could not", seen.text)


async def test_with_only_my_membership_confirmed_i_read_where_i_have_played(
    two_servers, monkeypatch
):
    game = two_servers.game
    await game.gm("/request skill:science who:Mara diff:20 reason:the coil")
    cellar = closed_channel(game, game.gm, name="cellar")
    await game.gm.at(cellar)("/request skill:athletics who:Mara diff:20 reason:the vault")
    monkeypatch.setattr(game.bot, "get_guild", lambda _: None)
    game.env.inject_error("GET", f"/guilds/{game.guild.id}", status=404, code=0, times=None)
    seen = await two_servers.dm("/play")
    assert ("the coil" in seen, "the vault" in seen, "could not" in seen) == (True, False, False)
    await game.bot.http.kick(game.ana.id, game.guild.id)
    assert "the coil" not in await two_servers.dm("/play")


async def test_a_channel_that_was_closed_to_me_is_not_shown(two_servers, either_shard):
    game = two_servers.game
    cellar = closed_channel(game, game.ana, game.gm, name="cellar")
    await game.ana.at(cellar)("/check science")
    await game.gm.at(cellar)("/request skill:athletics who:Mara diff:20 reason:the vault")
    assert "the vault" in await two_servers.dm("/play")
    await game.bot.http.delete_channel_permissions(cellar.id, game.ana.id)
    await game.env.settle()
    either_shard()
    seen = await two_servers.dm("/play")
    assert "a channel that is closed to you" in waiting_part(seen)
    assert not re.search(f"vault|Athletics|cellar|{cellar.id}", seen.markdown)
    assert "Waiting for Mara" not in await in_dm(game.bo)("/play")

    hidden = discord.Permissions(view_channel=True).value
    await game.bot.http.edit_channel_permissions(game.channel.id, game.ana.id, "0", str(hidden), 1)
    await game.env.settle()
    assert "Our campaign" not in await two_servers.dm("/play")


async def test_every_game_of_many_is_on_one_of_a_few_short_screens(party):
    for number in range(19):
        channel = party.guild.create_text_channel(f"{number}-{'c' * 90}")
        await party.gm.at(channel)(f"/campaign create name:{number:02} {'*' * 47}")
        await party.ana.at(channel)(f"/character create name:{'_' * 50} {SHEET}")
        for _ in range(4 * (number >= 10)):
            await party.gm.at(channel)(f"/request skill:science diff:20 reason:{'*' * 200}")
    dm = in_dm(party.ana)
    screens = [await dm("/play"), await dm.press("More games"), await dm.press("More games")]
    with pytest.raises(NotSent):
        await dm.press("More games")
    listed = [int(each) for seen in screens for each in re.findall(r"(?m)^(\d\d) ", seen.text)]
    assert listed == [*range(10, 19), *range(10)]
    assert "Our campaign" in screens[-1]
    for (card,) in (seen.messages for seen in screens):
        assert len(list(controls_of(card))) <= 9
        assert len(card.embeds[0].description) < 3600


async def test_a_busy_server_is_read_and_a_silent_one_holds_up_no_other(two_servers, monkeypatch):
    game = two_servers.game
    async with game.store.open(game.guild.id):
        assert "Our campaign" in await two_servers.dm("/play")

    fetch_member = discord.Guild.fetch_member

    async def stalling(guild, user):
        if guild.id == game.guild.id:
            await asyncio.sleep(1)
        return await fetch_member(guild, user)

    monkeypatch.setattr(discord.Guild, "fetch_member", stalling)
    monkeypatch.setattr(finding, "PATIENCE", 0.5)
    seen = await two_servers.dm("/play")
    assert "Deep Water" in seen
    assert "Our campaign" not in seen
    assert "could not look at 1 server" in seen


async def test_a_rush_of_lists_leaves_discords_limit_to_the_games(party, monkeypatch):
    monkeypatch.setattr(lookups, "monotonic", lambda: 0)
    monkeypatch.setattr(lookups, "_LONGEST_WAIT", 0.01)
    asked = (party.bot.lookups.member(party.guild.id, party.ana.id) for _ in range(60))
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert [type(each) for each in answers] == [tuple] * 24 + [TimeoutError] * 36
    assert "could not look at 1 server" in await in_dm(party.ana)("/play")


async def test_a_damaged_server_hides_no_other(two_servers):
    game = two_servers.game
    await game.restart()
    game.file.write_bytes(b"rubbish" * 1000)
    seen = await two_servers.dm("/play")
    assert "Deep Water" in seen
    assert "could not look at 1 server" in seen


@pytest.mark.parametrize("saved", GAMES, ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_the_index_fills_itself_from_the_files_of_every_format(game, saved):
    await game.store.close()
    (game.folder / "agenda.db").unlink()
    shutil.copyfile(saved, game.file)
    await game.restart()
    await game.wait(1)
    assert "You play" in await in_dm(game.ana)("/play")
    assert "You are in no game" in await in_dm(game.cy)("/play")


async def test_an_imported_campaign_is_listed_for_players_who_have_not_acted_there(party):
    await party.gm("/request skill:science who:Mara diff:20")
    (content,) = (await (await party.gm("/campaign export format:json")).files()).values()
    gm = party.other_server("gm")
    gm.channel.guild.add_member(party.ana.member.user)
    await gm("/campaign import", file=("a.json", content))
    assert "· Elsewhere · Go there\n▸ Roll Science" in await in_dm(party.ana)("/play")


async def test_play_writes_to_the_index_only_when_someone_joins(party, monkeypatch):
    statements, run = [], Agenda._run

    def noting(agenda, sql, *values):
        statements.append(sql)
        return run(agenda, sql, *values)

    monkeypatch.setattr(Agenda, "_run", noting)
    await party.ana("/check science effort:3")
    assert not any("people" in sql for sql in statements)
    await party.cy(f"/character create name:Cyd {SHEET}")
    assert any("people" in sql for sql in statements)


async def test_a_game_that_is_archived_deleted_or_removed_leaves_the_list(two_servers):
    game, elsewhere = two_servers.game, two_servers.ana.channel.guild.id
    await game.gm("/campaign archive")
    assert "Our campaign" not in await two_servers.dm("/play")
    await game.store.agenda.note_removal(elsewhere, int(game.now()) + DAY)
    assert await game.store.guilds_of(game.ana.id) == [game.guild.id]
    await game.store.delete(elsewhere)
    assert await game.store.agenda.guilds_with_people() == [game.guild.id]
    await game.store.close()
    game.file.unlink()
    await game.restart()
    assert await game.store.agenda.guilds_with_people() == []


async def test_the_link_is_to_the_story_and_not_to_its_bookkeeping(followed):
    await followed.ana("/item add name:Rope")
    (side,) = followed.channel.threads
    await followed.ana.at(side)("/item add name:Chalk")
    assert "Dolphin · #game" in await in_dm(followed.ana)("/play")


async def test_a_reminder_by_direct_message_leads_to_the_list(party):
    dm = in_dm(party.ana)
    await dm("/play")
    await dm.press("Remind me by DM")
    await party.gm("/request skill:science who:Mara diff:20 deadline:4h")
    reminder = await party.pass_time(3.5 * HOUR)
    assert "Roll Science" in waiting_part(await dm.press("My games", on=reminder))


@pytest.mark.parametrize("who", ["ana", "gm"])
async def test_the_panel_leads_to_the_list_and_back(two_servers, who):
    player = getattr(two_servers.game, who)
    await two_servers.game.gm("/roll dice:1d6")
    front = await player("/play")
    await player.press("More")
    listed = await player.press("My games")
    assert "Our campaign · The Merry Dolphin" in listed.private
    assert not listed.posted
    seen = await player.submit(await player.press("Set quiet hours"), hours="22-7", zone="Oslo")
    assert "Oslo time" in seen
    assert (await player.press("◀")).text == front.text
