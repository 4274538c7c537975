"""Asking what part of a command meant, with a button for each meaning.

Nothing is stored. The card shows the command, and each button's id holds the edit that makes it
clear, so an answer works after any restart.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from bot.common.display import Tone
from bot.common.errors import Ambiguous, Refusal
from bot.game.core import routes
from bot.game.core.report import RefusalWithButtons
from bot.ui.card import MAX_BODY, Card, in_rows
from bot.ui.markdown import esc

ANSWERED = Card(body="Answered. The command has carried on.", private=True)
_MAX_EDIT = 70  # what is left of the 100 characters of a button's id
_SHOWN = re.compile(r"```\n/(?P<name>[\w -]+)\n(?P<options>[^`]*)\n```\Z")


@dataclass(frozen=True)
class Typed:
    """A command's whole name, and the options that it was given."""

    name: str
    options: dict[str, Any]

    def edited(self, option: int, start: int, end: int, text: str) -> "Typed":
        name, value = list(self.options.items())[option]
        return Typed(self.name, self.options | {name: value[:start] + text + value[end:]})


class _Spot(NamedTuple):
    """Where the unclear words are in an option's value."""

    option: int
    before: str
    words: str
    after: str


def question_card(question: Ambiguous, command: Typed | None) -> Card | None:
    """None if the command cannot be run again, or it is not certain which words to replace."""
    spot = _spot_of(question.typed, command) if command else None
    if command is None or spot is None:
        return None
    body = f"{esc(str(question))}\n{_shown(command)}"
    edits = {label: _edit(spot, text) for label, text in question.meanings.items()}
    if len(body) > MAX_BODY or any(len(text) > _MAX_EDIT for _, _, text in edits.values()):
        return None
    buttons = [routes.meant.to(spot.option, *edit).button(label) for label, edit in edits.items()]
    return Card(
        body=body,
        tone=Tone.MIXED,
        footer="Nothing has happened yet. Press what you meant to carry on.",
        rows=in_rows(buttons[: RefusalWithButtons.MAX_BUTTONS], 2),
        private=True,
    )


def command_in(body: str) -> Typed:
    """The command that a question's card shows."""
    if not (shown := _SHOWN.search(body)):
        raise Refusal("You have answered that question already.")
    lines = (line.split(": ", 1) for line in shown["options"].split("\n"))
    return Typed(shown["name"], {name: json.loads(value) for name, value in lines})


def _shown(command: Typed) -> str:
    lines = [f"{name}: {json.dumps(v, ensure_ascii=False)}" for name, v in command.options.items()]
    options = "\n".join(lines).replace("`", r"\u0060")  # or it could end the code block
    return f"```\n/{command.name}\n{options}\n```"


def _spot_of(typed: str, command: Typed) -> _Spot | None:
    words = r"\s+".join(map(re.escape, typed.split()))
    pattern = re.compile(rf"(?<![^\W\d]){words}(?![^\W\d])", re.IGNORECASE)
    spots = [
        _Spot(option, value[: found.start()], found[0], value[found.end() :])
        for option, value in enumerate(command.options.values())
        if words and isinstance(value, str)
        for found in pattern.finditer(value)
    ]
    likeliest_first: list[Callable[[_Spot], bool]] = [_is_whole, _is_in_a_roll, _is_listed]
    for is_likely in likeliest_first:
        spots = list(filter(is_likely, spots)) or spots
    # A post's rolls are read in order, so the first one that has these words is the one that asked.
    return spots[0] if len(spots) == 1 or (spots and _is_in_a_roll(spots[0])) else None


def _is_whole(spot: _Spot) -> bool:
    return not (spot.before + spot.after).strip()


def _is_in_a_roll(spot: _Spot) -> bool:
    return spot.before.rfind("[[") > spot.before.rfind("]]")


def _is_listed(spot: _Spot) -> bool:
    return spot.before.rstrip()[-1:] in ",;" and spot.after.lstrip()[:1] in ",;"


def _edit(spot: _Spot, meaning: str) -> tuple[int, int, str]:
    """The start and end of the least that must be replaced, and what replaces it."""
    head = _shared_start(spot.words, meaning)
    old, new = spot.words[head:], meaning[head:]
    tail = _shared_start(old[::-1], new[::-1])
    start = len(spot.before) + head
    return start, start + len(old) - tail, new[: len(new) - tail]


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
