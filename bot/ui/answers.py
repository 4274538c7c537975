"""Reading a form's answers into the typed parameters that follow a handler's `*`.

A parameter is named for its field, and has a default, which stands when the field is absent or is
an empty number. `**others` takes the fields that are left, as text.
"""

import inspect
import re
from collections.abc import Sequence
from typing import Annotated, Any, get_args, get_origin

import discord

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.ui import form

Names = Annotated[str | None, "Several choices, as a command's option would list them"]
Chosen = Sequence[str]
# A typed number, and what a refusal calls it.
Amount = Annotated[int, "an amount"]
Quantity = Annotated[int | None, "a quantity"]


def read(
    parameters: Sequence[inspect.Parameter], interaction: discord.Interaction[Any], edits: bool
) -> dict[str, Any]:
    """In a form that `edits`, an emptied text is "", and one that was left alone is absent."""
    typed, answers = form.submitted(interaction.data or {}), dict[str, Any]()
    for parameter in parameters:
        if parameter.kind is parameter.VAR_KEYWORD:
            answers |= typed
        elif (name := parameter.name) in typed:
            text, kind = typed.pop(name), parameter.annotation
            if kind == discord.Attachment | None:
                answers[name] = form.uploaded(interaction, name)
            elif (answer := _converted(text, kind, edits)) is not None:
                answers[name] = answer
    return answers


def _converted(text: str, kind: Any, edits: bool) -> object:
    if kind == Names:
        return ", ".join(text.splitlines()) or None
    if kind == Chosen:
        return text.splitlines()
    if kind is bool:
        return bool(text)
    kind, noun = get_args(kind) if get_origin(kind) is Annotated else (kind, "a number")
    if kind in (int, int | None):
        return whole_number(text, noun)
    return text if text or edits else None


def whole_number(text: str, noun: str) -> int | None:
    """None if the text is empty."""
    if not (plain := fold(text)):
        return None
    if not re.fullmatch(r"[-+]?(\d{1,9}|\d{1,3}(,\d{3}){1,2})", plain):
        raise Refusal(f"{quoted(text)} will not do for {noun}. Give a whole number.")
    return int(plain.replace(",", ""))
