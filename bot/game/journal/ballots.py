"""Reading a vote from the journal, which has it only in words."""

import re

from bot.game.core.entry_kinds import EntryKind
from db.journal import Entry

_CALLED = "A vote: "
_WON = re.compile(r"The vote goes to (.+?)\.?|(.+) it is\.")
_UNDECIDED = ("The vote is tied ", "Nobody voted")


def choices(entry: Entry) -> list[str]:
    """Of a vote that was called with no words of its own, such as by a post."""
    is_a_call = entry.kind == EntryKind.PROMPT and entry.text.startswith(_CALLED)
    return entry.text.removeprefix(_CALLED).removesuffix(".").split("; ") if is_a_call else []


def _is_a_count(entry: Entry) -> bool:
    return entry.kind == EntryKind.PROMPT and not {"posted", "about"} & entry.facts.keys()


def winner(entry: Entry) -> str:
    won = _WON.fullmatch(entry.text) if _is_a_count(entry) else None
    return (won[1] or won[2]) if won else ""


def is_result(entry: Entry) -> bool:
    return bool(winner(entry)) or (_is_a_count(entry) and entry.text.startswith(_UNDECIDED))
