"""A modal as data. Like a button, it is routed by its id, so it outlives a restart.

The id is a button's with marks after the action: `action~opening~fingerprint…:campaign:arguments`.
`opening` is random, because phones fill a form with the text of the last one that had its id.
A form that edits something adds a fingerprint of each field as it was shown.
"""

import base64
import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.ui.card import custom_id
from bot.ui.markdown import clip

_MARK = "~"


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
    edits: bool = False  # submit only the changed fields, so that an old form undoes nothing

    def modal(self, campaign: int | None) -> discord.ui.Modal:
        shown = [_fingerprint(each.key, each.value) for each in self.fields] if self.edits else []
        marked = _MARK.join([self.action, secrets.token_urlsafe(6), *shown])
        identifier = custom_id(marked, campaign, self.args)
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


def unmarked(action: str) -> str:
    """The action that an id starts with, less the marks of a form's opening."""
    return action.partition(_MARK)[0]


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """The text of each field. Of a form that edits something, only the fields that were changed."""
    shown = data.get("custom_id", "").partition(":")[0].split(_MARK)[2:]
    boxes = (row["component"] for row in data.get("components", ()))
    typed = {box["custom_id"]: box.get("value") or "" for box in boxes}
    return {key: text for key, text in typed.items() if _fingerprint(key, text) not in shown}


def _fingerprint(key: str, text: str) -> str:
    # A client may trim the text or change its line endings, and neither is an edit.
    content = "\n".join([key, *text.strip().splitlines()]).encode(errors="replace")
    return base64.urlsafe_b64encode(hashlib.blake2b(content, digest_size=6).digest()).decode()
