"""How each kind of monster looks, on the same grid as a minifig."""

from typing import NamedTuple

from bot.rules.bricks.figure import Look
from bot.rules.bricks.shapes import (
    CYAN,
    GOLD,
    INK,
    IRON,
    LEATHER,
    PURPLE,
    RED,
    SKIN,
    WHITE,
    WOOD,
    Shape,
    box,
    dome,
    oval,
    polygon,
    rod,
    stroke,
)

_OLIVE, _LIME, _SLATE, _BONE, _MIST = "#6f8f2a", "#b5d936", "#7f9bb0", "#f4efdc", "#e6f4ff"
_CLAY, _FUR, _CHITIN, _TEAL, _PINK, _BELLY = (
    *("#c27a4a", "#7c8290", "#3c3548"),
    *("#149a96", "#ee6fc0", "#f3e2a0"),
)


class Drawing(NamedTuple):
    body: list[Shape]
    eyes: tuple[tuple[float, float], ...]  # their centres
    eye_size: float = 3.5
    eye_colour: str = SKIN


def _teeth(top: float, height: float, *lefts: float) -> list[Shape]:
    """With a height below 0, they point up."""
    return [polygon(WHITE, x, top, x + 2.5, top + height, x + 5, top) for x in lefts]


def _mirrored(*points: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    return points, tuple(n if at % 2 else 100 - n for at, n in enumerate(points))


DRAWINGS: dict[Look, Drawing] = {
    "orc": Drawing(
        [
            *(box(LEATHER, x, 66, x + 14, 90) for x in (35, 51)),
            *(rod(_OLIVE, 9, *arm) for arm in _mirrored(35, 45, 27, 52, 24, 62)),
            polygon(LEATHER, 34, 40, 66, 40, 67, 68, 33, 68),
            *(dome(IRON, x, 36, x + 18, 54) for x in (25, 57)),
            stroke(36, 62, 64, 62, colour=GOLD, width=3),
            rod(WOOD, 3, 22, 70, 18, 26),
            polygon(IRON, 19, 26, 5, 22, 3, 33, 7, 44, 20, 38),
            *(polygon(_OLIVE, *ear) for ear in _mirrored(38, 22, 28, 16, 38, 32)),
            box(_OLIVE, 36, 14, 64, 41, radius=6),
            stroke(42, 36, 58, 36),
            *_teeth(36, -7, 40, 55),
        ],
        ((44, 24), (56, 24)),
        3,
        RED,
    ),
    "goblin": Drawing(
        [
            *(box(_LIME, x, 76, x + 9, 90, radius=2) for x in (39, 52)),
            *(rod(_LIME, 5, *arm) for arm in _mirrored(39, 61, 31, 66, 28, 72)),
            polygon(RED, 40, 56, 60, 56, 64, 79, 50, 75, 36, 79),
            polygon(IRON, 70, 70, 73, 50, 76, 70),
            *(polygon(_LIME, *ear) for ear in _mirrored(38, 38, 16, 30, 38, 50)),
            oval(_LIME, 34, 30, 66, 59),
            stroke(42, 50, 50, 54, 58, 50),
            *_teeth(52, 5, 44, 51),
        ],
        ((43, 42), (57, 42)),
    ),
    "troll": Drawing(
        [
            *(box(_SLATE, x, 68, x + 16, 90, radius=4) for x in (31, 53)),
            *(rod(_SLATE, 12, *arm) for arm in _mirrored(30, 36, 19, 52, 17, 68)),
            oval(_SLATE, 24, 24, 76, 76),
            polygon(LEATHER, 28, 64, 72, 64, 64, 78, 50, 73, 36, 78),
            polygon(WOOD, 81, 76, 83, 34, 90, 26, 97, 34, 87, 76),
            box(_SLATE, 37, 8, 63, 36, radius=9),
            oval(_PINK, 46, 20, 54, 28),
            stroke(42, 32, 58, 32),
            *_teeth(32, -6, 40, 55),
        ],
        ((44, 17), (56, 17)),
        2.8,
    ),
    "skeleton": Drawing(
        [
            *(rod(_BONE, 4, *leg) for leg in _mirrored(44, 66, 42, 87, 36, 88)),
            *(rod(_BONE, 3.5, *arm) for arm in _mirrored(39, 44, 30, 53, 27, 63)),
            rod(_BONE, 3, 50, 38, 50, 66),
            *(rod(_BONE, 2.6, 50 - w, y, 50 + w, y) for w, y in ((11, 45), (10, 51), (8, 57))),
            box(_BONE, 41, 63, 59, 69, radius=3),
            polygon(IRON, 71, 60, 71, 32, 74, 26, 77, 32, 77, 60),
            box(_BONE, 43, 30, 57, 40, radius=2),
            oval(_BONE, 37, 12, 63, 35),
            *(stroke(x, 35, x, 39) for x in (47, 50, 53)),
        ],
        ((44, 24), (56, 24)),
        3.8,
        INK,
    ),
    "ghost": Drawing(
        [
            *(rod(_MIST, 8, *arm) for arm in _mirrored(33, 50, 21, 44, 17, 35)),
            dome(_MIST, 30, 12, 70, 60),
            polygon(_MIST, 30, 36, 70, 36, 74, 86, 62, 77, 54, 87, 45, 77, 37, 87, 26, 80),
            stroke(32, 36, 68, 36, colour=_MIST, width=2.6),
            oval(INK, 46, 42, 54, 54),
        ],
        ((42, 31), (58, 31)),
        4,
        INK,
    ),
    "golem": Drawing(
        [
            *(box(_CLAY, x, 66, x + 17, 90) for x in (31, 52)),
            *(box(_CLAY, x, 32, x + 15, 72, radius=3) for x in (12, 73)),
            box(_CLAY, 27, 30, 73, 68, radius=3),
            *(stroke(28, y, 72, y) for y in (43, 56)),
            *(stroke(x, y, x, y + 12) for x, y in ((50, 31), (39, 43), (61, 43), (50, 56))),
            box(_CLAY, 38, 11, 62, 31, radius=2),
        ],
        ((45, 20), (55, 20)),
        3,
        CYAN,
    ),
    "wolf": Drawing(
        [
            polygon(_FUR, 22, 54, 4, 40, 6, 56, 20, 66),
            *(box(_FUR, x, 66, x + 8, 90, radius=3) for x in (19, 30, 54, 65)),
            box(_FUR, 16, 50, 74, 74, radius=11),
            *(polygon(_FUR, x, 40, x + 4, 22, x + 12, 38) for x in (60, 72)),
            polygon(_FUR, 58, 38, 82, 35, 98, 48, 96, 55, 80, 62, 60, 60),
            stroke(96, 53, 78, 54),
            *_teeth(54, 5, 81, 88),
            oval(INK, 93, 45, 99, 51),
        ],
        ((77, 44),),
        3,
    ),
    "spider": Drawing(
        [
            *(
                rod(_CHITIN, 3.4, *leg)
                for x, y, foot in ((26, 36, 4), (20, 50, 12), (26, 62, 22), (34, 70, 33))
                for leg in _mirrored(44, 66, x - 8, y, foot, 88)
            ),
            oval(_CHITIN, 30, 30, 70, 68),
            polygon(RED, 44, 37, 56, 37, 44, 52, 56, 52),
            oval(_CHITIN, 36, 56, 64, 80),
            *_teeth(77, 8, 43, 52),
        ],
        ((45, 67), (55, 67)),
        3.4,
        RED,
    ),
    "serpent": Drawing(
        [
            rod(_TEAL, 6, 18, 82, 7, 74, 8, 62),
            box(_TEAL, 14, 73, 82, 90, radius=8),
            box(_TEAL, 22, 60, 74, 76, radius=8),
            rod(_TEAL, 14, 52, 64, 40, 48, 42, 32, 54, 24),
            stroke(53, 60, 45, 48, 47, 36, colour=_BELLY, width=4),
            stroke(80, 30, 92, 32, 96, 28, colour=RED, width=1.8),
            *(polygon(GOLD, x, 16, x + 2, 4, x + 9, 14) for x in (48, 57)),
            oval(_TEAL, 45, 12, 84, 37),
            stroke(82, 29, 64, 30),
            *_teeth(30, 8, 72),
        ],
        ((66, 21),),
    ),
    "slime": Drawing(
        [
            dome(_PINK, 18, 36, 82, 136),
            box(_PINK, 10, 80, 90, 90, radius=5),
            stroke(21, 80, 79, 80, colour=_PINK, width=2.6),
            oval(WHITE, 31, 47, 38, 54),
            stroke(41, 73, 50, 77, 59, 73, width=1.8),
        ],
        ((42, 62), (58, 62)),
        5,
        WHITE,
    ),
    "dragon": Drawing(
        [
            polygon(PURPLE, 24, 62, 6, 52, 3, 34, 12, 46, 28, 50),
            *(polygon(GOLD, x, 48, x + 6, 32, x + 13, 47) for x in (26, 38, 50)),
            *(box(PURPLE, x, 68, x + 13, 90, radius=4) for x in (24, 56)),
            oval(PURPLE, 16, 42, 80, 82),
            oval(_BELLY, 34, 64, 68, 80),
            *(polygon(GOLD, x, 26, x + 1, 10, x + 9, 23) for x in (63, 78)),
            box(PURPLE, 58, 21, 97, 56, radius=10),
            box(INK, 68, 42, 96, 51, radius=3),
            *(polygon(WHITE, x, 42, x + 3, 50, x + 6, 42) for x in (70, 79, 88)),
        ],
        ((72, 32), (87, 32)),
        5,
    ),
}
