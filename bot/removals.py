"""Deletes a server's games 30 days after it has removed the bot.

Being absent from Discord's list of the bot's guilds proves nothing: so is a guild that added only
the commands, and so is every guild under another application's token. Deletion needs all of:

- this application's bot was once a member of the guild;
- it has been absent for 30 days, and nobody there has used the app since it left;
- Discord, asked just beforehand, says that it is not a member.
"""

import asyncio
import logging
from collections.abc import Container, Iterator
from contextlib import contextmanager

import discord

from bot.common.durations import DAY, HOUR
from bot.game.referee import Referee
from bot.sharding import shard_of
from bot.ui.outgoing.error_cards import UNREACHABLE
from db.errors import StorageError

log = logging.getLogger(__name__)

GRACE_DAYS = 30
_ANSWER_SECONDS = 5


class Removals:
    """Compares the stored guilds with Discord's list, so a missed event changes nothing."""

    def __init__(self, client: discord.Client, referee: Referee, connected: Container[int]) -> None:
        self._client = client
        self._referee = referee
        self._connected = connected
        self._doubted: dict[int, discord.Guild] = {}
        self._review_at = 0

    def review_soon(self) -> None:
        self._review_at = 0

    def doubt(self, shard: int | None) -> None:
        """Count a shard's cached guilds as absent until its new session lists them again.

        discord.py never drops a guild that removed the bot between two sessions.
        """
        self._doubted |= {g.id: g for g in self._client.guilds if g.shard_id == shard}

    def confirm(self, guild: int) -> None:
        self._doubted.pop(guild, None)
        self.review_soon()

    def note_joining(self, guild: int) -> bool:
        """Whether this is the first time that the bot has been a member."""
        self.confirm(guild)
        memberships = self._referee.store.memberships
        if memberships.has(self._application, guild):
            return False
        try:
            memberships.record(self._application, [guild])
        except StorageError as error:  # the next review tries again
            log.warning("Could not record the bot's new guild %s: %r", guild, error)
        return True

    def note_leaving(self, guild: int) -> None:
        """The bot was a member until now, even if no review had yet recorded it."""
        self._referee.store.memberships.record(self._application, [guild])
        self.review_soon()

    def note_use(self, guild: int) -> None:
        """A guild that uses the app without the bot has its commands, and has not removed it."""
        if not self._is_listed(guild) and self._referee.store.memberships.forget(guild):
            self.review_soon()

    async def tick(self) -> None:
        now, store = self._referee.now(), self._referee.store
        if now < self._review_at:
            return
        self._review_at = now + HOUR
        ours = await self._record_memberships()
        anyones = await asyncio.to_thread(store.memberships.guilds)
        paused, removed = await store.agenda.paused(), await store.agenda.removals()
        overdue = []
        for guild in filter(self._is_heard, anyones | paused):
            with _logging_storage_errors(guild):
                if self._is_listed(guild) or guild not in anyones:
                    if guild in paused:
                        await store.agenda.clear_removal(guild)
                        log.info("Guild %s no longer counts as removed, and keeps its games", guild)
                elif guild not in ours:
                    if guild in removed or guild not in paused:
                        await store.agenda.pause(guild)
                        log.warning("Guild %s had another application's bot; timers wait", guild)
                elif guild not in removed:
                    await store.agenda.note_removal(guild, now)
                    log.info("Guild %s removed the bot; its games go in %d days", guild, GRACE_DAYS)
                elif now - removed[guild] >= GRACE_DAYS * DAY:
                    overdue.append(guild)
        await asyncio.gather(*(self._delete_if_proven(guild, removed[guild]) for guild in overdue))

    @property
    def _application(self) -> int:
        return self._client.application_id or 0

    def _is_heard(self, guild: int) -> bool:
        """Only the guild's own shard knows whether it has the bot, and only while connected."""
        return shard_of(guild, self._client.shard_count) in self._connected

    def _is_listed(self, guild: int) -> bool:
        """A guild in an outage is still listed, as unavailable."""
        listed = self._client.get_guild(guild)
        return listed is not None and listed is not self._doubted.get(guild)

    async def _record_memberships(self) -> set[int]:
        """Return every guild that this application's bot has been a member of."""
        memberships = self._referee.store.memberships
        known = await asyncio.to_thread(memberships.guilds, self._application)
        new = {guild.id for guild in self._client.guilds if self._is_listed(guild.id)} - known
        try:
            await asyncio.to_thread(memberships.record, self._application, new)
        except StorageError as error:  # go on, since a deletion may be what frees the disk
            log.warning("Could not record the bot's new guilds: %r", error)
        return known

    async def _delete_if_proven(self, guild: int, removed_at: int) -> None:
        store = self._referee.store
        if not await self._discord_confirms_absence(guild):
            return
        with _logging_storage_errors(guild):
            if await store.played_since(guild, removed_at):
                self.note_use(guild)
            # While those two answers were awaited, someone may have played or invited the bot.
            elif store.memberships.has(self._application, guild) and not self._is_listed(guild):
                await store.delete(guild)
                log.info("Deleted the games of guild %s", guild)

    async def _discord_confirms_absence(self, guild: int) -> bool:
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                await self._client.http.get_guild(guild, with_counts=False)
        except discord.NotFound:
            return True
        except UNREACHABLE as error:
            log.warning("Could not ask Discord about guild %s, so its games stay: %r", guild, error)
        else:
            log.warning("Discord says that guild %s still has the bot, so its games stay", guild)
        return False


@contextmanager
def _logging_storage_errors(guild: int) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        log.error("Could not attend to the removal of guild %s: %r", guild, error)
