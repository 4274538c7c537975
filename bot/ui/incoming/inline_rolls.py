"""Finds the rolls in a post: `[[2d6+3]]` and `[[check science effort:7 diff:20]]`."""

import re
from dataclasses import fields
from typing import Any

from bot.game.narrative.speech import MAX_POST, DiceOrder, Order
from bot.game.rolls.checks import CheckOrder, TaskOrder
from bot.rules.errors import Ambiguous, Refusal
from bot.rules.text import clean_prose, fold, quoted
from bot.ui.incoming.pasted_options import split_options

_ROLL = re.compile(r"\[\[([^\[\]\n]+)\]\]")
_COMMAND = re.compile(r"\s*/?(check|task)\b(.*)", re.IGNORECASE)
# A skill and then a check's option, with no command before them: "science effort=7 vs 20".
_BARE_CHECK = re.compile(
    r"(?i)[^\d+#;=]+(?:[ ,](?:vs\.?|dc|diff\w*) ?\d+)?[ ,]+(?:effort[ :=]*\d|diff(?:iculty)? ?[:=])"
)
_LIKE_A_ROLL = r" ?(?:/?(?:check|task)\b|\d{0,3}d[\d%f]{1,4}\b)"
_UNCLOSED = re.compile(rf"(?i)(?<!\\)\[\[{_LIKE_A_ROLL}[^\[\]\n]*\]?")
_UNOPENED = re.compile(rf"(?i)(?<![\[\\])\[{_LIKE_A_ROLL}[^\[\]\n]*\]\]")
_NUMBERS = ("effort", "modifier")


def read_script(text: str) -> list[str | Order]:
    pieces = _ROLL.split(clean_prose(text, "post", MAX_POST))
    for prose in pieces[::2]:
        _require_no_broken_roll(prose)
    return [_order(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def _require_no_broken_roll(prose: str) -> None:
    if not (found := _UNCLOSED.search(prose) or _UNOPENED.search(prose)):
        return
    typed = found[0].rstrip()
    meanings = {"Post it as text": f"\\{typed}"}
    if typed.endswith("]"):  # or there is no telling where the roll ends
        meanings = {"Roll it": f"[[{typed.strip('[]')}]]"} | meanings
    raise Ambiguous(
        f"{quoted(typed)} looks like a roll with a bracket missing. A roll has two at each end."
        " Nothing was rolled or posted.",
        typed,
        meanings,
    )


def _order(text: str) -> Order:
    command = _COMMAND.fullmatch(text)
    if command is None and _BARE_CHECK.match(text):
        command = _COMMAND.fullmatch(f"check {text}")
    if command is None:
        return DiceOrder(text)
    kind = CheckOrder if command[1].lower() == "check" else TaskOrder
    options: dict[str, Any] = split_options(command[2], [field.name for field in fields(kind)])
    if not options.get("skill"):
        raise Refusal(f"{quoted(text)} needs a skill.")
    if "secret" in options or "character" in options:
        raise Refusal(
            f"A roll in a post is public, and is the speaker's. Use /{command[1].lower()} for that."
        )
    for name in options.keys() & _NUMBERS:
        if not re.fullmatch(r"[-+]?\d{1,3}", fold(options[name])):
            raise Refusal(f"In {quoted(text)}, {name} must be a whole number.")
        options[name] = int(fold(options[name]))
    return kind(**options)
