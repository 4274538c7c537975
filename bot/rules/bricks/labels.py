"""Where the labels go on the board's picture, each plainly its figure's and hiding none."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import dist, hypot
from typing import NamedTuple

Point = tuple[int, int]

_GAP = 2  # pixels
_STEP = 12  # between the places that are tried
_WEIGHED = 40  # free places, of which the best is taken
# Across and down from a figure's middle, nearest first.
_SHIFTS = sorted(product(range(-66, 67), repeat=2), key=lambda shift: hypot(*shift))


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def fits(self, size: Point) -> bool:
        return min(self) >= 0 and self.right < size[0] and self.bottom < size[1]

    def gap_to(self, other: "Box") -> int:
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom)

    def is_under(self, figure: "Box") -> bool:
        """Where a label needs no line to say whose it is."""
        return (
            0 <= self.top - figure.bottom <= _STEP
            and abs(self.centre[0] - figure.centre[0]) <= 2 * _STEP
        )

    def is_crossed_by(self, start: Point, end: Point) -> bool:
        points = (
            (start[0] + (end[0] - start[0]) * n / 8, start[1] + (end[1] - start[1]) * n / 8)
            for n in range(9)
        )
        return any(self.left <= x <= self.right and self.top <= y <= self.bottom for x, y in points)


def placed(figures: Sequence[Box], widths: Sequence[int], height: int, size: Point) -> list[Box]:
    """All that can go under their figures do. The others take the best places left."""
    boxes: dict[int, Box] = {}

    def is_free(box: Box) -> bool:
        return box.fits(size) and all(box.gap_to(b) >= _GAP for b in (*figures, *boxes.values()))

    for place, (figure, width) in enumerate(zip(figures, widths, strict=True)):
        if is_free(
            usual := _at(figure.centre[0], figure.bottom + _GAP + height // 2, width, height)
        ):
            boxes[place] = usual
    for place in (each for each in range(len(figures)) if each not in boxes):
        figure, others = figures[place], [*figures[:place], *figures[place + 1 :]]
        free = list(islice(filter(is_free, _around(figure, widths[place], height)), _WEIGHED))
        costs = [_cost(box, figure, others, list(boxes.values())) for box in free]
        boxes[place] = (
            free[costs.index(min(costs))] if free else _at(*figure.centre, widths[place], height)
        )
    return [boxes[place] for place in range(len(figures))]


def _at(x: int, y: int, width: int, height: int) -> Box:
    return Box(0, 0, width, height).moved(x - width // 2, y - height // 2)


def _around(figure: Box, width: int, height: int) -> Iterator[Box]:
    x, y = figure.centre
    return (_at(x + across * _STEP, y + down * _STEP, width, height) for across, down in _SHIFTS)


def _cost(box: Box, figure: Box, others: Sequence[Box], labels: Sequence[Box]) -> float:
    """In pixels. The worst place is where another figure's label would be looked for."""
    line = box.centre, figure.centre
    return (
        dist(*line)
        + 300 * any(box.is_under(other) for other in others)
        + 100 * sum(label.is_crossed_by(*line) for label in labels)
        + 40 * sum(other.is_crossed_by(*line) for other in others)
    )
