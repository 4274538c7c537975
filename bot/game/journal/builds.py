"""After an undo, a character's build is locked just if some of their play still stands."""

from collections.abc import Sequence

from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import wrote_tag
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.journal.dependencies import PLAYED
from db.journal import Entry, Query

_NO_PLAY = (EntryKind.UNDO, EntryKind.CHARACTER, EntryKind.CAMPAIGN, EntryKind.PREP, EntryKind.TIME)
_SEARCHED = 100


async def lock_those_in_play(table: Table, undone: Sequence[Entry]) -> None:
    numbers = {entry.number for entry in undone}
    refs = {ref for entry in undone for ref in entry.changes or ()}
    for character in (each for each in table.all(Character) if each.ref in refs):
        was_locked = any(_locked(entry, character) for entry in undone)
        if not (character.played or was_locked):
            continue
        tag = wrote_tag(character.ref)
        query = Query(limit=len(undone) + 1, tag=tag, standing=True, except_kinds=_NO_PLAY)
        standing = (e.number for e in await table.journal.find(query) if e.number not in numbers)
        since = Query(limit=_SEARCHED, tag=tag, after=next(standing, 0), oldest_first=True)
        locks = [each for each in await table.journal.find(since) if _locked(each, character)]
        played = not locks or any(not (e.undone_by or e.number in numbers) for e in locks)
        if played != character.played:
            table.save(character.replace(played=played))


def _locked(entry: Entry, character: Character) -> bool:
    changes = (entry.changes or {}).get(character.ref, ())
    return entry.kind != EntryKind.UNDO and [[PLAYED], False] in changes
