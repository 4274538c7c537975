"""Deletes a server's games 30 days after it has removed the bot."""

import logging
from collections.abc import Container

import discord

from bot.game.referee import Referee
from bot.rules.durations import DAY, HOUR
from bot.sharding import shard_of
from db.errors import StorageError

log = logging.getLogger(__name__)

GRACE_DAYS = 30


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
        """A new session replaces each cached guild that it lists, but never drops the others."""
        self._doubted |= {g.id: g for g in self._client.guilds if g.shard_id == shard}

    def confirm(self, guild: int) -> None:
        self._doubted.pop(guild, None)
        self.review_soon()

    async def tick(self) -> None:
        now, store = self._referee.now(), self._referee.store
        if now < self._review_at:
            return
        self._review_at = now + HOUR
        removed = await store.agenda.removals()
        for guild in {*store.guilds(), *removed}:
            try:
                await self._review(guild, removed.get(guild), now)
            except StorageError as error:
                log.error("Could not attend to the removal of guild %s: %r", guild, error)

    async def _review(self, guild: int, removed_at: int | None, now: int) -> None:
        # Only the guild's own shard knows, and only while it is connected.
        if shard_of(guild, self._client.shard_count) not in self._connected:
            return
        store = self._referee.store
        # A guild in an outage is still listed, as unavailable.
        listed = self._client.get_guild(guild)
        if listed is not None and listed is not self._doubted.get(guild):
            if removed_at is not None:
                await store.agenda.clear_removal(guild)
                log.info("Guild %s has the bot again, and keeps its games", guild)
        elif removed_at is None:
            await store.agenda.note_removal(guild, now)
            log.info("Guild %s removed the bot; its games go in %d days", guild, GRACE_DAYS)
        elif now - removed_at >= GRACE_DAYS * DAY:
            await store.delete(guild)
            log.info("Deleted the games of guild %s", guild)
