"""Changing or taking down what /say posted, whether a webhook or one of the bot's cards has it."""

from itertools import zip_longest

import discord

from bot.common.errors import Refusal
from bot.game.posts.corrections import Said
from bot.game.posts.speech import Speech
from bot.ui import long_posts
from bot.ui import markdown as md
from bot.ui.card import MAX_BODY, Card
from bot.ui.outgoing import webhooks
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered


def pages_of(said: Said, in_card: bool = False) -> list[str]:
    """Refuses a text that needs more messages than the post has, since none can be put between."""
    text, limit = post_text(said.speech), MAX_BODY if in_card else webhooks.MAX_CONTENT
    pages = long_posts.split(text, limit) if text else []
    if len(pages) > len(said.messages):
        raise Refusal(
            f"That has {len(text):,} characters, and an edit must fit the post's place in the"
            f" channel, which holds about {limit * len(said.messages):,}. Make a new post too."
        )
    return pages


async def show(client: discord.Client, said: Said, pages: list[str]) -> bool:
    """Returns whether every message is now as it should be."""
    try:
        for message, page in zip_longest(said.messages, pages, fillvalue=""):
            await _show_one(client, said, int(message), str(page))
    except UNREACHABLE as error:
        log_undelivered(error, f"a change to post #{said.speech.number}")
        return False
    return True


async def _show_one(client: discord.Client, said: Said, message: int, text: str) -> None:
    own = client.get_partial_messageable(said.channel).get_partial_message(message)
    voice = said.speech.voice
    card = Card(author=voice.name, icon=voice.portrait, body=text, footer=f"#{said.speech.number}")
    try:
        await (own.edit(embed=(await card.arguments(None))["embed"]) if text else own.delete())
    except discord.Forbidden:  # so it is the webhook's
        await webhooks.rewrite(client, said.channel, message, text)
    except discord.NotFound:
        if text:
            raise


async def take_down(client: discord.Client, said: Said) -> bool:
    """Only its rolls are left."""
    pages = long_posts.split(post_text(said.speech), webhooks.MAX_CONTENT)
    return await show(client, said, pages[: len(said.messages)])


def post_text(speech: Speech) -> str:
    return "".join(
        part if isinstance(part, str) else f"🎲 {md.bold(f'[{part.summary}]')}"
        for part in speech.parts
    )
