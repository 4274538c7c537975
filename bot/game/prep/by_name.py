"""Finding prepared things by name, and journalling what is partly the GMs' secret."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Line, Report
from bot.game.core.table import Table
from bot.game.prep.documents import Clock, Place, RandomTable, Route

MOST_NAMED = 15

Named = TypeVar("Named", Clock, Place, RandomTable, Route)


def by_name(documents: Iterable[Named]) -> dict[str, Named]:
    return {each.name: each for each in sorted(documents, key=lambda each: fold(each.name))}


def require_room(count: int, limit: int, nouns: str) -> None:
    if count >= limit:
        raise Refusal(f"A campaign holds {limit:,} {nouns}. Delete one first.")


def record_for_gms(table: Table, title: str, *lines: str, notes: Sequence[Line] = ()) -> Report:
    return record_and_report(table, EntryKind.PREP, title, *lines, notes=notes, secret=True)


def some_of(names: list[str], most: int = MOST_NAMED) -> str:
    more = [f"{len(names) - most} more"] if names[most:] else []
    return listed([*names[:most], *more])
