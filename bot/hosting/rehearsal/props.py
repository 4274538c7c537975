"""Everything that a rehearsal has put into Discord, and taking it out again."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.hosting.rehearsal.reasons import MismatchError, lacking, why
from bot.ui.card import parts_of
from bot.ui.incoming.callers import Channel
from bot.ui.outgoing import webhooks
from bot.ui.outgoing.error_cards import is_final

_PATIENCE = 30  # seconds for each removal
_SEARCHED = 300  # messages of a channel
_GONE = (10003, 10008, 10015)  # Discord knows no such channel, message or webhook


@dataclass
class Prop:
    name: str
    remove: Callable[[], Awaitable[object]] | None = None
    why_left: str = "The clean-up was cut short."
    is_expected: bool = False  # the invite's permissions are not enough to remove it


class Props:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # On all that this run sends, so that nothing of a running bot's is taken for it.
        self.tag = f"Rehearsal {secrets.token_hex(4)}"
        self._messages: dict[int, Prop] = {}
        self._threads: dict[int, Prop] = {}
        self._homes: dict[int, Prop] = {}  # the webhook of each channel, by the channel's id
        # Messages go before the thread or the webhook that they need.
        self._in_order = self._messages, self._threads, self._homes
        self._used: dict[int, Channel] = {}
        self._doubtful: list[Prop] = []  # what may or may not be there

    @property
    def left(self) -> list[Prop]:
        return [*(prop for props in self._in_order for prop in props.values()), *self._doubtful]

    def expect_messages(self, channel: Channel) -> None:
        """Call it before a request, since one whose answer is lost may still have posted."""
        self._used.setdefault(channel.id, channel)

    def expect_webhook(self, home: webhooks.Home) -> None:
        name = f"The webhook “{webhooks.REHEARSAL_WEBHOOK}” of #{home.name}, if it was made"
        self._homes[home.id] = Prop(name, partial(_delete_webhooks, home))

    def add_message(self, channel: Channel, message: int, *, by_webhook: bool = False) -> None:
        own = channel.get_partial_message(message)
        rewrite = partial(webhooks.rewrite, self._client, channel.id, message, "", rehearsing=True)
        self._messages[message] = Prop(
            f"The message {own.jump_url}", rewrite if by_webhook else own.delete
        )

    async def make_thread(self, request: Awaitable[discord.Thread]) -> discord.Thread:
        self._doubtful.append(
            doubt := Prop(f"Perhaps a thread named “{self.tag}”", why_left="No answer came.")
        )
        try:
            thread = await request
        except discord.HTTPException as error:
            if is_final(error):
                self._doubtful.remove(doubt)
            raise
        self._doubtful.remove(doubt)
        self._add_thread(thread)
        return thread

    def _add_thread(self, thread: discord.Thread) -> None:
        async def remove() -> None:
            try:
                await thread.delete()
            except discord.Forbidden:
                await thread.edit(archived=True)  # which its maker may do
                prop.is_expected = True
                raise MismatchError(
                    "It is closed. Deleting it takes Manage Threads, which games do not need."
                ) from None

        thread.guild._add_thread(thread)  # as a gateway would
        prop = Prop(f"The thread “{thread.name}” {thread.jump_url}", remove)
        self._threads[thread.id] = prop

    async def clear(self) -> None:
        for channel in self._used.values():
            name = f"Perhaps a notice of a pin or a thread, or a stray card, in {channel.jump_url}"
            self._doubtful.append(Prop(name, partial(self._find_strays, channel)))
        self._doubtful = [each for each in self._doubtful if not await _removed(each)]
        for props in self._in_order:
            for key in list(props):
                if await _removed(props[key]):
                    del props[key]

    async def _find_strays(self, channel: Channel) -> None:
        """Discord's own notices of what was done, and messages whose answers were lost."""
        if lacking(channel, "read_message_history"):
            raise MismatchError("Looking for them takes Read Message History.")
        before_us = discord.Object(channel.last_message_id) if channel.last_message_id else None
        async for message in channel.history(limit=_SEARCHED, after=before_us):
            if message.id not in self._messages and self._is_ours(message):
                self.add_message(channel, message.id, by_webhook=bool(message.webhook_id))

    def _is_ours(self, message: discord.Message) -> bool:
        if message.webhook_id:
            return message.author.name == self.tag
        if message.author != self._client.user:
            return False
        about = message.reference
        if message.type is discord.MessageType.pins_add:
            return about is not None and about.message_id in self._messages
        if message.type is discord.MessageType.thread_created:
            return message.content == self.tag  # the thread's name
        texts = [embed.footer.text or "" for embed in message.embeds]
        texts += [getattr(part, "content", "") for part in parts_of(message.components)]
        return any(self.tag in text for text in texts)


async def _delete_webhooks(home: webhooks.Home) -> None:
    for webhook in await webhooks.own_webhooks(home, rehearsing=True):
        await webhook.delete()


async def _removed(prop: Prop) -> bool:
    if prop.remove is None:
        return False
    try:
        async with asyncio.timeout(_PATIENCE):
            await prop.remove()
    except Exception as error:  # noqa: BLE001 - whatever it is, the rest must still be removed
        prop.why_left = why(error)
        return getattr(error, "code", None) in _GONE
    return True
