"""Places and routes as a map shows them, and the order in which they are laid out."""

import unicodedata
from collections.abc import Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple

from bot.common.text import plain_marks

MAX_SPOTS = 24  # more could not be read on a phone
_ABREAST = 3


class Spot(NamedTuple):
    name: str
    is_visited: bool = False
    is_here: bool = False


class Link(NamedTuple):
    ends: tuple[str, str]
    days: int


def labels_of(spots: Sequence[Spot]) -> dict[str, str]:
    """Pillow's own type has only plain Latin letters, so any other name is drawn as a number."""
    labels, numbers = {}, count(1)
    for spot in spots:
        letters = unicodedata.normalize("NFD", plain_marks(spot.name))
        plain = "".join(each for each in letters if not unicodedata.combining(each))
        labels[spot.name] = plain if plain.isascii() else f"({next(numbers)})"
    return labels


def rings(start: str, links: Sequence[Link]) -> list[list[str]]:
    """The places that are 0, 1, 2… routes from `start`, each near those that lead to it."""
    neighbours: dict[str, set[str]] = {}
    for one, other in (link.ends for link in links):
        neighbours.setdefault(one, set()).add(other)
        neighbours.setdefault(other, set()).add(one)
    found, seen = [[start]], {start}
    while ring := {name for each in found[-1] for name in neighbours.get(each, ())} - seen:
        seen |= ring
        pull = {
            name: fmean(at for at, each in enumerate(found[-1]) if each in neighbours[name])
            for name in ring
        }
        found.append(sorted(sorted(ring), key=pull.__getitem__))
    return found


def rows_of(spots: Sequence[Spot], links: Sequence[Link]) -> list[list[Spot]]:
    """The first spot is at the top. Those that no route joins to it come below."""
    left, rows = {spot.name: spot for spot in spots}, list[list[Spot]]()
    alone = []
    while left:
        found = [[left.pop(name) for name in ring] for ring in rings(next(iter(left)), links)]
        if len(found) == 1:
            alone += found[0]
        else:
            rows += found
    rows.append(alone)
    return [row[at : at + _ABREAST] for row in rows for at in range(0, len(row), _ABREAST)]
