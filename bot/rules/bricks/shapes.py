"""How each piece of gear looks, as shapes on a 100 × 100 grid with y running down."""

from typing import Literal, NamedTuple

from bot.rules.bricks.gear import Kind

INK, SKIN, WHITE = "#1f2430", "#ffd21f", "#ffffff"
STEEL, IRON, GOLD, WOOD = "#e3e9f0", "#97a3b3", "#f2a81d", "#99602b"
RED, BLUE, GREEN, PURPLE = "#d8342c", "#2a63d4", "#25834a", "#7040b8"
STRAW, LEATHER, CYAN = "#e2bc6d", "#6b4423", "#4fe0ec"


class Shape(NamedTuple):
    form: Literal["polygon", "box", "oval", "dome", "line"]
    colour: str
    points: tuple[float, ...]  # x, y, x, y, …; for a box, oval or dome, two opposite corners
    size: float = 0  # a line's width, or the radius of a box's corners
    outlined: bool = True


def polygon(colour: str, *points: float) -> Shape:
    return Shape("polygon", colour, points)


def box(colour: str, *corners: float, radius: float = 1) -> Shape:
    return Shape("box", colour, corners, radius)


def oval(colour: str, *corners: float) -> Shape:
    return Shape("oval", colour, corners)


def dome(colour: str, *corners: float) -> Shape:
    """The upper half of an oval."""
    return Shape("dome", colour, corners)


def rod(colour: str, width: float, *points: float) -> Shape:
    return Shape("line", colour, points, width)


def stroke(*points: float, colour: str = INK, width: float = 1.2) -> Shape:
    """A printed line, with no outline."""
    return Shape("line", colour, points, width, outlined=False)


def _blade(length: float, width: float, guard: float) -> list[Shape]:
    tip = -length
    return [
        rod(LEATHER, 2.4, 0, -5, 0, 7),
        polygon(STEEL, -width, -6, -width, tip + 6, 0, tip, width, tip + 6, width, -6),
        rod(GOLD, 2.4, -guard, -6, guard, -6),
    ]


def _haft(top: float, bottom: float = 9) -> Shape:
    return rod(WOOD, 2.6, 0, top, 0, bottom)


def _axe_head(side: int, top: float) -> Shape:
    edge = [(1, 5), (9, 0), (12, 8), (9, 17), (1, 12)]
    return polygon(STEEL, *(n for x, y in edge for n in (x * side, top + y)))


# Around the hand at (0, 0), with x running away from the body.
IN_HAND = {
    Kind.SWORD: _blade(36, 2.8, 5.5),
    Kind.BIG_SWORD: _blade(54, 4.4, 8),
    Kind.DAGGER: _blade(21, 2.4, 4),
    Kind.RAPIER: [*_blade(46, 1.4, 3), dome(GOLD, -5, -10, 5, 1)],
    Kind.AXE: [_haft(-30), _axe_head(1, -33)],
    Kind.BIG_AXE: [_haft(-48, 16), _axe_head(1, -50), _axe_head(-1, -50)],
    Kind.MACE: [
        _haft(-20),
        polygon(STEEL, 0, -35, 3, -28, 10, -25, 3, -22, 0, -15, -3, -22, -10, -25, -3, -28),
        oval(IRON, -6, -31, 6, -19),
    ],
    Kind.SPEAR: [_haft(-40, 26), polygon(STEEL, 0, -55, 4.5, -42, 0, -37, -4.5, -42)],
    Kind.LANCE: [
        polygon(RED, 0, -53, 15, -47, 0, -41),
        _haft(-5, 20),
        polygon(WHITE, 0, -59, 2.5, -14, 6, -5, -6, -5, -2.5, -14),
    ],
    Kind.STAFF: [_haft(-36, 26), oval(CYAN, -5.5, -45, 5.5, -34)],
    Kind.WAND: [
        rod(LEATHER, 1.8, 0, -18, 0, 6),
        polygon(GOLD, 0, -30, 2, -24, 8, -22, 2, -20, 0, -14, -2, -20, -8, -22, -2, -24),
    ],
    Kind.BOW: [
        stroke(-7, -26, -7, 24, width=0.8),
        rod(WOOD, 2.6, -7, -26, -1, -19, 2, -9, 2.5, 0, 2, 8, -1, 17, -7, 24),
    ],
    Kind.CROSSBOW: [
        stroke(-11, -15, 0, -8, 11, -15, width=0.8),
        rod(WOOD, 3.6, 0, -25, 0, 8),
        rod(IRON, 2.2, -11, -15, -6, -20, 0, -22, 6, -20, 11, -15),
    ],
    Kind.TOOL: [_haft(-22), box(IRON, -8, -29, 8, -20)],
    Kind.SHIELD: [
        polygon(BLUE, -12, -15, 12, -15, 12, 2, 7, 11, 0, 16, -7, 11, -12, 2),
        stroke(0, -12, 0, 11, colour=SKIN, width=3.4),
        stroke(-9, -4, 9, -4, colour=SKIN, width=3.4),
    ],
}
# Tools that have a look of their own, by a word in their name.
TOOLS = {
    "fork": [
        _haft(-28, 26),
        rod(IRON, 1.8, -6, -42, -6, -30, 6, -30, 6, -42),
        rod(IRON, 1.8, 0, -43, 0, -30),
    ],
    "shovel": [_haft(-26, 20), polygon(IRON, -6, -25, -6, -37, 0, -43, 6, -37, 6, -25)],
    "broom": [_haft(-26, 24), polygon(STRAW, -3, -25, -8, -42, 8, -42, 3, -25)],
    "pan": [rod(LEATHER, 2.4, 0, -14, 0, 7), oval(IRON, -9, -31, 9, -13)],
}

_HOOD = (
    36,
    42,
    36,
    22,
    41,
    13,
    50,
    9,
    59,
    13,
    64,
    22,
    64,
    42,
    59,
    38,
    59,
    23,
    50,
    19,
    41,
    23,
    41,
    38,
)
_HELMET = [
    dome(IRON, 37, 11, 63, 37),
    box(IRON, 37, 23, 41, 38),
    box(IRON, 59, 23, 63, 38),
]
# Over the head, which fills (39, 19) to (61, 40).
ON_HEAD = {
    Kind.HAT: [
        dome(STRAW, 39, 10, 61, 34),
        rod(RED, 1.6, 40, 19, 60, 19),
        box(STRAW, 31, 20, 69, 24),
    ],
    Kind.WIZARDS_HAT: [
        polygon(PURPLE, 39, 21, 48, 5, 60, 2, 55, 8, 61, 21),
        box(PURPLE, 32, 20, 68, 24),
        oval(SKIN, 48, 12, 53, 17),
    ],
    Kind.HOOD: [polygon(GREEN, *_HOOD)],
    Kind.COWL: [polygon(LEATHER, *_HOOD)],
    Kind.CAP: [dome(BLUE, 38, 12, 62, 36), box(BLUE, 38, 21, 69, 24.5)],
    Kind.BANDANNA: [polygon(RED, 60, 22, 70, 19, 67, 24, 70, 30), dome(RED, 38, 14, 62, 35)],
    Kind.HELMET: _HELMET,
    Kind.TWO_PART_HELMET: _HELMET,
}
PLUME = [polygon(RED, 48, 13, 47, 6, 53, 2, 63, 3, 69, 11, 61, 8, 54, 9, 53, 13)]
VISOR = [
    box(STEEL, 36, 18, 64, 25, radius=2),
    *(stroke(x, 20, x, 23) for x in (44, 48, 52, 56)),
]
BEARD = [
    polygon(WHITE, 39, 32, 45, 34, 50, 32.5, 55, 34, 61, 32, 60, 43, 50, 57, 40, 43),
    stroke(47.5, 37, 50, 38, 52.5, 37),
]
CAPE = [polygon(RED, 40, 41, 60, 41, 76, 85, 24, 85)]
HORSE = [
    rod(LEATHER, 4, 12, 60, 7, 66, 6, 78),
    *(box(WHITE, x, 70, x + 7, 90) for x in (13, 22, 68, 77)),
    box(WHITE, 11, 55, 85, 76, radius=8),
    rod(LEATHER, 4, 82, 30, 76, 37, 70, 53),
    polygon(WHITE, 70, 57, 79, 35, 82, 26, 86, 32, 98, 44, 96, 50, 87, 47, 85, 66),
    stroke(87, 38, 87, 38.4, width=2),
]
_SCALES, _WING = "#3fae4e", "#8ad06a"
# Steeds that have a look of their own, by the last word of their name.
STEEDS = {
    "dragon": [
        polygon(_WING, 34, 58, 14, 22, 12, 40, 2, 38, 8, 52, 18, 60),
        polygon(_SCALES, 16, 60, 2, 68, 1, 84, 8, 73, 18, 74),
        *(box(_SCALES, x, 70, x + 9, 90, radius=3) for x in (18, 70)),
        box(_SCALES, 12, 55, 85, 78, radius=10),
        polygon(GOLD, 80, 30, 76, 17, 86, 27),
        polygon(_SCALES, 70, 57, 77, 33, 84, 25, 99, 33, 99, 39, 88, 40, 97, 46, 86, 48, 85, 66),
        stroke(86, 32, 86, 32.4, width=2.4),
    ],
    "chariot": [
        *(box(WHITE, x, 70, x + 5, 90) for x in (68, 85)),
        box(WHITE, 64, 58, 92, 75, radius=6),
        polygon(WHITE, 82, 60, 87, 42, 90, 36, 92, 41, 99, 50, 97, 55, 93, 53, 92, 66),
    ],
}
# The parts of a steed that cover its rider.
STEED_FRONTS = {
    "chariot": [
        polygon(RED, 22, 82, 28, 70, 56, 68, 64, 58, 69, 60, 66, 82),
        stroke(30, 74, 62, 72, colour=GOLD, width=2),
        oval(WOOD, 31, 70, 55, 94),
        stroke(43, 71, 43, 93),
        stroke(32, 82, 54, 82),
        oval(GOLD, 40, 79, 46, 85),
    ],
}
# On the ground, around (0, 0).
BESIDE = {
    Kind.GEM: [polygon(CYAN, -5, -4, -2.5, -8, 2.5, -8, 5, -4, 0, 2)],
    Kind.POTION: [box(WHITE, -1.8, -11, 1.8, -5), oval("#f055b0", -4.5, -7, 4.5, 2)],
    Kind.SCROLL: [box("#fff2cc", -3, -10, 3, 2), stroke(-2, -4, 2, -4, colour=RED, width=1.6)],
}
