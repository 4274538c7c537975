"""Finds a screenful of one person's games, on any servers, whichever process runs them.

The files alone give the order. Discord is then asked what the person may see, but only about the
servers that are to be shown, since its limit on requests is shared by every game.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.game.core.caller import Access, Caller
from bot.game.people import my_games
from bot.game.people.my_games import Game
from bot.ui.in_hand import InHand
from bot.ui.incoming import callers
from bot.ui.outgoing.error_cards import UNREACHABLE
from bot.ui.outgoing.reply import Reply
from cogs.people.lookups import Lookups
from db.errors import StorageError

log = logging.getLogger(__name__)

SCREENFUL = 8  # games
PATIENCE = 2.0  # seconds for the servers' files, and as many for Discord
_stragglers = InHand()  # the event loop keeps only weak references to tasks


@dataclass
class Found:
    games: list[Game] = field(default_factory=list)
    servers: dict[int, str] = field(default_factory=dict)  # their names
    more_from: int | None = None
    unanswered: set[int] = field(default_factory=set)  # servers
    is_away: bool = False  # from any game, on this screen or another


class Search:
    def __init__(self, reply: Reply) -> None:
        self._interaction = reply.interaction
        self._referee = reply.services.referee
        self._user = reply.interaction.user.id
        self._callers: dict[int, Caller | None] = {}
        self._found = Found()

    async def screenful(self, guilds: Iterable[int], start: int) -> Found:
        found = self._found
        likely = sorted(await self._from_each(guilds, self._likely), key=lambda game: game.order)
        found.is_away = any(game.away for game in likely)
        room = SCREENFUL
        while start < len(likely) and room:
            batch, start = likely[start : start + room], start + room
            answering = {game.guild for game in batch} - found.unanswered
            confirmed = await self._from_each(answering, partial(self._confirmed, batch))
            found.games += confirmed
            # A game that went unanswered keeps its place, or an outage would be sat out many times.
            room -= len(confirmed) + sum(game.guild in found.unanswered for game in batch)
        found.games.sort(key=lambda game: game.order)
        found.more_from = start if start < len(likely) else None
        return found

    async def _likely(self, guild: int) -> list[Game]:
        """Never shown: it presumes that they see everything, and are the GM that they last were."""
        if guild == self._interaction.guild_id:
            return await self._referee.glance(self._here(), my_games.of_caller)
        caller = Caller(
            guild=guild, user=self._user, posting=True, access=lambda _: Access.PRIVATE_THREADS
        )
        return await self._referee.glance(caller, my_games.perhaps_of_caller)

    async def _confirmed(self, batch: Sequence[Game], guild: int) -> list[Game]:
        theirs = [game for game in batch if game.guild == guild]
        if guild == self._interaction.guild_id:
            return theirs
        if guild not in self._callers:
            self._callers[guild] = await self._as_member_of(guild)
        if (caller := self._callers[guild]) is None:
            return []
        among = {game.campaign for game in theirs}
        return await self._referee.glance(caller, partial(my_games.of_caller, among=among))

    def _here(self) -> Caller:
        if guild := self._interaction.guild:
            self._found.servers[guild.id] = guild.name
        return callers.caller_of(self._interaction)

    async def _as_member_of(self, guild: int) -> Caller | None:
        lookups: Lookups = self._interaction.client.lookups
        if not (found := await lookups.member(guild, self._user)):
            return None
        self._found.servers[guild], caller = found
        return caller

    async def _from_each(
        self, guilds: Iterable[int], job: Callable[[int], Awaitable[list[Game]]]
    ) -> list[Game]:
        """A server that is slow, or that fails, is left out and counted."""

        async def attempt(guild: int) -> list[Game] | None:
            try:
                return await job(guild)
            except (StorageError, *UNREACHABLE) as error:
                log.warning("Could not list the games of guild %s: %r", guild, error)
            except Exception:
                log.exception("Could not list the games of guild %s", guild)
            return None

        tasks = {guild: asyncio.create_task(attempt(guild)) for guild in guilds}
        if tasks:
            _stragglers.add(*tasks.values())
            await asyncio.wait(tasks.values(), timeout=PATIENCE)
        results = {guild: task.result() if task.done() else None for guild, task in tasks.items()}
        self._found.unanswered |= {guild for guild, games in results.items() if games is None}
        return [game for games in results.values() for game in games or ()]
