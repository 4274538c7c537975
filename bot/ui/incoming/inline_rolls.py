"""Finds the rolls in a post: `[[2d6+3]]` and `[[check science effort:7 diff:20]]`."""

import re
from dataclasses import fields
from typing import Any

from bot.game.narrative.speech import MAX_POST, DiceOrder, Order
from bot.game.rolls.checks import CheckOrder, TaskOrder
from bot.rules.errors import Refusal
from bot.rules.text import clean_prose, fold, quoted
from bot.ui.incoming.pasted_options import split_labels

_ROLL = re.compile(r"\[\[([^\[\]\n]+)\]\]")
_COMMAND = re.compile(r"\s*/?(check|task)\b(.*)", re.IGNORECASE)
_NUMBERS = ("effort", "modifier")


def read_script(text: str) -> list[str | Order]:
    pieces = _ROLL.split(clean_prose(text, "post", MAX_POST))
    return [_order(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def _order(text: str) -> Order:
    command = _COMMAND.fullmatch(text)
    if command is None:
        return DiceOrder(text)
    kind = CheckOrder if command[1].lower() == "check" else TaskOrder
    pairs = split_labels(command[2], [field.name for field in fields(kind)])
    options: dict[str, Any] = dict(pairs)
    if len(options) < len(pairs) or not options.get("skill"):
        raise Refusal(f"{quoted(text)} needs a skill, and each option only once.")
    if "secret" in options or "character" in options:
        raise Refusal(
            f"A roll in a post is public, and is the speaker's. Use /{command[1].lower()} for that."
        )
    for name in options.keys() & _NUMBERS:
        if not re.fullmatch(r"[-+]?\d{1,3}", fold(options[name])):
            raise Refusal(f"In {quoted(text)}, {name} must be a whole number.")
        options[name] = int(fold(options[name]))
    return kind(**options)
