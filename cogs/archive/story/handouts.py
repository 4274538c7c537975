"""The notes that a reader may read, and where in the story each was handed out."""

import re
from collections.abc import Collection

from bot.common.steps import Steps
from bot.game.archive.exporting import Export
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.story import handouts
from bot.game.story.documents import Note
from db.journal import Entry

_HANDED_OUT = re.compile(r"Note(?P<revealed> revealed| shared with this channel only)?: ")


def is_readable(export: Export, note: Note, characters: Collection[int]) -> bool:
    """`characters` are those that the reader plays."""
    is_whispered = note.channel in export.whispers
    return not is_whispered and handouts.may_read(export.reader, note, characters)


def last_given_by(export: Export, notes: list[Note]) -> Steps[dict[int, int]]:
    """For each handout's id, the entry that last gave it to players.

    That gives only the moment. All that is told comes from the note as it now stands.
    """
    given: dict[int, int] = {}
    for entry in export.snapshot.entries(EntryKind.NOTE) if notes else ():
        deed = None if entry.undone_by else _HANDED_OUT.match(entry.secret or entry.text)
        if deed and (note := _meant(deed.string[deed.end() :], notes)):
            if deed["revealed"] or _began_as_handout(note, entry):
                given[note.id] = entry.number
            else:
                given.pop(note.id, None)  # that was an earlier note with this title
        yield
    return given


def _began_as_handout(note: Note, added: Entry) -> bool:
    was_gm_only = not added.text and added.confidant is None
    return bool(note.has_picture or note.readers) and not was_gm_only


def _meant(told: str, notes: list[Note]) -> Note | None:
    """An entry has only the title and the words of that day, and either may have changed since."""

    def likeness(note: Note) -> tuple[bool, bool, int]:
        is_titled = f"{told} ".startswith(f"{sentences(note.title)} ")
        is_worded = bool(note.text) and told.endswith(f". {sentences(note.text)}")
        return is_titled, is_worded, len(note.title)

    best = max(notes, key=likeness)
    return best if any(likeness(best)[:2]) else None
