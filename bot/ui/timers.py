"""Fires what is due and delivers what the bot owes. The timers themselves are stored data."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.game import deadlines
from bot.game.documents.pending import Notice
from bot.game.referee import Referee
from bot.sharding import shard_of
from bot.ui.callers import the_bot
from bot.ui.cards.report import report_card
from bot.ui.courier import Courier
from bot.ui.failures import UNREACHABLE, log_undelivered

log = logging.getLogger(__name__)

TICK_SECONDS = 15
GUILDS_PER_TICK = 500
GUILDS_AT_ONCE = 8
RETRY_FAILED_GUILD = 300


def runs_guild(client: discord.Client, guild: int) -> bool:
    """Whether the guild is on one of this process's shards."""
    shards = getattr(client, "shard_ids", None)
    return shards is None or shard_of(guild, client.shard_count) in shards


class Timers:
    def __init__(self, client: discord.Client, referee: Referee, courier: Courier) -> None:
        self._client = client
        self._referee = referee
        self._courier = courier
        self._attending: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closing = False

    async def tick(self) -> None:
        agenda, now = self._referee.store.agenda, self._referee.now()
        ours = [guild for guild in await agenda.due(now) if runs_guild(self._client, guild)]
        queue = iter(ours[:GUILDS_PER_TICK])

        async def work() -> None:
            for guild in queue:
                try:
                    await self.attend(guild)
                except Exception:
                    log.exception("The timers of guild %s failed; trying again later", guild)
                    await agenda.reschedule(guild, now + RETRY_FAILED_GUILD)

        # Several at once, so that one slow channel does not hold up the rest.
        await asyncio.gather(*(work() for _ in range(min(len(ours), GUILDS_AT_ONCE))))

    async def attend(self, guild: int) -> None:
        if self._closing:
            return
        caller = the_bot(self._client, guild)
        async with self._attending.setdefault(guild, asyncio.Lock()):
            fired = await self._referee.serve(caller, deadlines.fire)
            for campaign, notice in fired.result:
                if await self._deliver(guild, campaign, notice):
                    await self._referee.serve(caller, deadlines.strike_off(campaign, notice))
            await self._courier.refresh(guild, fired.boards)
            await self._referee.store.reschedule(guild)

    async def drain(self) -> None:
        self._closing = True
        for lock in list(self._attending.values()):
            async with lock:
                pass

    async def _deliver(self, guild: int, campaign: int, notice: Notice) -> bool:
        """Whether the notice is done with: sent, or refused in a way that will not change."""
        nonce = f"{guild & 0xFFFFFFFFFF:x}.{campaign:x}.{notice.id:x}"
        try:
            card = report_card(notice.report)
            message = await self._courier.post(notice.channel, campaign, card, nonce)
        except UNREACHABLE as error:
            log_undelivered(error, f"a notice in channel {notice.channel}")
            return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
        if notice.entries:
            await self._courier.link(guild, campaign, notice.entries, message)
        return True
