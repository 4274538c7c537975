"""Posting bookkeeping beside a followed channel, in a thread that is made when first needed."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.game.posts import side_channels
from bot.game.posts.side_channels import Side
from bot.game.waits.documents import Sent
from bot.ui.card import Card
from bot.ui.incoming.callers import bots_permissions
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.error_cards import is_final, log_undelivered
from bot.ui.outgoing.new_threads import start_thread

_Post = Callable[[int], Awaitable[int]]


class SidePoster:
    def __init__(self, client: discord.Client, poster: ChannelPoster) -> None:
        self._client = client
        self._poster = poster
        self._making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def post(
        self, guild: int, campaign: int, channel: int, side: Side, card: Card, nonce: str
    ) -> Sent | None:
        """None if there is no place beside the channel that takes it."""

        async def post(place: int) -> int:
            return await self._poster.post(place, campaign, card, nonce)

        if side.picked and (sent := await _unless_refused(post, side.picked)):
            return sent
        parent = self._client.get_channel(side.parent or 0)
        if not isinstance(parent, discord.TextChannel):
            return None
        ours = bots_permissions(parent)
        if not ours.send_messages_in_threads:
            return None
        if side.thread:
            try:
                return Sent(channel=side.thread, message=await post(side.thread))
            except discord.HTTPException as error:
                _let_go(error, side.thread)
                if not isinstance(error, discord.NotFound):  # it is locked, and not deleted
                    return None
        if not ours.create_public_threads:
            return None
        thread = await self._new_thread(guild, campaign, channel, parent, side)
        return await _unless_refused(post, thread) if thread else None

    async def _new_thread(
        self, guild: int, campaign: int, channel: int, parent: discord.TextChannel, side: Side
    ) -> int | None:
        chore = partial(self._poster.chore, guild, campaign)
        async with self._making.setdefault(parent.id, asyncio.Lock()):
            now = await chore(partial(side_channels.current, channel=channel))
            if now and now.thread != side.thread:  # another message has just made it
                return now.thread
            try:
                thread = await start_thread(parent, side.name, private=False)
            except discord.HTTPException as error:
                _let_go(error, parent.id)
                return None
            await chore(partial(side_channels.note_thread, parent=parent.id, thread=thread.id))
            return thread.id


async def _unless_refused(post: _Post, place: int) -> Sent | None:
    try:
        return Sent(channel=place, message=await post(place))
    except discord.HTTPException as error:
        _let_go(error, place)
        return None


def _let_go(error: discord.HTTPException, place: int) -> None:
    """An error that may pass is raised again, so that the message is tried later."""
    if not is_final(error):
        raise error
    log_undelivered(error, f"bookkeeping in channel {place}")
