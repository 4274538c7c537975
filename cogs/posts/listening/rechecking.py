"""Comparing whole stories with their channels, a little at a time, after the bot has been away."""

import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.game.core.caller import Caller
from bot.game.posts import lost_channels, missed
from bot.game.referee import Referee
from bot.game.scenes import splitting
from bot.ui.incoming.callers import Channel, bots_permissions, the_bot_in
from cogs.posts.listening.hearing import Hearing
from cogs.posts.listening.messages import Sender

log = logging.getLogger(__name__)

Act = Callable[[Hearing], Awaitable[None]]

_PAGE = 100  # messages, which is one request
_PAGES_A_TICK = 25  # for all servers together


class Rechecks:
    """The servers take turns, a page each. `hear` acts in a server, in order with its messages."""

    def __init__(
        self, referee: Referee, hear: Callable[[discord.Guild, Act], Awaitable[object]]
    ) -> None:
        self._referee = referee
        self._hear = hear
        self._queue: deque[tuple[discord.Guild, AsyncIterator[Act]]] = deque()
        self._busy = False

    @property
    def has_work(self) -> bool:
        return bool(self._queue) and not self._busy

    def begin(self, guilds: list[discord.Guild]) -> None:
        afresh = {guild.id for guild in guilds}
        self._queue = deque(each for each in self._queue if each[0].id not in afresh)
        self._queue.extend((guild, self._pages(guild)) for guild in guilds)

    async def do_some(self, is_closing: Callable[[], bool]) -> list[int]:
        """Returns the servers in which it failed."""
        self._busy, failed = True, []
        for _ in range(_PAGES_A_TICK):
            if not self._queue or is_closing():
                break
            guild, pages = self._queue.popleft()
            try:
                if act := await anext(pages, None):
                    await self._hear(guild, act)
                    self._queue.append((guild, pages))
            except Exception:
                log.warning("Could not recheck the posts of guild %s", guild.id, exc_info=True)
                failed.append(guild.id)
        self._busy = False
        return failed

    async def _pages(self, guild: discord.Guild) -> AsyncIterator[Act]:
        for each in sorted(self._referee.store.with_posts.channels(guild.id), reverse=True):
            try:
                channel = guild.get_channel_or_thread(each) or await guild.fetch_channel(each)
            except discord.NotFound:
                yield partial(note_lost, guild=guild, channel=each)
            except (discord.Forbidden, discord.InvalidData):  # closed to us, or another server's
                continue
            else:
                with suppress(discord.Forbidden, discord.NotFound):
                    async for act in self._pages_of(channel):
                        yield act

    async def _pages_of(self, channel: Any) -> AsyncIterator[Act]:
        """Stretches that hold no post are skipped."""
        caller, last = Caller(guild=channel.guild.id, channels=(channel.id,)), 0
        newest = (await self._referee.serve(caller, missed.newest_post)).result
        # Without that permission a history is empty, as if every post had been deleted.
        while last < newest and _may_read_history(channel):
            following = await self._referee.serve(caller, partial(missed.next_post, after=last))
            if (first := following.result) is None:
                return
            page = [m async for m in channel.history(limit=_PAGE, after=discord.Object(first - 1))]
            last = page[-1].id if len(page) == _PAGE else newest
            if _may_read_history(channel):
                yield partial(_compare, channel=channel, page=page, first=first, last=last)


def _may_read_history(channel: object) -> bool:
    return isinstance(channel, Channel) and bots_permissions(channel).read_message_history


async def _compare(
    hearing: Hearing, channel: Channel, page: list[discord.Message], first: int, last: int
) -> None:
    sender = hearing.ears.interpreter.sender
    edited = {m.id: (m, m.edited_at) for m in page if m.edited_at and sender(m) is not Sender.OTHER}
    known = await hearing.serve(the_bot_in(channel), partial(missed.edit_times, messages=[*edited]))
    for key, edited_at in known.items():
        message, when = edited[key]
        if int(when.timestamp()) != edited_at:
            await hearing.changed(message, channel, rolls=False)
    await drop_deleted(hearing, channel, page, first, last)


async def drop_deleted(
    hearing: Hearing, channel: Channel, messages: Iterable[discord.Message], first: int, last: int
) -> None:
    """`messages` are all that the channel has in this range of ids."""
    drop = partial(missed.drop_deleted, last=last, present={each.id for each in messages})
    start: int | None = first
    while start is not None:
        start = await hearing.serve(the_bot_in(channel), partial(drop, first=start))


async def note_lost(hearing: Hearing, guild: discord.Guild, channel: int) -> None:
    standing = {each.id for each in guild.channels}
    note = partial(lost_channels.note, channel=channel, standing=standing)
    await hearing.serve(Caller(guild=guild.id), note)
    await hearing.serve(Caller(guild=guild.id), partial(splitting.note_deleted, channel=channel))
