"""Chances to advance that passed while a player was away."""

from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.journal.recap import own_characters
from bot.rules.chapters import can_advance
from db.journal import Entry, Holding, Query

_LOOKED_AT, _READ = 200, 6


async def missed_by(table: Table, after: int) -> list[Character]:
    """The reader's characters who could have advanced in the stretch, and now cannot."""
    closed = [c for c in own_characters(table) if c.sheet.window is None and not c.dead]
    if not (after and closed and table.ruleset.has_chapter_advances):
        return []
    query = Query(
        limit=_READ,
        among=_LOOKED_AT,
        after=after,
        kind=EntryKind.STORY,
        holding=Holding("changes", ['["sheet","window"],{']),
        standing=True,
    )
    entries = await table.journal.find(query)
    return [c for c in closed if any(_took_a_chance_from(c, entry) for entry in entries)]


def _took_a_chance_from(character: Character, entry: Entry) -> bool:
    changes = (entry.changes or {}).get(character.ref, [])
    before = {tuple(path): old[0] for path, *old in changes if old}
    window = before.get(("sheet", "window"))
    # The same entry may have paid the point that they now could advance with.
    points = before.get(("sheet", "skill_points"), character.sheet.skill_points)
    is_unused = window is not None and not window.get("used")
    return is_unused and can_advance(character.sheet.replace(skill_points=points))
