"""A modal as data. Like a button, it is routed by its id, so it outlives a restart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.ui.card import custom_id
from bot.ui.markdown import clip


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    limit: int
    value: str = ""
    example: str = ""
    required: bool = False
    lines: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    action: str
    args: tuple[int | str, ...]
    fields: Sequence[Field]

    def modal(self, campaign: int | None) -> discord.ui.Modal:
        identifier = custom_id(self.action, campaign, self.args)
        modal = discord.ui.Modal(title=clip(self.title, 45), custom_id=identifier)
        for each in self.fields:
            box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
                custom_id=each.key,
                style=discord.TextStyle.paragraph if each.lines else discord.TextStyle.short,
                default=each.value or None,
                placeholder=each.example or None,
                required=each.required,
                max_length=each.limit,
            )
            modal.add_item(discord.ui.Label(text=each.label, component=box))
        modal.stop()
        return modal


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    boxes = (row["component"] for row in data.get("components", ()))
    return {box["custom_id"]: box.get("value") or "" for box in boxes}
