"""Showing a long market a shelf at a time, so that each fits a phone and one menu."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from bot.common.display import counted
from bot.common.text import unaccented
from bot.game.prep.documents import Place
from bot.ui import markdown as md
from bot.ui.card import MAX_OPTIONS, Option, Row
from bot.ui.pages import PageRoute
from cogs.prep.pages import menus

_MOST_SHELVES = 2 * MAX_OPTIONS


class Shelf(NamedTuple):
    label: str
    names: list[str]


def shelves_of(place: Place) -> list[Shelf]:
    """None if one menu holds it all. They follow its groups, unless those are too many."""
    if len(place.market) <= MAX_OPTIONS:
        return []
    groups = defaultdict(list)
    for name, ware in place.market.items():
        groups[ware.group].append(name)
    others = "Other goods" if len(groups) > 1 else ""
    shelves = [shelf for group, names in groups.items() for shelf in _cut(group or others, names)]
    return shelves if len(shelves) <= _MOST_SHELVES else _cut("", list(place.market))


def _cut(group: str, names: list[str]) -> list[Shelf]:
    if len(names) <= MAX_OPTIONS:
        return [Shelf(group, names)]
    names, shelves = sorted(names, key=unaccented), []
    for start in range(0, len(names), MAX_OPTIONS):
        some = names[start : start + MAX_OPTIONS]
        span = md.span(some[0], some[-1], 15)
        shelves.append(Shelf(f"{group}: {span}" if group else span, some))
    return shelves


def shelf_at(shelves: list[Shelf], number: str) -> Shelf | None:
    """They count from 1. A market may have shrunk since its menu was drawn."""
    return next((shelf for n, shelf in enumerate(shelves, 1) if str(n) == number), None)


def contents(shelves: list[Shelf]) -> str:
    count = sum(len(shelf.names) for shelf in shelves)
    return f"{count:,} items, on {len(shelves)} shelves. Choose one under **Browse**."


def browse(shelves: list[Shelf], page: PageRoute[...], key: Callable[[int], str]) -> list[Row]:
    options = [
        Option(
            shelf.label,
            key(number),
            f"{counted(len(shelf.names), 'item')}: {', '.join(shelf.names)}",
        )
        for number, shelf in enumerate(shelves, 1)
    ]
    return menus("Browse", page, options)
