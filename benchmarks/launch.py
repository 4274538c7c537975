"""Runs Arbiter, or a bot that does nothing, against the loopback server: launch.py URL BOT."""

import resource
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket

OPEN_FILES = 1024


def empty_bot():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))

    async def check(interaction: discord.Interaction, skill: str, effort: int, diff: str):
        await interaction.response.send_message(embed=discord.Embed(title=f"{skill}: Success"))

    tree = discord.app_commands.CommandTree(client)
    tree.command(description="Nothing")(check)
    client.run("token", log_handler=None)


def arbiter():
    from bot.cli import main

    sys.exit(main(["run"]))


def metered():
    import meter  # beside this script

    meter.install(".")
    arbiter()


if __name__ == "__main__":
    url, name = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    discord.http.Route.BASE = url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "socket"
    {"arbiter": arbiter, "metered": metered, "empty": empty_bot}[name]()
