"""Where the figures' labels go on the board's picture, so that none covers a figure or a label."""

from collections.abc import Sequence
from itertools import product
from math import hypot
from typing import NamedTuple

Point = tuple[int, int]

_GAP = 2  # pixels
# Across and down, in halves of a label's height, best first. Those above are harder to follow.
_SHIFTS = sorted(
    product(range(-48, 49), repeat=2), key=lambda shift: hypot(*shift) * (2 if shift[1] < 0 else 1)
)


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

    def is_clear_of(self, other: "Box") -> bool:
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom) >= _GAP


def placed(figures: Sequence[Box], widths: Sequence[int], height: int, size: Point) -> list[Box]:
    """Each goes under its figure or, if that is taken, as near as there is room."""
    taken, step = list(figures), (height + _GAP) // 2
    for figure, width in zip(figures, widths, strict=True):
        left, top = figure.centre[0] - width // 2, figure.bottom + _GAP
        usual = Box(left, top, left + width, top + height)
        tries = (usual.moved(across * step, down * step) for across, down in _SHIFTS)
        free = (box for box in tries if box.fits(size) and all(map(box.is_clear_of, taken)))
        taken.append(next(free, usual))
    return taken[len(figures) :]
