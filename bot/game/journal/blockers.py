"""Which later entries build on an entry, and so stand in the way of undoing it."""

from collections.abc import AsyncIterator, Collection, Sequence

from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.journal import dependencies
from bot.game.journal.dependencies import Hold
from db.journal import Entry, Query

UNDO = EntryKind.UNDO
MAX_CASCADE = 25
_PAGE = 100


async def of(table: Table, entry: Entry, also: Sequence[Entry] = ()) -> list[Entry]:
    """The later entries that depend on this one, directly or not, and are not undone.

    Newest first.
    """
    found = {each.number: each for each in also}
    searched: set[Hold] = set()
    pending = [entry, *also]
    while pending and len(found) <= MAX_CASCADE:
        # Oldest first, so that each thing is searched once, from the earliest entry that holds it.
        current = pending.pop(pending.index(min(pending, key=lambda each: each.number)))
        held = dependencies.changed(current) - searched
        searched |= held
        async for later in _later(table, held, current.number):
            if later.kind != UNDO and later.number not in found:
                found[later.number] = later
                pending.append(later)
            if len(found) > MAX_CASCADE:
                break
    return [found[number] for number in sorted(found, reverse=True)]


async def of_redo(table: Table, undo: Entry) -> Entry | None:
    """An entry that has since changed what an undo put back, unless that was taken back too."""
    async for later in _later(table, await _brought_back(table, undo), undo.number):
        if later.kind != UNDO or min(Facts.of(later).undid, default=0) < undo.number:
            return later
    return None


async def _brought_back(table: Table, undo: Entry) -> set[Hold]:
    """What a redo would change. A roll that comes back must find its sheet as it left it."""
    undone = [await table.journal.get(number) for number in Facts.of(undo).undid]
    return dependencies.changed(undo).union(*(dependencies.needed(each) for each in undone if each))


async def _later(table: Table, held: Collection[Hold], after: int) -> AsyncIterator[Entry]:
    for tag in await table.journal.tags_after(after, {hold.tag for hold in held}):
        parts, last = [hold for hold in held if hold.tag == tag], after
        while True:
            query = Query(
                limit=_PAGE,
                tag=tag,
                after=last,
                except_kinds=POSTS,  # they change nothing, so they build on nothing
                standing=True,
                oldest_first=True,
            )
            page = await table.journal.find(query)
            for entry in (each for each in page if _builds_on(each, parts)):
                yield entry
            if len(page) < _PAGE:
                break
            last = page[-1].number


def _builds_on(entry: Entry, held: Sequence[Hold]) -> bool:
    if not all(hold.part for hold in held):
        return True
    if entry.changes is None:  # it keeps no record of which parts it changed
        return entry.kind != EntryKind.TIME or dependencies.is_changed_by_days(held)
    return any(hold.overlaps(need) for need in dependencies.needed(entry) for hold in held)
