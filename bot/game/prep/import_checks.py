"""What the code assumes of prepared things, which an imported campaign is checked against.

A name that leads nowhere is allowed, since an undo or an erasure can leave one. Play ignores it.
"""

from collections.abc import Callable, Iterator

from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core.document_checks import Checks, Problems, Surroundings, blank_names
from bot.game.prep import clocks, stocking
from bot.game.prep.documents import Clock, LoadedPack, Place, RandomTable, Route
from bot.rules.tables.charts import require_whole


def _refused(check: Callable[[], object]) -> Iterator[str]:
    try:
        check()
    except Refusal as refusal:
        yield f"will not do: {str(refusal).removesuffix('.')}"


def _loaded_pack(pack: LoadedPack, around: Surroundings) -> Problems:
    return blank_names([pack.key])


def _clock(clock: Clock, around: Surroundings) -> Problems:
    yield from blank_names([clock.key])
    yield from _refused(lambda: clocks.require_sound(clock.size, clock.filled, clock.days))


def _table(table: RandomTable, around: Surroundings) -> Problems:
    yield from blank_names([table.key])
    yield from _refused(lambda: require_whole(table.chart))


def _place(place: Place, around: Surroundings) -> Problems:
    yield from blank_names([place.key])
    if len(set(filter(None, map(fold, place.market)))) < len(place.market):
        yield "has an item in its “market” twice, or one with a blank name"
    yield from _refused(lambda: [*map(stocking.require_sound, place.market.values())])


def _route(route: Route, around: Surroundings) -> Problems:
    if fold(route.ends[0]) == fold(route.ends[1]):
        yield "leads from a place to itself"


CHECKS: Checks = {
    LoadedPack: _loaded_pack,
    Clock: _clock,
    RandomTable: _table,
    Place: _place,
    Route: _route,
}
