"""Connects to Discord and runs until told to stop."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.client import Arbiter, invite_link
from bot.config import HOW_TO_GET_A_TOKEN, Settings, StartupError
from bot.game.referee import Referee
from db.errors import StorageError
from db.store import Store


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise StartupError(f"Discord rejected DISCORD_TOKEN: {HOW_TO_GET_A_TOKEN}.") from None
    except (aiohttp.ClientError, discord.DiscordServerError, TimeoutError) as error:
        raise StartupError(
            f"Could not reach Discord ({error}). Check the network and retry."
        ) from None


async def serve(settings: Settings) -> None:
    token, store = settings.require_token(), Store(settings.data_dir)
    try:
        await store.start()
    except StorageError as error:
        raise StartupError(
            f"Cannot write to the data folder {settings.data_dir} ({error})."
            " Fix its permissions, or set ARBITER_DATA_DIR to another."
        ) from None
    try:
        with explaining_discord():
            await _run_until_signalled(Arbiter(Referee(store)), token)
    finally:
        await store.close()


async def _run_until_signalled(client: Arbiter, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with client:
        running, stopping = (
            asyncio.create_task(client.start(token)),
            asyncio.create_task(stop.wait()),
        )
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            await client.close()
            running.cancel()
            stopping.cancel()
            await asyncio.gather(running, stopping, return_exceptions=True)


async def fetch_invite_link(settings: Settings) -> str:
    with explaining_discord():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(settings.require_token())
            return invite_link(client.application_id or 0)
