"""The welcome to a new server, and the form that starts a campaign."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from tests.campaigns.test_table_card import cards
from tests.harness import mishaps, stored
from tests.harness.game import text_of

START = "Start a campaign"


async def announce(game, **fields):
    """Discord says `unavailable: false` of a server that the bot was in, and nothing on a join."""
    backend = game.env.backend
    payload = guild_create_payload(backend, backend.guilds[game.guild.id])
    del payload["unavailable"]

    async def arrive():
        backend.emit("GUILD_CREATE", payload | fields)
        await game.env.settle()

    return await game.watch(arrive())


async def join(game, **fields):
    """simcord's server has had the bot all along."""
    await game.env.settle()
    game.store.memberships.forget(game.guild.id)
    return await announce(game, **fields)


@pytest.fixture
async def welcomed(game):
    await join(game)
    return game


async def test_a_join_gets_one_welcome_and_nothing_else_does(game):
    assert not (await join(game, unavailable=False)).messages
    seen = await join(game)
    assert seen.public.startswith("Arbiter is here")
    assert seen.public.endswith(f"[{START}]")
    assert not game.file.exists()
    await game.restart(3600)
    await announce(game)
    assert len(game.channel.history()) == 1


async def test_it_goes_to_the_system_channel_or_else_the_first_that_is_open(game):
    lobby = game.guild.create_text_channel("lobby")
    (message,) = (await join(game, system_channel_id=str(lobby.id))).messages
    assert message.channel.id == lobby.id


async def test_it_passes_over_channels_where_the_bot_may_not_post(game):
    lobby, other = map(game.guild.create_text_channel, ("lobby", "other"))
    await game.env.settle()
    await mishaps.deny_the_bot(game, lobby, "send_messages")
    await mishaps.deny_the_bot(game, game.channel, "embed_links")
    (message,) = (await join(game, system_channel_id=str(lobby.id))).messages
    assert message.channel.id == other.id


async def test_with_nowhere_to_post_it_asks_discord_nothing(game):
    await game.env.settle()
    await mishaps.deny_the_bot(game, game.channel, "send_messages")
    await join(game)
    assert mishaps.posts_tried(game, game.channel) == 0


async def test_the_form_sets_a_whole_table_up_even_after_a_restart(welcomed):
    game = welcomed
    game.date_messages()
    await game.restart()
    form = await game.gm.press(START)
    assert form.options("game")[:4] == ["Bad Apple", "Adventurer", "Bricks & Basilisks", "Two Dice"]
    assert "Fantasy on Traveller's dice" in str(form.result.modal)
    await game.restart()
    seen = await game.gm.submit(form, name="Brelon", starter="yes")
    for words in ("Brelon begins", "with gm as GM", "In the hold", "Posts here are the story"):
        assert words in seen.public
    assert "Brelon is ready" in seen.private
    assert seen.buttons_now(game) == ["Play", "Notes", "Take in earlier posts", "Play", "Play"]
    (card,) = cards(game.channel)
    assert card.pinned
    assert all(entry["message"] for entry in game.journal())
    await game.gm.post("The engines cough.")
    assert "The engines cough" in await game.ana("/log search:cough")


async def test_another_games_starter_and_no_following(welcomed):
    form = await welcomed.gm.press(START)
    seen = await welcomed.gm.submit(form, name="Keep", game="Bricks", starter="yes", follow="no")
    assert "A game of Bricks & Basilisks" in seen.public
    assert "Trouble under the mill" in seen.public
    assert "[Follow posts here]" in seen.public
    assert "Posts followed in no channel" in await welcomed.gm("/campaign info")


async def test_the_campaign_can_be_played_in_another_channel(welcomed):
    game, ship = welcomed, welcomed.guild.create_text_channel("ship")
    game.date_messages()
    form = await game.gm.press(START)
    assert form.options("channel") == ["#game", "#ship"]
    assert not form.form["channel"]
    seen = await game.gm.submit(form, name="Brelon", channel="#ship")
    assert f"Press Play in <#{ship.id}>" in seen.private
    assert "[Play]" not in seen.private
    assert {m.channel.id for m in seen.messages if not m.flags.ephemeral} == {ship.id}
    assert "Brelon begins" in text_of(ship.history())
    assert cards(ship)
    await game.gm.at(ship).post("The engines cough.")
    assert "The engines cough" in await game.ana.at(ship)("/log search:cough")
    assert "No campaign is played" in await game.ana("/campaign info")
    again = await game.gm.press(START)
    assert "Replaces the campaign" in str(again.result.modal)
    assert "Two begins" in await game.gm.submit(again, name="Two", channel="#game")


async def test_it_takes_manage_channels_in_the_channel_that_is_chosen(welcomed):
    game, ana = welcomed, welcomed.ana
    assert "Manage Channels" in await ana.refused(ana.press(START))
    hers = {ana.member: discord.PermissionOverwrite(manage_channels=True)}
    game.guild.create_text_channel("hers", overwrites=hers)
    vault = mishaps.closed_channel(game, game.bo)
    form = await ana.press(START)
    assert form.options("channel") == ["#hers"]
    assert "#vault" not in (await game.gm.press(START)).options("channel")

    def submit(who, channel):
        typed = {"name": "Mine", "game": "bricks", "channel": str(channel.id)}
        return who.refused(who.use_control("start-campaign:0", **typed))

    assert "Manage Channels" in await submit(ana, game.channel)
    assert "closed to you" in await submit(game.gm, vault)
    assert "with ana as GM" in await ana.submit(form, name="Mine")


async def test_another_gms_channel_cannot_be_taken(welcomed):
    game = welcomed
    await game.gm("/campaign create name:Brelon")
    await game.give_role(game.ana, "Builders", manage_channels=True)
    form = await game.ana.press(START)
    assert "belongs to Brelon" in await game.ana.refused(game.ana.submit(form, name="Mine"))


async def test_a_refusal_part_way_leaves_nothing(welcomed):
    game = welcomed
    form = await game.gm.press(START)
    await mishaps.deny_the_bot(game, game.channel, "embed_links")
    assert "may not" in await game.gm.refused(game.gm.submit(form, name="Brelon"))
    assert not stored.documents(game.file, 0)
    assert "I may not post in any channel" in await game.gm.refused(game.gm.press(START))
