"""A baseplate: where figures stand, how far apart they are, and what walls stop."""

import math
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.common.errors import Refusal
from bot.common.model import Frozen
from bot.common.text import fold, quoted

MIN_SIZE, MAX_SIZE, USUAL_SIZE = 8, 48, 32
MAX_WALLS = 30
FRONTS_APART = 10  # pips, which the slowest minifig can close and punch across
ELBOW_ROOM = 2  # pips that a figure keeps from others, unless it is sent to an exact spot
_ABREAST, _DEEP = 4, 6  # pips between figures in a row, and between rows, with room for labels

_Pip = Annotated[int, Field(ge=1, le=MAX_SIZE)]
_Size = Annotated[int, Field(ge=MIN_SIZE, le=MAX_SIZE)]
Spot = tuple[_Pip, _Pip]  # across from the left, and down from the top
Wall = tuple[Spot, Spot]

DIRECTIONS = {
    "↖": (-1, -1),
    "↑": (0, -1),
    "↗": (1, -1),
    "←": (-1, 0),
    "→": (1, 0),
    "↙": (-1, 1),
    "↓": (0, 1),
    "↘": (1, 1),
}


def distance(one: Spot, other: Spot) -> float:
    return math.dist(one, other)


def pips_between(one: Spot, other: Spot) -> int:
    """Rounded up, so that it is within a reach exactly when the true distance is."""
    return math.ceil(distance(one, other))


def shown(spot: Spot) -> str:
    return f"{spot[0]},{spot[1]}"


def line(start: Spot, end: Spot) -> list[Spot]:
    """The pips on the straight line, both ends included. It is the same from either end."""
    if end < start:
        return line(end, start)[::-1]
    return list(dict.fromkeys(_pips(start, end)))


def _pips(start: Spot, end: Spot) -> Iterator[Spot]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    for n in range(steps + 1):
        yield round(start[0] + across * n / steps), round(start[1] + down * n / steps)


class Board(Frozen):
    width: _Size
    height: _Size
    walls: Annotated[tuple[Wall, ...], Field(max_length=MAX_WALLS)] = ()

    @model_validator(mode="after")
    def _walls_fit(self) -> Self:
        if not all(self.holds(end) for wall in self.walls for end in wall):
            raise ValueError("a wall runs off the board")
        return self

    def holds(self, spot: Spot) -> bool:
        return 1 <= spot[0] <= self.width and 1 <= spot[1] <= self.height

    def read_spot(self, text: str) -> Spot:
        found = re.fullmatch(
            r"\(?(?:x ?=? ?)?(\d{1,3})[ ,;x×/]+(?:y ?=? ?)?(\d{1,3})\)?", fold(text)
        )
        if not found:
            raise Refusal(
                f"I could not read {quoted(text)} as a spot. Give the pips across and then down,"
                " as in 12,20."
            )
        if not self.holds(spot := (int(found[1]), int(found[2]))):
            raise Refusal(
                f"{shown(spot)} is off the board, which is 1,1 to {self.width},{self.height}."
            )
        return spot

    def ground(self) -> "Ground":
        return _ground_of(self)


def read_board(text: str) -> Board | None:
    typed = fold(text)
    if typed in ("", "no", "none", "off", "false"):
        return None
    if typed in ("yes", "on", "true"):
        return Board(width=USUAL_SIZE, height=USUAL_SIZE)
    found = re.fullmatch(r"(\d{1,4})(?: ?(?:[x×*, ]|by) ?(\d{1,4}))?(?: pips| studs)?", typed)
    width, height = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not MIN_SIZE <= min(width, height) <= max(width, height) <= MAX_SIZE:
        raise Refusal(
            f"A board is {MIN_SIZE} to {MAX_SIZE} pips each way. Write it like this: 32x32."
        )
    return Board(width=width, height=height)


class Ground:
    """A board with its walls worked out, for finding ways across it."""

    def __init__(self, board: Board) -> None:
        self.board = board

    @cached_property
    def walled(self) -> frozenset[Spot]:
        """A slanting wall is built in steps, so that nothing slips between its corners."""
        pips: set[Spot] = set()
        for wall in self.board.walls:
            run = line(*wall)
            pips.update(run, ((b[0], a[1]) for a, b in pairwise(run)))
        return frozenset(pips)

    def is_clear(self, start: Spot, end: Spot) -> bool:
        return not self.walled or self.walled.isdisjoint(_pips(*sorted((start, end))))

    def free_spots(self, taken: Collection[Spot], room: float = ELBOW_ROOM) -> Iterator[Spot]:
        near = range(-math.ceil(room), math.ceil(room) + 1)
        around = [(x, y) for x in near for y in near if math.hypot(x, y) < room]
        barred = self.walled | {(x + dx, y + dy) for x, y in taken for dx, dy in around}
        width, height = self.board.width, self.board.height
        spots = ((x, y) for y in range(1, height + 1) for x in range(1, width + 1))
        return (spot for spot in spots if spot not in barred)

    def nearest_free(self, wanted: tuple[float, float], taken: Collection[Spot]) -> Spot:
        spots = list(self.free_spots(taken)) or list(self.free_spots(taken, 1))
        if not spots:
            raise Refusal("The board has no room for another figure.")
        return min(spots, key=lambda spot: math.dist(spot, wanted))

    def line_up(self, count: int, *, top: bool, taken: Collection[Spot]) -> list[Spot]:
        """In the middle of a front line that faces the other side's, with any more rows behind."""
        width, height = self.board.width, self.board.height
        abreast, spots = min(count, width // _ABREAST), list[Spot]()
        front = max((height + 1 - FRONTS_APART) // 2, 2)
        front = front if top else min(front + FRONTS_APART, height - 1)
        for place in range(count):
            row, column = divmod(place, abreast)
            across = column - (min(abreast, count - row * abreast) - 1) / 2
            wanted = (width // 2 + _ABREAST * across, front + _DEEP * row * (-1 if top else 1))
            spots.append(self.nearest_free(wanted, [*taken, *spots]))
        return spots

    def toward(
        self, start: Spot, goal: Spot, pace: int, taken: Collection[Spot], reach: int = ELBOW_ROOM
    ) -> Spot:
        """The shortest move that brings `goal` within reach, or else the one that gains the most.

        It takes the way round any walls.
        """
        if found := self.closing(start, goal, pace, taken, reach):
            return found
        spots = self._within(start, pace, taken)
        steps = {} if self.is_clear(start, goal) else self._steps_to(goal)
        ranked = sorted(spots, key=lambda s: (steps.get(s, math.inf), distance(s, goal)))
        return self._first_open(start, ranked) or start

    def closing(
        self, start: Spot, goal: Spot, pace: int, taken: Collection[Spot], reach: int
    ) -> Spot | None:
        """The shortest move that brings `goal` within reach, if there is one."""
        if distance(start, goal) > pace + reach:
            return None
        near = (spot for spot in self._within(start, pace, taken) if distance(spot, goal) <= reach)
        ranked = sorted(near, key=lambda spot: distance(start, spot))
        return self._first_open(start, (spot for spot in ranked if self.is_clear(spot, goal)))

    def away(self, start: Spot, threat: Spot, pace: int, taken: Collection[Spot]) -> Spot:
        ranked = sorted(self._within(start, pace, taken), key=lambda s: -distance(s, threat))
        return self._first_open(start, ranked) or start

    def along(self, start: Spot, step: tuple[int, int], pace: int, taken: Collection[Spot]) -> Spot:
        """As far as the figure can go in one direction."""
        spots = ((start[0] + step[0] * n, start[1] + step[1] * n) for n in range(pace, 0, -1))
        fitting = [s for s in spots if self.board.holds(s) and distance(start, s) <= pace]
        return self._first_open(start, [s for s in fitting if s not in taken]) or start

    def _within(self, start: Spot, pace: int, taken: Collection[Spot]) -> list[Spot]:
        return [start, *(s for s in self.free_spots(taken) if distance(start, s) <= pace)]

    def _first_open(self, start: Spot, spots: Iterable[Spot]) -> Spot | None:
        return next((spot for spot in spots if self.is_clear(start, spot)), None)

    def _steps_to(self, goal: Spot) -> dict[Spot, int]:
        steps, queue = {goal: 0}, deque([goal])
        while queue:
            x, y = here = queue.popleft()
            for spot in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if spot not in steps and spot not in self.walled and self.board.holds(spot):
                    steps[spot] = steps[here] + 1
                    queue.append(spot)
        return steps


_ground_of = lru_cache(maxsize=8)(Ground)
