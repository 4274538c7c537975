import asyncio
import os
from functools import partialmethod

import discord
import pytest
import yarl

from bot import cli
from tests.hosting.loopback import TOKEN, Loopback


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty working folder, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.upper().startswith(("ARBITER_", "DISCORD_")):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
async def loopback(monkeypatch):
    async def at_once(*arguments, **options):
        pass

    async with Loopback() as loopback:
        state, gateway = discord.state.ConnectionState, yarl.URL(f"ws://{loopback.address}")
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{loopback.address}/api")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        # discord.py's own pauses, of 2 and 5 seconds.
        hurried = partialmethod(state.__init__, guild_ready_timeout=0.02)
        monkeypatch.setattr(state, "__init__", hurried)
        monkeypatch.setattr(discord.Client, "before_identify_hook", at_once)
        yield loopback


@pytest.fixture
def arbiter(capsys):
    """`code, out, err = await arbiter("backup --list")`."""

    async def run(line):
        code = await asyncio.to_thread(cli.main, line.split())
        return code, *capsys.readouterr()

    return run
