"""Takes word that someone is away or back to their servers.

Only the process that runs a server may write its file. So the word is left in the shared file of
people, and each process takes up what is for its own servers.
"""

import asyncio
import logging
from functools import partial

import discord

from bot.game.core.server import Server
from bot.game.people import absences
from bot.ui.in_hand import InHand
from bot.ui.incoming.callers import the_bot
from bot.ui.incoming.services import Services
from bot.ui.outgoing.timers import GUILDS_AT_ONCE, RETRY_FAILED_GUILD, runs_guild
from db.errors import StorageError
from db.people import Whereabouts
from db.store import Store

log = logging.getLogger(__name__)

_PATIENCE = 2  # seconds, after which a slow guild carries on by itself


class Messenger:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._referee = services.referee
        self._writing = asyncio.Semaphore(GUILDS_AT_ONCE)
        self._in_hand = InHand()
        self._taken: set[int] = set()
        self._retry_at: dict[int, int] = {}  # by guild, and under 0 for the file of people

    @property
    def _store(self) -> Store:
        return self._referee.store

    async def tick(self) -> None:
        now = self._referee.now()
        self._retry_at = {guild: at for guild, at in self._retry_at.items() if at > now}
        try:
            waiting = [] if 0 in self._retry_at else await self._store.people.word_waiting()
        except StorageError as error:
            log.error("Could not read people.db; run arbiter doctor: %r", error)
            self._retry_at[0] = now + RETRY_FAILED_GUILD
            return
        ours = [
            word
            for word in waiting
            if runs_guild(self._client, word.guild)
            and word.id not in self._taken
            and word.guild not in self._retry_at
        ]
        self._taken.update(word.id for word in ours)
        if started := [asyncio.create_task(self._deliver(word)) for word in ours]:
            self._in_hand.add(*started)
            await asyncio.wait(started, timeout=_PATIENCE)

    async def drain(self) -> None:
        await self._in_hand.finished()

    async def _deliver(self, word: Whereabouts) -> None:
        try:
            if not self._store.has(word.guild):
                await self._store.people.strike_off(word)
                return
            async with self._writing:
                caller = the_bot(self._client, word.guild)
                done = await self._referee.serve(caller, partial(self._take, word))
                await self._store.people.strike_off(word)
            if done.due_now:
                await self._services.timers.attend(word.guild)
            await self._services.poster.catch_up(word.guild, done)
        except Exception:
            log.exception("Could not tell guild %s who is away; trying again later", word.guild)
            self._retry_at[word.guild] = self._referee.now() + RETRY_FAILED_GUILD
        finally:
            self._taken.discard(word.id)

    async def _take(self, word: Whereabouts, server: Server) -> None:
        # It is looked for again under the guild's lock, so that it never overrides a later one.
        if word in await self._store.people.word_waiting(guild=word.guild, user=word.user):
            await absences.take_word(server, word)
