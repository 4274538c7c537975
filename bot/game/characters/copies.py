"""Copies of an NPC, and taking them out of the campaign again."""

from collections.abc import Sequence
from itertools import count

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.common.text import fold
from bot.game.characters import changes, creation
from bot.game.core import roster, veiling
from bot.game.core.documents.base import COLLECTIONS
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.documents.references import characters_in, for_character
from bot.game.core.documents.veils import Veil
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.rules.ruleset import Made

MAX_AT_ONCE = 30
_PLURAL_ENDS = (("", "s"), ("", "es"), ("f", "ves"), ("y", "ies"), ("man", "men"))


def stem_of(name: str) -> str:
    """The name of a copy, less its number."""
    return name.rpartition(" ")[0]


def plurals_of(name: str) -> list[str]:
    """What several copies may be called."""
    return [name.removesuffix(one) + many for one, many in _PLURAL_ENDS if name.endswith(one)]


def _copy(table: Table, pattern: Character, name: str) -> Character:
    """An NPC with their sheet, things and standing orders.

    A player's secrets are left out, since a fight shows an NPC's conditions and drops their things.
    """
    known = veiling.seen_by_all(table, table.character(pattern.id))
    made = Made(known.character.sheet.replace(window=None))
    copy = creation.enrol(table, name, made, None, portrait=pattern.portrait)
    for document in changes.documents_of(table, pattern):
        if not isinstance(document, Veil):
            kept = known.inventory if isinstance(document, Inventory) else document
            table.save(for_character(kept, copy.id))
    return copy


def numbered(table: Table, pattern: Character, wanted: int) -> list[Character]:
    """Such as Raider 1 to Raider 3, with the first numbers that are free."""
    if not pattern.npc:
        raise Refusal(
            f"{pattern.name} is a player's. For an NPC like them, use /character copy with a name."
        )
    taken = {fold(character.name) for character in table.all(Character)}
    names = (f"{pattern.name[: MAX_NAME - 4].rstrip()} {n}" for n in count(1))
    free = (name for name in names if fold(name) not in taken)
    return [_copy(table, pattern, next(free)) for _ in range(wanted)]


async def copy(table: Table, query: str, name: str | None = None, wanted: int = 1) -> Report:
    table.require_gm("copy a character")
    pattern = roster.named(table, query, retired=True)
    if not 1 <= wanted <= MAX_AT_ONCE:
        raise Refusal(f"Make 1 to {MAX_AT_ONCE} copies at a time.")
    if name and wanted == 1:
        made = [_copy(table, pattern, name)]
    else:
        renamed = (
            pattern.replace(name=creation.free_name(table, name), owner=None) if name else None
        )
        made = numbered(table, renamed or pattern, wanted)
    return record_and_report(
        table,
        EntryKind.CHARACTER,
        f"{'A copy' if wanted == 1 else 'Copies'} of {pattern.name}",
        roster.names(made) if wanted > 1 else "",
        about=made,
        tone=Tone.GOOD,
        gauges=True,
    )


async def withdraw(table: Table, leaving: Sequence[Character]) -> None:
    """One that is still needed, as by an open request, is retired instead."""
    needed: set[int] = set()
    for kind in COLLECTIONS.values() if leaving else ():
        for document in [] if kind.goes_with_character else await table.all_in_turns(kind):
            needed |= characters_in(document)
    for character in leaving:
        if character.id in needed:
            table.save(character.replace(retired=True, retired_by_gm=True))
        else:
            table.touch(creation.name_ref(character.name))
            changes.remove(table, character)
