"""Hearing the messages in a channel's history as if they had just been sent or edited."""

from bisect import bisect
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter

import discord

from bot.game.posts import missed, unclear
from bot.game.posts.message import Message
from bot.ui.incoming.callers import Channel, author_of, presumed_author, the_bot_in
from cogs.posts.listening import proxies
from cogs.posts.listening.hearing import Hearing
from cogs.posts.listening.messages import Sender

_NEAR = 5  # messages between a post and its repost
_ID = attrgetter("id")


class MissedMessages:
    def __init__(self, hearing: Hearing, channel: Channel, since: int, needs_roles: bool) -> None:
        self._hearing = hearing
        self._interpreter = hearing.ears.interpreter
        self._channel = channel
        self._bot = the_bot_in(channel)
        self._since = since
        self._needs_roles = needs_roles
        self._members: dict[int, discord.User | discord.Member] = {}
        self._originals: dict[int, discord.Message] = {}  # that were not deleted, by their reposts
        self._answered: set[int] = set()
        self._asked: set[str] = set()

    async def take_in(self, messages: list[discord.Message], ahead: list[discord.Message]) -> None:
        window = [*messages, *ahead]
        self._note_reposts(window)
        self._note_replies(window)
        ids = [each.id for each in (*window, *self._originals.values())]
        known = await self._hearing.serve(self._bot, partial(missed.edit_times, messages=ids))
        reposted = {original.id for original in self._originals.values()}
        for message in messages:
            original = self._originals.get(message.id)
            if message.type is discord.MessageType.recipient_remove and self._is_new(message):
                await self._hearing.removed(message)
            elif self._interpreter.sender(message) is Sender.OTHER:
                continue
            elif message.id in known:
                if message.edited_at and int(message.edited_at.timestamp()) != known[message.id]:
                    await self._hearing.changed(message, self._channel)
            elif message.id in reposted or (original and original.id in known):
                continue  # of a post and its repost, the story has one
            elif self._is_new(message):
                await self._hear(message, original, window)

    def _is_new(self, message: discord.Message) -> bool:
        times = (message.created_at, message.edited_at)
        return any(at and at.timestamp() >= self._since for at in times)

    async def _hear(
        self,
        message: discord.Message,
        original: discord.Message | None,
        window: list[discord.Message],
    ) -> None:
        heard = self._interpreter.read(message, self._hearing.now)
        if not self._answered.isdisjoint((message.id, original and original.id)):
            heard = heard.without_dice()
        if original or not heard.proxy_name:
            caller = author_of(await self._with_roles(original or message), self._channel)
            await self._hearing.found(heard, replace(caller, interaction=heard.id), self._channel)
        else:
            await self._hear_repost(heard, {each.id for each in window})

    async def _hear_repost(self, heard: Message, present: set[int]) -> None:
        """Its original has been deleted, so only its name says whose it is."""
        serve = self._hearing.serve
        if user := await serve(self._bot, partial(unclear.author_of_repost, message=heard)):
            caller = presumed_author(self._channel, user, heard.id)
            look = partial(missed.original_of, repost=heard.id, present=present)
            original, rolls = await serve(caller, look)
            heard = heard.with_made(list(rolls)) if rolls else heard
            await self._hearing.found(heard, caller, self._channel, original)
        elif heard.wants_dice or not heard.aside:
            if heard.proxy_name not in self._asked and heard.id not in self._answered:
                await serve(self._bot, partial(unclear.ask_whose, message=heard))
            self._asked.add(heard.proxy_name)

    def _note_reposts(self, window: list[discord.Message]) -> None:
        for at, repost in enumerate(window):
            if repost.content and self._interpreter.sender(repost) is Sender.WEBHOOK:
                for near in window[max(at - _NEAR, 0) : at]:
                    is_members = self._interpreter.sender(near) is Sender.MEMBER
                    if is_members and proxies.fit(near, repost):
                        self._originals[repost.id] = near

    def _note_replies(self, window: list[discord.Message]) -> None:
        """What has rolled, if only before a backup was restored, or was refused as it is."""
        for reply in window:
            if reply.author != self._channel.guild.me or not reply.reference:
                continue
            is_roll = any((embed.footer.text or "").startswith("#") for embed in reply.embeds)
            post = self._post_or_repost(window, reply.reference.message_id or 0)
            if post and (is_roll or not post.edited_at or post.edited_at <= reply.created_at):
                self._answered.add(post.id)

    def _post_or_repost(self, window: list[discord.Message], post: int) -> discord.Message | None:
        at = bisect(window, post, key=_ID)
        if at and window[at - 1].id == post:
            return window[at - 1]
        soon = (m for m in window[at : at + _NEAR] if m.id - post <= missed.REPOSTED_WITHIN)
        return next((m for m in soon if self._interpreter.sender(m) is Sender.WEBHOOK), None)

    async def _with_roles(self, message: discord.Message) -> discord.Message:
        """A channel's history gives no roles, so each author's are asked for once."""
        author = message.author
        if self._needs_roles and author.id not in self._members:
            self._members[author.id] = author
            with suppress(discord.NotFound):  # they have left
                self._members[author.id] = await self._channel.guild.fetch_member(author.id)
        message.author = self._members.get(author.id, author)
        return message
