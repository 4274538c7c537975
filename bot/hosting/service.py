"""Connects to Discord and runs until told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord
from discord.app_commands import CommandSyncFailure

from bot.client import Arbiter
from bot.config import HOW_TO_GET_A_TOKEN, Settings, StartupError
from bot.game.referee import Referee
from bot.hosting import health, upkeep
from bot.hosting.backoff import Allowance
from bot.hosting.message_content import (
    REFUSED,
    describe_message_content,
    has_message_content,
    until_switched,
)
from bot.hosting.shards import claiming, shards_of, unwritable
from cogs.help.pages import HostLinks
from db.errors import StorageError
from db.store import Store

log = logging.getLogger(__name__)

_REJECTED = f"Discord rejected DISCORD_TOKEN: {HOW_TO_GET_A_TOKEN}."
_CLOSES = {
    4004: _REJECTED,
    4010: "Discord refused the shard numbers. Check ARBITER_SHARD_COUNT and ARBITER_SHARD_IDS.",
    4011: "Discord requires more shards. Raise ARBITER_SHARD_COUNT, or unset it.",
}


@contextmanager
def explaining_discord(asked_to: str = "start the bot") -> Iterator[None]:
    try:
        yield
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        if (explanation := _explain(error, asked_to)) is None:
            raise
        raise StartupError(" ".join(explanation.split())) from None


def _explain(error: Exception, asked_to: str) -> str | None:
    match error:
        case discord.LoginFailure():
            return _REJECTED
        case discord.ConnectionClosed() | discord.PrivilegedIntentsRequired():
            code = getattr(error, "code", 4014)
            return _CLOSES.get(code, f"Discord ended the session (code {code}). Upgrade Arbiter.")
        case CommandSyncFailure():
            return f"Discord refused the commands ({error.text:.300}). Upgrade Arbiter."
        case discord.HTTPException() if error.status < 500:
            return f"Discord refused to {asked_to} ({error!s:.300}). Retry later."
        case (
            discord.HTTPException() | discord.GatewayNotFound() | aiohttp.ClientError() | OSError()
        ):
            cause = str(error) or "no answer"
            return f"Could not reach Discord ({cause:.200}). Check the network and retry."
    return None


class _PacedArbiter(Arbiter):
    async def connect(self, *, reconnect: bool = True) -> None:
        await self._wait(await self._allowance())
        # Otherwise each full collection rescans all that start-up loaded, and stalls every server.
        gc.collect()
        gc.freeze()
        await super().connect(reconnect=reconnect)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        # discord.py times this hook out, so it waits only when the day's sessions are nearly gone.
        if not initial and (allowance := await self._allowance()).remaining <= allowance.shards:
            await self._wait(allowance)
        await super().before_identify_hook(shard_id, initial=initial)

    async def _allowance(self) -> Allowance:
        advised, _, limit = await self.http.get_bot_gateway()
        shards = self.shard_count or advised
        return Allowance(limit["total"], limit["remaining"], limit["reset_after"] / 1000, shards)

    async def _wait(self, allowance: Allowance) -> None:
        if allowance.wait:
            log.warning(
                "%d of today's %d sessions are left; waiting %.0f s. Is Arbiter restarting often?",
                *(allowance.remaining, allowance.total, allowance.wait),
            )
            await asyncio.sleep(allowance.wait)


async def serve(settings: Settings) -> None:
    settings.require_token()
    stop = _signalled()
    store = Store(
        settings.data_dir, backup_folder=settings.backup_folder, max_open=settings.open_files
    )
    with claiming(settings.data_dir, shards_of(settings)):
        try:
            await store.start()
        except StorageError as error:
            raise unwritable(settings.data_dir, error) from None
        try:
            with explaining_discord():
                await _run_until(stop, settings, Referee(store))
        finally:
            await store.close()
    log.info("Stopped")


def _signalled() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _run_until(stop: asyncio.Event, settings: Settings, referee: Referee) -> None:
    """A client's intents are fixed, so a new one takes over when Message Content is switched."""
    is_switched, is_refused = True, False
    while is_switched and not stop.is_set():
        is_on = has_message_content(await fetch_application(settings))
        if is_on and is_refused:
            log.warning("%s", REFUSED)
        else:
            log.info("%s", describe_message_content(is_on))
        reads_words, is_refused = is_on and not is_refused, False
        try:
            is_switched = await _run_client(stop, settings, referee, is_on, reads_words)
        except discord.PrivilegedIntentsRequired:
            if not reads_words:
                raise
            is_refused = True


async def _run_client(
    stop: asyncio.Event, settings: Settings, referee: Referee, is_on: bool, reads_words: bool
) -> bool:
    """Returns whether it ended because Message Content was switched."""
    client = _PacedArbiter(
        referee,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        host_links=HostLinks(settings.privacy_url, settings.report_to),
        message_content=reads_words,
    )
    async with client:
        jobs = (
            health.beat(settings, lambda: client.is_connected),
            upkeep.keep_up(settings),
            client.start(settings.require_token()),
            stop.wait(),
        )
        switched = asyncio.create_task(until_switched(client, is_on))
        tasks = [switched, *(asyncio.create_task(job) for job in jobs)]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                task.result()
            return switched in ended
        finally:
            await client.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def fetch_application(settings: Settings) -> discord.AppInfo:
    """Log in, which opens no session, and ask whose token this is."""
    with explaining_discord():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.require_token())
            return client.application or await client.application_info()
