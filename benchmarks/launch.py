"""Runs Arbiter, or a bot to compare it with, against the loopback server: launch.py URL BOT."""

import asyncio
import resource
import sqlite3
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket

OPEN_FILES = 1024


def empty_bot(before_answering=None):
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))

    async def check(interaction: discord.Interaction, skill: str, effort: int, diff: str):
        if before_answering:
            await asyncio.to_thread(before_answering)
        await interaction.response.send_message(embed=discord.Embed(title=f"{skill}: Success"))

    tree = discord.app_commands.CommandTree(client)
    tree.command(description="Nothing")(check)
    client.run("token", log_handler=None)


def bare_listener():
    intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
    client = discord.AutoShardedClient(intents=intents, max_messages=None)

    @client.event
    async def on_message(message):
        pass

    client.run("token", log_handler=None)


def one_write():
    """The least that any bot must do to lose nothing: sync one row before it answers."""
    file = sqlite3.connect("rolls.db", isolation_level=None, check_same_thread=False)
    file.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n)")
    empty_bot(lambda: file.execute("INSERT INTO t VALUES (1)"))


def arbiter():
    from bot.cli import main

    sys.exit(main(["run"]))


def never_postponing():
    from db import store

    store.CROWD = sys.maxsize
    arbiter()


def metered():
    import meter  # beside this script

    from bot.ui.incoming import rate_limit

    rate_limit.BURST *= 100  # one member walks through everything in a minute
    meter.install(".")
    arbiter()


if __name__ == "__main__":
    url, name = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    discord.http.Route.BASE = url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "socket"
    bots = arbiter, never_postponing, metered, empty_bot, bare_listener, one_write
    {bot.__name__: bot for bot in bots}[name]()
