"""Which later entries build on an entry, and so stand in the way of undoing it."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.game.core.entry_facts import Facts, about_tag, wrote_tag
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.documents.base import blank_for
from bot.game.documents.characters import Character
from bot.rules.text import fold
from db.changes import created
from db.journal import Entry, Query

UNDO = EntryKind.UNDO
MAX_CASCADE = 25
_PAGE = 100


class _Hold(NamedTuple):
    """Something that an entry changed: a whole document, or one part such as an item."""

    tag: str
    part: tuple[str, ...] = ()

    def overlaps(self, other: "_Hold") -> bool:
        shared = min(len(self.part), len(other.part))
        return self.tag == other.tag and self.part[:shared] == other.part[:shared]


async def of(table: Table, entry: Entry, also: Sequence[Entry] = ()) -> list[Entry]:
    """The later entries that depend on this one, directly or not, and are not undone.

    Newest first.
    """
    found = {each.number: each for each in also}
    searched: set[_Hold] = set()
    pending = [entry, *also]
    while pending and len(found) <= MAX_CASCADE:
        # Oldest first, so that each thing is searched once, from the earliest entry that holds it.
        current = pending.pop(pending.index(min(pending, key=lambda each: each.number)))
        for hold in _holds(current) - searched:
            searched.add(hold)
            async for later in _later(table, hold, current.number):
                if later.kind != UNDO and later.number not in found:
                    found[later.number] = later
                    pending.append(later)
                if len(found) > MAX_CASCADE:
                    break
    return [found[number] for number in sorted(found, reverse=True)]


async def of_redo(table: Table, undo: Entry) -> Entry | None:
    """An entry that has since changed what an undo put back, unless that was taken back too."""
    for hold in _holds(undo):
        async for later in _later(table, hold, undo.number):
            if later.kind != UNDO or min(Facts.of(later).undid, default=0) < undo.number:
                return later
    return None


def made_by(entry: Entry) -> list[int]:
    """The characters that an entry brought into the campaign."""
    changes = entry.changes or {}
    return [c for c in Facts.of(entry).about if created(changes.get(Character.ref_for(c), []))]


def _holds(entry: Entry) -> set[_Hold]:
    holds = {_Hold(about_tag(character)) for character in made_by(entry)}
    for ref, changes in (entry.changes or {}).items():
        paths = [change[0] for change in changes] if blank_for(ref) else [[]]
        holds |= {_Hold(wrote_tag(ref), tuple(map(fold, path))) for path in paths}
    return holds


async def _later(table: Table, hold: _Hold, after: int) -> AsyncIterator[Entry]:
    while page := await table.journal.find(
        Query(
            limit=_PAGE,
            tag=hold.tag,
            after=after,
            except_kinds=POSTS,  # they change nothing, so they build on nothing
            standing=True,
            oldest_first=True,
        )
    ):
        for entry in page:
            # An entry that can never be undone keeps no record of which parts it changed.
            if not hold.part or entry.changes is None or any(map(hold.overlaps, _holds(entry))):
                yield entry
        if len(page) < _PAGE:
            return
        after = page[-1].number
