"""The journal marks where a part of the story begins, but only its text says where one ends."""

import re
from typing import NamedTuple

from bot.game.core.entry_kinds import EntryKind
from db.journal import Entry

_ENDING = re.compile(
    r"(?P<name>(?P<noun>Epic|Chapter) \d+(?:: .*)?) ends in (?P<outcome>success|failure)\."
    r"|(?:Side s|S)ession \d+(?:: .*)? ends\."
)


class Ended(NamedTuple):
    """A session has only its noun."""

    noun: str
    name: str
    outcome: str


def ended_by(entry: Entry) -> Ended | None:
    if entry.kind != EntryKind.STORY or "heading" in entry.facts or "acted" in entry.facts:
        return None
    found = _ENDING.match(entry.text)
    return (
        Ended(found["noun"] or "Session", found["name"] or "", found["outcome"] or "")
        if found
        else None
    )
