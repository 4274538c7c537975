"""What every message passes through. Discord sends them all, and nearly all end here."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Container
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.common.durations import HOUR, MINUTE
from bot.sharding import shard_of
from bot.ui.in_hand import InHand
from bot.ui.incoming.callers import Channel, presumed_author
from bot.ui.incoming.services import Services
from bot.ui.outgoing.error_cards import UNREACHABLE
from cogs.posts.listening.catching_up import catch_up, is_long_quiet
from cogs.posts.listening.channels import channel_of
from cogs.posts.listening.hearing import Ears, Hearing
from cogs.posts.listening.messages import Interpreter, Sender
from cogs.posts.listening.rechecking import Act, Rechecks, note_lost
from db.errors import StorageError

log = logging.getLogger(__name__)

_OnMessage = Callable[[Hearing, discord.Message, Channel], Awaitable[None]]

REPOST_PATIENCE = 3.0  # seconds
_CATCHING_UP_AT_ONCE = 8
_RETRY_AFTER = MINUTE
_TICK_PATIENCE = 5  # seconds, after which a slow server carries on by itself
_NOTE_HEARD_EVERY = 10 * MINUTE
_DOUBT = 5 * MINUTE  # a dead connection can go unnoticed for a while


class Listener:
    """Hears each server's messages in order, once those that it missed there have been read."""

    def __init__(
        self, client: commands.AutoShardedBot, services: Services, connected: Container[int]
    ) -> None:
        self.interpreter = Interpreter(client, services.voices)
        self._client = client
        self._referee = services.referee
        self._connected = connected
        self._ears = Ears(services, self.interpreter)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._current: set[int] = set()  # servers in which nothing has been missed
        self._sessions = Counter[int | None]()  # by shard
        self._retry_at: dict[int, int] = {}
        self._queued: set[int] = set()
        self._pace = asyncio.Semaphore(_CATCHING_UP_AT_ONCE)
        self._in_hand = InHand()
        self._note_heard_at = 0
        self._closing = False
        self._rechecks = Rechecks(self._referee, self._hear)
        # Since when each server has been due to have its older posts rechecked.
        self._doubted: dict[int, int] = {}

    def start(self) -> None:
        self._doubted = dict.fromkeys(self._referee.store.with_posts.guilds, self._referee.now())

    def concerns_us(self, message: discord.Message) -> bool:
        if message.type is discord.MessageType.recipient_remove:
            return True
        if isinstance(message.channel, Channel):
            return self._is_for_us(message, message.channel)
        # A thread that discord.py has not cached. Only Discord can say which channel it is in.
        return message.guild is not None and (
            message.guild.id in self._referee.store.followed.guilds
            or self.interpreter.may_address_us(message)
        )

    async def on_message(self, message: discord.Message) -> None:
        hearing = await self._hear_message(message, self._posted)
        if hearing and (original := hearing.holding):
            await asyncio.sleep(REPOST_PATIENCE)
            if original.held:
                await self._hear_message(message, lambda h, _, c: h.stop_holding(original, c))

    async def _posted(self, hearing: Hearing, message: discord.Message, channel: Channel) -> None:
        if message.type is discord.MessageType.recipient_remove:
            await hearing.removed(message)
        elif self._is_for_us(message, channel):
            await hearing.posted(message, channel, self._follows(channel))

    async def on_edit(self, message: discord.Message) -> None:
        # With no time of editing, only a link's preview has been added.
        if message.edited_at and (self.concerns_us(message) or self._may_be_a_post(message)):
            await self._hear_message(message, self._edited)

    async def _edited(self, hearing: Hearing, message: discord.Message, channel: Channel) -> None:
        if self._is_for_us(message, channel):
            await hearing.changed(message, channel)
        elif self._may_be_a_post(message):
            await hearing.changed(message, channel, rolls=False)

    async def _hear_message(self, message: discord.Message, act: _OnMessage) -> Hearing | None:
        async def in_its_channel(hearing: Hearing) -> None:
            if channel := await channel_of(message):
                await act(hearing, message, channel)

        return await self._hear(message.guild, in_its_channel) if message.guild else None

    async def on_delete(self, guild_id: int | None, where: int, messages: Collection[int]) -> None:
        if guild := self._client.get_guild(guild_id or 0):
            channel = guild.get_channel_or_thread(where)
            is_known = self._has_posts(guild, where) or self._ears.proxies.expects_any(where)
            is_known |= guild.id in self._turns  # the message itself may still be in the queue
            if is_known or (channel and self._follows(channel)):
                await self._hear(guild, lambda hearing: hearing.deleted(where, messages))

    async def on_channel_delete(self, guild_id: int, channel: int) -> None:
        guild = self._client.get_guild(guild_id)
        if guild and self._referee.store.has(guild.id):
            await self._hear(guild, partial(note_lost, guild=guild, channel=channel))

    async def hear_late(self, channel: Channel, user: int, reposts: list[discord.Message]) -> None:
        """Reposts from the bot's time away, now that a GM has said whose they are."""

        async def act(hearing: Hearing) -> None:
            for repost in reposts:
                heard = self.interpreter.read(repost, hearing.now)
                await hearing.found(heard, presumed_author(channel, user, repost.id), channel)

        await self._hear(channel.guild, act)

    def _is_for_us(self, message: discord.Message, channel: Channel) -> bool:
        followed = self._follows(channel)
        may_be_repost = bool(message.webhook_id) and self._ears.proxies.expects_any(channel.id)
        is_wanted = followed or may_be_repost or self.interpreter.may_address_us(message)
        return is_wanted and self.interpreter.sender(message) is not Sender.OTHER

    def _may_be_a_post(self, message: discord.Message) -> bool:
        is_written = self.interpreter.sender(message) is not Sender.OTHER
        return is_written and bool(
            message.guild and self._has_posts(message.guild, message.channel.id)
        )

    def _has_posts(self, guild: discord.Guild, channel: int) -> bool:
        return channel in self._referee.store.with_posts.channels(guild.id)

    def _follows(self, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
        followed = self._referee.store.followed.channels(channel.guild.id)
        if not followed:
            return False
        return channel.id in followed or getattr(channel, "parent_id", None) in followed

    async def _hear(self, guild: discord.Guild, act: Act | None = None) -> Hearing | None:
        if self._closing:  # it is found when the bot is back
            return None
        self._in_hand.add_current()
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
        except UNREACHABLE as error:
            log.warning(
                "Could not hear a post of guild %s; trying again later: %r", guild.id, error
            )
            self._fall_behind(guild.id)
        return hearing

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
        self._doubted[guild] = self._referee.now()

    def doubt_shard(self, shard: int | None) -> None:
        """Discord replays nothing to a new session."""
        self._sessions[shard] += 1
        count = self._client.shard_count
        self._current = {guild for guild in self._current if shard_of(guild, count) != shard}
        in_shard = (g for g in self._referee.store.with_posts.guilds if shard_of(g, count) == shard)
        self._doubted |= dict.fromkeys(in_shard, self._referee.now())

    async def tick(self) -> None:
        now, store = self._referee.now(), self._referee.store
        self._ears.proxies.expire(now)
        behind = filter(self._should_catch_up, store.followed.guilds - self._current - self._queued)
        # Until its shard is back, a server's cache is stale and more can still be missed.
        cached = map(self._client.get_guild, filter(self._is_connected, behind))
        guilds = [guild for guild in cached if guild and not guild.unavailable]
        started = [asyncio.create_task(self._catch_up_in_turn(guild)) for guild in guilds]
        self._queued.update(guild.id for guild in guilds)
        self._in_hand.add(*started)
        if started:
            await asyncio.wait(started, timeout=_TICK_PATIENCE)
        self._recheck(now)
        if now >= self._note_heard_at:
            self._note_heard_at = now + _NOTE_HEARD_EVERY
            current = (store.followed.guilds & self._current) - set(self._turns)
            if heard := [guild for guild in current if self._is_connected(guild)]:
                await store.agenda.note_heard(heard, now - _DOUBT)

    def _recheck(self, now: int) -> None:
        """A long-quiet server waits an hour, so that the others come first after a restart."""
        due = []
        for key, since in list(self._doubted.items()):
            guild = self._client.get_guild(key) if self._is_connected(key) else None
            if guild and not guild.unavailable and since <= now and self.has_heard_all(key):
                channels = self._referee.store.with_posts.channels(key)
                cached = list(filter(None, map(guild.get_channel_or_thread, channels)))
                is_quiet = cached and all(is_long_quiet(each, now) for each in cached)
                if now >= since + HOUR or not is_quiet:
                    due.append(guild)
                    del self._doubted[key]
        if due:
            self._rechecks.begin(due)
        if self._rechecks.has_work:
            self._in_hand.add(asyncio.create_task(self._recheck_some()))

    async def _recheck_some(self) -> None:
        for guild in await self._rechecks.do_some(lambda: self._closing):
            self._doubted[guild] = self._referee.now() + HOUR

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
        await self._in_hand.finished()


def listener_of(interaction: discord.Interaction[Any]) -> Listener:
    listener: Listener = interaction.client.listener
    return listener
