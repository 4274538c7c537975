"""Posts under a character's name and portrait, through one webhook in each channel."""

import asyncio
import logging
import re
from collections import OrderedDict
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.game.posts.speech import Voice
from bot.ui import long_posts
from bot.ui.card import Card
from bot.ui.outgoing.error_cards import UNREACHABLE

log = logging.getLogger(__name__)

MAX_CONTENT = 2000
REMEMBERED = 1000
_BANNED = re.compile(r"clyde|discord|```|^(everyone|here)$", re.IGNORECASE)
# A rehearsal deletes its webhook, and posts made through a deleted one cannot be changed.
# So games never use the webhook of this name, and a rehearsal uses no other.
REHEARSAL_WEBHOOK = "Arbiter rehearsal"
Home = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel


class Voices:
    def __init__(self, *, rehearsing: bool = False) -> None:
        self._rehearsing = rehearsing
        self._webhooks: OrderedDict[int, discord.Webhook] = OrderedDict()
        self._ids: set[int] = set()
        self._speaking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def owns(self, webhook: int) -> bool:
        return webhook in self._ids

    async def speak(
        self, interaction: discord.Interaction[Any], voice: Voice, text: str, card: Card | None
    ) -> tuple[list[int], str]:
        """The messages' ids, and whatever of the text could not be posted this way.

        `card` goes under the text. Ask `can_carry` first whether it would work there.
        """
        channel = interaction.channel
        home = home_of(channel)
        allowed = interaction.app_permissions.manage_webhooks and not _BANNED.search(voice.name)
        if not allowed or home is None:
            return [], text
        look = look_of(channel, voice.name, voice.portrait, _hides_links(interaction, text))
        left, sent = long_posts.split(text, MAX_CONTENT), []
        # One post at a time in a channel, or two long ones could interleave or make two webhooks.
        async with self._speaking.setdefault(home.id, asyncio.Lock()):
            try:
                while left:
                    last = card if len(left) == 1 else None
                    sent.append(await self.say(home, left[0], look, last))
                    del left[0]
            except UNREACHABLE as error:
                log.warning("Could not use a webhook in channel %s: %r", home.id, error)
        return sent, "\n".join(left)

    async def say(self, home: Home, text: str, look: dict[str, Any], card: Card | None) -> int:
        """One message, whose id it returns."""
        options = look | (await card.arguments(None) if card else {})
        # In a game it is the player's post, and notifies as one does.
        return await self._send(home, text, options | {"silent": self._rehearsing})

    async def _send(self, home: Home, text: str, options: dict[str, Any]) -> int:
        known = self._webhooks.pop(home.id, None)
        webhook = known or await _webhook_of(home, self._rehearsing)
        self._ids.add(webhook.id)
        try:
            message: discord.WebhookMessage = await webhook.send(
                text, wait=True, allowed_mentions=discord.AllowedMentions.none(), **options
            )
        except discord.NotFound:
            if known is None:
                raise
            return await self._send(home, text, options)  # someone has deleted it
        if known and "thread" not in options and message.channel.id != home.id:
            await message.delete()  # someone has moved the webhook to another channel
            return await self._send(home, text, options)
        self._webhooks[home.id] = webhook
        if len(self._webhooks) > REMEMBERED:
            self._ids.discard(self._webhooks.popitem(last=False)[1].id)
        return message.id


def home_of(channel: object) -> Home | None:
    """The channel whose webhook posts in this channel or thread."""
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    return home if isinstance(home, Home) else None


def look_of(channel: object, name: str, portrait: str, hides_links: bool) -> dict[str, Any]:
    look = {"username": name, "suppress_embeds": hides_links} | _aimed_at(channel)
    return look | ({"avatar_url": portrait} if portrait else {})


def _aimed_at(channel: object) -> dict[str, Any]:
    return {"thread": channel} if isinstance(channel, discord.Thread) else {}


def can_carry(interaction: discord.Interaction[Any], text: str, card: Card) -> bool:
    """Whether a card can share a webhook's message with this text.

    Hiding the previews of links would hide the card too. Buttons belong on the bot's own
    messages, which it can edit later.
    """
    return not card.rows and not _hides_links(interaction, text)


def _hides_links(interaction: discord.Interaction[Any], text: str) -> bool:
    """Discord previews a webhook's links even if their real author lacks Embed Links."""
    return "://" in text and not interaction.permissions.embed_links


async def mark(
    client: discord.Client, channel_id: int, message: int, note: str, *, rehearsing: bool = False
) -> None:
    """Put a note under a post that was made in a character's name, in place of any earlier one."""
    if not (found := await _webhook_for(client, channel_id, rehearsing)):
        return
    webhook, where = found
    post = await webhook.fetch_message(message, **where)
    # A receipt has a footer. A note has none, and Discord makes a link's preview again by itself.
    embeds = [embed for embed in post.embeds if embed.type == "rich" and embed.footer]
    notes = [discord.Embed(description=note)] if note else []
    await webhook.edit_message(message, embeds=[*embeds, *notes], **where)


async def rewrite(
    client: discord.Client, channel_id: int, message: int, text: str, *, rehearsing: bool = False
) -> None:
    """Change the text of a post that was made through the webhook. With none, delete it."""
    if not (found := await _webhook_for(client, channel_id, rehearsing)):
        return
    webhook, where = found
    if text:
        silent = discord.AllowedMentions.none()
        await webhook.edit_message(message, content=text, allowed_mentions=silent, **where)
    else:
        await webhook.delete_message(message, **where)


async def _webhook_for(
    client: discord.Client, channel_id: int, rehearsing: bool
) -> tuple[discord.Webhook, dict[str, Any]] | None:
    """A channel's or a thread's webhook, and the arguments that aim it there."""
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    home = home_of(channel)
    return (await _webhook_of(home, rehearsing), _aimed_at(channel)) if home else None


async def own_webhooks(home: Home, rehearsing: bool) -> list[discord.Webhook]:
    me = home.guild.me.id
    ours = (w for w in await home.webhooks() if w.token and w.user and w.user.id == me)
    return [each for each in ours if (each.name == REHEARSAL_WEBHOOK) == rehearsing]


async def _webhook_of(home: Home, rehearsing: bool) -> discord.Webhook:
    if ours := await own_webhooks(home, rehearsing):
        return ours[0]
    name = REHEARSAL_WEBHOOK if rehearsing else "Arbiter"
    return await home.create_webhook(name=name, reason="For /say")
