"""Runs each use case under its guild's lock, and commits what it did before anyone hears of it."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.game.archive import reservations
from bot.game.campaigns import table_cards
from bot.game.core.caller import NOBODY, Caller
from bot.game.core.server import Server
from bot.game.core.table import Table, Transaction
from bot.game.features import HOOKS
from bot.game.seats import applications, recruiting
from bot.game.story import days as story_days
from bot.game.waits import deadlines, lapses, pausing, reminding
from bot.rules.dice import Dice
from db.batch import Batch
from db.errors import StorageError
from db.guild_file import GuildFile
from db.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")


class CampaignGone(Exception):
    """The campaign was deleted while a chore for it was waiting."""


@dataclass(frozen=True)
class Done(Generic[T]):
    result: T
    campaign: int | None = None  # that of the caller's channel
    entries: dict[int, list[int]] = field(default_factory=dict)  # new, by campaign
    live_cards: list[tuple[int, int]] = field(default_factory=list)  # live cards now out of date
    due_now: bool = False  # a notice waits to be sent
    reversed: list[tuple[int, int]] = field(default_factory=list)  # entries undone or redone
    wrote: bool = False
    unwanted: Sequence[tuple[int, int]] = ()  # messages to delete, each after its channel
    evicted: Sequence[tuple[int, int]] = ()  # members to take out, each after their thread


class Referee:
    def __init__(
        self, store: Store, dice: Dice | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self.store = store
        self.dice = dice or random.SystemRandom()
        self.hooks = HOOKS
        self._now = now

    def now(self) -> int:
        return int(self._now())

    async def play(
        self,
        caller: Caller,
        use_case: Callable[[Table], Awaitable[T]],
        campaign: int | None = None,
    ) -> Done[T]:
        """Run a use case at the table of the caller's channel, which must be `campaign`'s."""

        async def at_table(server: Server) -> T:
            table = await server.table_here(campaign)
            if load := table.campaign.game.unloaded():
                await asyncio.to_thread(load)
            result = await use_case(table)
            await deadlines.settle_waits(table)
            return result

        return await self.serve(caller, at_table)

    async def serve(self, caller: Caller, use_case: Callable[[Server], Awaitable[T]]) -> Done[T]:
        """Run a use case that may reach any of the server's campaigns."""
        async with self.store.open(caller.guild) as file:
            server = await self._server(caller, file)
            here = None if caller.user == NOBODY else server.campaign_here
            if here is not None and story_days.real_days_owed(await server.table(here)):
                # Committed separately, so that the days pass even if the command is refused.
                days = await self._server(Caller(guild=caller.guild), file)
                await story_days.apply_real_days(await days.table(here), caller.channel)
                await self._commit(days)
                server = await self._server(caller, file)
            is_seen = not caller.anonymous
            if here and is_seen and lapses.has_missed_any(await server.table(here), caller.user):
                # Likewise: a press that is refused still shows that they are back.
                await lapses.note_present(before := await server.table(here), caller.user)
                await self._commit(server)
                server = await self._server(caller, file)
                (await server.table(here)).live_cards |= before.live_cards
            former = server.directory
            result = await use_case(server)
            await pausing.follow_campaigns(server, former)
            await applications.review(server)
            recruiting.note_changes(server)
            await reminding.review(server)
            await self._commit(server)
        tables, due = server.tables.values(), server.transaction.batch.earliest_due
        entries = {t.id: [entry.number for entry in t.recorded] for t in tables if t.recorded}
        live_cards = [
            (t.id, n) for t in tables for n in t.live_cards if n not in entries.get(t.id, ())
        ]
        due_now = due is not None and due <= server.transaction.now
        undone = [(table.id, number) for table in tables for number in sorted(table.reversed)]
        wrote = bool(entries or server.transaction.batch.documents)
        for table in (each for each in tables if each.shown_apart and each.recorded):
            entries[table.id] = [n for n in entries[table.id] if n not in table.shown_apart]
        return Done(
            result,
            server.campaign_here,
            entries,
            live_cards,
            due_now,
            undone,
            wrote,
            server.unwanted,
            server.evicted,
        )

    async def glance(self, caller: Caller, reading: Callable[[Server], Awaitable[T]]) -> T:
        """Read any server, whichever process runs it. Nothing is committed."""
        async with self.store.peek(caller.guild) as file:
            return await reading(await self._server(caller, file))

    async def look_after(
        self, caller: Caller, campaign: int, use_case: Callable[[Table], Awaitable[T]]
    ) -> Done[T]:
        """Run one of the bot's own chores at a campaign's table, wherever that is played."""

        async def at_table(server: Server) -> T:
            if campaign not in server.directory.campaigns:
                raise CampaignGone
            return await use_case(await server.table(campaign))

        return await self.serve(caller, at_table)

    async def _server(self, caller: Caller, file: GuildFile) -> Server:
        return await Server.load(
            Transaction(caller, self.dice, self.now(), file, Batch(), self.hooks)
        )

    async def _commit(self, server: Server) -> None:
        table_cards.note_changes(server)
        server.finish()
        file = server.transaction.file
        await self.store.commit(server.caller.guild, file, server.transaction.batch)
        if server.erased:
            await self._wipe(server.caller, file)

    async def _wipe(self, caller: Caller, file: GuildFile) -> None:
        """Clear deleted data out of the file's free space. If that fails, a timer tries again."""
        try:
            emptied = await file.wipe_deleted()
        except StorageError as error:
            log.warning("Could not wipe guild %s's deleted data yet: %s", caller.guild, error)
            return
        # Under Litestream the log can never be emptied, so the timer tries only once.
        if emptied or caller.user == NOBODY:
            server = await self._server(caller, file)
            server.update(wipe_due=None)
            await self._commit(server)


async def due_campaigns(server: Server) -> list[int]:
    """The server's own timers, for a wipe or an abandoned import, are dealt with on the way."""
    dues = await server.transaction.file.dues()
    due = [campaign for campaign, at in dues.items() if at <= server.transaction.now]
    own = server.directory.due
    server.erased = own is not None and own <= server.transaction.now
    reservations.drop_lapsed(server)
    return [campaign for campaign in due if campaign in server.directory.campaigns]
