"""Asks Discord whether someone is in a server, and which of its channels they may view."""

import asyncio
from time import monotonic

import discord

from bot.game.core.caller import Caller
from bot.ui.incoming import callers
from bot.ui.outgoing.error_cards import log_undelivered

# Discord allows the whole bot 50 requests a second, and the games need theirs.
_PER_SECOND, _BURST = 15, 24
_LONGEST_WAIT = 1.5  # seconds
_NOT_A_MEMBER = (10004, 10007, 10013, 50001)  # the bot is not, or the person


class Lookups:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._paid_off_at = 0.0  # when the requests so far would have been made, at an even pace

    async def member(self, guild_id: int, user: int) -> tuple[str, Caller] | None:
        """The server's name, and the member. No answer is kept, since they may leave any time."""
        cached = self._client.get_guild(guild_id)
        try:
            if cached and not cached.unavailable:
                await self._wait_for_turn(requests=1)
                member = await cached.fetch_member(user)
                return cached.name, callers.from_outside(member, cached.channels)
            return await self._on_another_shard(guild_id, user)
        except discord.HTTPException as error:
            if error.code in _NOT_A_MEMBER:
                return None
            raise

    async def _on_another_shard(self, guild_id: int, user: int) -> tuple[str, Caller]:
        """If Discord confirms only the membership, they read just where they have played."""
        await self._wait_for_turn(requests=3)
        try:
            guild = await self._client.fetch_guild(guild_id, with_counts=False)
            channels = await guild.fetch_channels()
        except discord.HTTPException as error:
            if error.code in _NOT_A_MEMBER:
                raise
            log_undelivered(error, f"a look at the channels of guild {guild_id}")
            member = await self._client.http.get_member(guild_id, user)
            return "", callers.without_channels(guild_id, user, map(int, member["roles"]))
        return guild.name, callers.from_outside(await guild.fetch_member(user), channels)

    async def _wait_for_turn(self, requests: int) -> None:
        now = monotonic()
        paid_off_at = max(self._paid_off_at, now) + requests / _PER_SECOND
        wait = paid_off_at - now - _BURST / _PER_SECOND
        if wait > _LONGEST_WAIT:
            raise TimeoutError("too many people are listing their games")
        self._paid_off_at = paid_off_at
        await asyncio.sleep(max(wait, 0))
