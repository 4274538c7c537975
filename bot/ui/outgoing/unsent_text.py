"""Hands back what someone wrote when their command does not go through."""

from dataclasses import replace
from typing import Any

import discord

from bot.ui import form
from bot.ui import markdown as md
from bot.ui.card import Card

PROSE_KEY = "text"  # begins the options and form fields that are always worth keeping
WORTH_KEEPING = 100
LONGEST_QUOTE = 1000


def handing_back(card: Card, interaction: discord.Interaction[Any]) -> Card:
    typed = dict(iter(interaction.namespace)) | form.written(interaction.data or {})
    kept = [
        value
        for key, value in typed.items()
        if isinstance(value, str)
        and value
        and (key.startswith(PROSE_KEY) or len(value) > WORTH_KEEPING)
    ]
    return with_text(card, "\n\n".join(kept)) if kept else card


def with_text(card: Card, text: str) -> Card:
    if len(text) <= LONGEST_QUOTE:
        return replace(card, body=f"{card.body}\n\n**You wrote**\n{md.esc(text)}")
    file = "what-you-wrote.txt", text.encode(errors="replace")
    return replace(card, file=file, footer="Your text is attached.")
