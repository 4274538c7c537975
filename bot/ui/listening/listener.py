"""What every message passes through. Discord sends them all, and nearly all end here."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Container
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.rules.durations import MINUTE
from bot.sharding import shard_of
from bot.ui.incoming.callers import Channel
from bot.ui.incoming.services import Desk
from bot.ui.listening.catching_up import catch_up
from bot.ui.listening.hearing import Ears, Hearing
from bot.ui.listening.messages import Interpreter, Sender
from bot.ui.outgoing.error_cards import UNREACHABLE
from db.errors import StorageError

log = logging.getLogger(__name__)

_CATCHING_UP_AT_ONCE = 8
_RETRY_AFTER = MINUTE
_TICK_PATIENCE = 5  # seconds, after which a slow server carries on by itself
_NOTE_HEARD_EVERY = 10 * MINUTE
_DOUBT = 5 * MINUTE  # a dead connection can go unnoticed for a while


class Listener:
    """Hears each server's messages in order, once those that it missed there have been read."""

    def __init__(
        self, client: commands.AutoShardedBot, desk: Desk, connected: Container[int]
    ) -> None:
        self.interpreter = Interpreter(client, desk.voices)
        self._client = client
        self._referee = desk.referee
        self._connected = connected
        self._ears = Ears(desk, self.interpreter)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._current: set[int] = set()  # servers in which nothing has been missed
        self._sessions = Counter[int | None]()  # by shard
        self._retry_at: dict[int, int] = {}
        self._queued: set[int] = set()
        self._pace = asyncio.Semaphore(_CATCHING_UP_AT_ONCE)
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._note_heard_at = 0
        self._closing = False

    def concerns_us(self, message: discord.Message) -> bool:
        return self._place_of(message) is not None

    async def on_message(self, message: discord.Message) -> None:
        if found := self._place_of(message):
            channel, followed = found
            await self._hear(channel.guild, lambda h: h.posted(message, channel, followed))

    async def on_edit(self, message: discord.Message) -> None:
        # With no time of editing, only a link's preview has been added.
        if message.edited_at and (found := self._place_of(message)):
            channel, _ = found
            await self._hear(channel.guild, lambda hearing: hearing.changed(message, channel))

    async def on_delete(self, guild_id: int | None, where: int, messages: Collection[int]) -> None:
        guild = self._client.get_guild(guild_id or 0)
        if guild and guild.id in self._referee.store.followed.guilds:
            channel = guild.get_channel_or_thread(where)
            if channel is None or self._follows(channel):  # an archived thread is in no cache
                await self._hear(guild, lambda hearing: hearing.deleted(where, messages))

    def _place_of(self, message: discord.Message) -> tuple[Channel, bool] | None:
        """The message's channel and whether that is followed, or None if it is not for the bot."""
        channel = message.channel
        if not isinstance(channel, Channel):
            return None
        followed = self._follows(channel)
        if not (followed or self.interpreter.may_address_us(message)):
            return None
        sender = self.interpreter.sender(message)
        is_heard = sender is Sender.MEMBER or (sender is Sender.WEBHOOK and followed)
        return (channel, followed) if is_heard else None

    def _follows(self, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
        followed = self._referee.store.followed.channels(channel.guild.id)
        if not followed:
            return False
        return channel.id in followed or getattr(channel, "parent_id", None) in followed

    async def _hear(
        self, guild: discord.Guild, act: Callable[[Hearing], Awaitable[None]] | None = None
    ) -> None:
        if self._closing:  # it is found when the bot is back
            return
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        hearing = Hearing(self._ears, guild.id)
        try:
            async with self._turns.setdefault(guild.id, asyncio.Lock()):
                await self._catch_up(guild, hearing)
                if act:
                    await act(hearing)
            await hearing.answer()
        except StorageError as error:
            log.error("Could not keep a post of guild %s; trying again later: %r", guild.id, error)
            self._fall_behind(guild.id)

    async def _catch_up(self, guild: discord.Guild, hearing: Hearing) -> None:
        if not self._should_catch_up(guild.id):
            return
        shard = shard_of(guild.id, self._client.shard_count)
        session = self._sessions[shard]
        try:
            await catch_up(hearing, guild, self._referee.store.followed.channels(guild.id))
        except Exception as error:
            if isinstance(error, (*UNREACHABLE, StorageError)):
                log.warning("Could not read what guild %s posted meanwhile: %r", guild.id, error)
            else:
                log.exception("Reading what guild %s posted meanwhile failed", guild.id)
            self._fall_behind(guild.id)
        else:
            if session == self._sessions[shard]:
                self._current.add(guild.id)
            self._retry_at.pop(guild.id, None)
            self._note_heard_at = 0

    def _should_catch_up(self, guild: int) -> bool:
        is_behind = guild in self._referee.store.followed.guilds and guild not in self._current
        return is_behind and self._retry_at.get(guild, 0) <= self._referee.now()

    def _fall_behind(self, guild: int) -> None:
        self._current.discard(guild)
        self._retry_at[guild] = self._referee.now() + _RETRY_AFTER

    def has_heard_all(self, guild: int) -> bool:
        """Whether every post that has been made in the server is in its story."""
        if guild not in self._referee.store.followed.guilds or not self._client.get_guild(guild):
            return True
        return guild in self._current and self._is_connected(guild)

    def _is_connected(self, guild: int) -> bool:
        return shard_of(guild, self._client.shard_count) in self._connected

    def expect(self, guild: int) -> None:
        """Call before a channel is followed. A server that follows none has missed nothing."""
        if guild not in self._referee.store.followed.guilds:
            self._current.add(guild)
        self._note_heard_at = 0

    def doubt_guild(self, guild: int) -> None:
        self._current.discard(guild)

    def doubt_shard(self, shard: int | None) -> None:
        """Discord replays nothing to a new session."""
        self._sessions[shard] += 1
        count = self._client.shard_count
        self._current = {guild for guild in self._current if shard_of(guild, count) != shard}

    async def tick(self) -> None:
        now, store = self._referee.now(), self._referee.store
        self._ears.proxies.expire(now)
        behind = filter(self._should_catch_up, store.followed.guilds - self._current - self._queued)
        # Until its shard is back, a server's cache is stale and more can still be missed.
        cached = map(self._client.get_guild, filter(self._is_connected, behind))
        guilds = [guild for guild in cached if guild and not guild.unavailable]
        started = [asyncio.create_task(self._catch_up_in_turn(guild)) for guild in guilds]
        self._queued.update(guild.id for guild in guilds)
        for task in started:
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        if started:
            await asyncio.wait(started, timeout=_TICK_PATIENCE)
        if now >= self._note_heard_at:
            self._note_heard_at = now + _NOTE_HEARD_EVERY
            current = (store.followed.guilds & self._current) - set(self._turns)
            if heard := [guild for guild in current if self._is_connected(guild)]:
                await store.agenda.note_heard(heard, now - _DOUBT)

    async def _catch_up_in_turn(self, guild: discord.Guild) -> None:
        try:
            async with self._pace:
                await self._hear(guild)
        except Exception:
            log.exception("Answering what guild %s posted meanwhile failed", guild.id)
        finally:
            self._queued.discard(guild.id)

    async def drain(self) -> None:
        self._closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand)


def listener_of(interaction: discord.Interaction[Any]) -> Listener:
    listener: Listener = interaction.client.listener
    return listener
