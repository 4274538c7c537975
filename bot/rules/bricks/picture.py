"""A small picture of a figure as it stands, lies or has fallen apart."""

import io
from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.rules.bricks import shapes as s
from bot.rules.bricks.figure import Figure, State, Type
from bot.rules.bricks.gear import HELD, Kind, Piece
from bot.rules.bricks.monster_shapes import DRAWINGS, Drawing
from bot.rules.bricks.monsters import look_of
from bot.rules.bricks.shapes import Shape, box, oval, polygon, rod, stroke

SIZE = 240
_SCALE = 6  # drawn large and shrunk, since Pillow's shapes have jagged edges
_CANVAS = (100 * _SCALE, 100 * _SCALE)
_OUTLINE = 1.0
_CLOTHES = {
    Type.FIGHTER: (s.RED, "#4a5568"),
    Type.WIZARD: (s.BLUE, s.BLUE),
    Type.ROGUE: ("#3d4a45", s.LEATHER),
    Type.TOWNIE: ("#f08a30", s.GREEN),
}
_SKIES = {State.STANDING: "#bfe3fa", State.KNOCKED_OUT: "#fbdcae", State.BROKEN: "#f5bdb8"}
_HANDS = ((25, 62), (75, 62))


def png(figure: Figure, name: str) -> bytes:
    scene = Image.new("RGBA", _CANVAS, _SKIES[figure.state])
    studs = [box("#4cb05c", x, 87, x + 8, 93) for x in range(3, 100, 14)]
    _draw(scene, [*studs, box("#4cb05c", -5, 90, 105, 105)])
    _pose(scene, figure, name)
    file = io.BytesIO()
    scene.convert("RGB").resize((SIZE, SIZE), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()


def sprite(figure: Figure, name: str, size: int) -> Image.Image:
    """The figure alone, on a clear ground."""
    layer = Image.new("RGBA", (2 * size, 2 * size))
    _pose(layer, figure, name)
    return layer.reduce(2)


def _pose(scene: Image.Image, figure: Figure, name: str) -> None:
    poses = {State.STANDING: _standing, State.KNOCKED_OUT: _lying, State.BROKEN: _scattered}
    if figure.monster:
        _monster(scene, DRAWINGS[look_of(figure.monster, name)], figure.state)
    else:
        poses[figure.state](scene, figure)


def _monster(scene: Image.Image, drawing: Drawing, state: State) -> None:
    body, eyes, size, colour = drawing
    if state is State.STANDING:
        whites = [oval(colour, x - size, y - size, x + size, y + size) for x, y in eyes]
        _draw(scene, [*body, *whites, *(stroke(x, y - 1, x, y + 1, width=2) for x, y in eyes)])
        return
    crosses = [stroke(x - 3, y - d, x + 3, y + d, width=2) for x, y in eyes for d in (3, -3)]
    _toss(scene, [*body, *crosses], (50, 50), 180, (50, 50))


def _body(figure: Figure) -> list[Shape]:
    cape = s.CAPE if figure.has(Kind.CAPE) else []
    return [*cape, *_legs(figure), *_torso(figure), *_head(figure)]


def _standing(scene: Image.Image, figure: Figure) -> None:
    steed = next((p.name.lower().rpartition(" ")[2] for p in figure.pieces({Kind.HORSE})), None)
    behind = [] if steed is None else s.STEEDS.get(steed, s.HORSE)
    _draw(scene, [*behind, *_body(figure), *s.STEED_FRONTS.get(steed or "", ())])
    # A shield goes in the second hand, and covers it.
    held = sorted(figure.pieces(HELD), key=lambda piece: piece.kind is Kind.SHIELD)
    for piece, (x, y), side in zip(held, _HANDS, (-1, 1), strict=False):
        grip = [] if piece.kind is Kind.SHIELD else [oval(s.SKIN, -4, -4, 4, 4)]
        _draw(scene, _moved([*_look(piece), *grip], x, y, side))
    supplies = [shapes for kind, shapes in s.BESIDE.items() if figure.has(kind)]
    for shapes, x in zip(supplies, (91, 80, 9), strict=False):
        _draw(scene, _moved(shapes, x, 94))


def _lying(scene: Image.Image, figure: Figure) -> None:
    _toss(scene, _body(figure), (50, 48), 78, (50, 66))
    star = polygon(s.SKIN, 0, -7, 2, -2, 7, 0, 2, 2, 0, 7, -2, 2, -7, 0, -2, -2)
    for x, y in ((12, 33), (26, 22), (41, 28)):
        _draw(scene, _moved([star], x, y))
    for piece in figure.pieces(HELD)[:1]:
        _toss(scene, _moved(_look(piece), 50, 70), (50, 50), -88, (60, 91))


def _scattered(scene: Image.Image, figure: Figure) -> None:
    _toss(scene, _legs(figure), (50, 77), 150, (76, 27))
    _toss(scene, _torso(figure), (50, 54), -22, (63, 72))
    _toss(scene, _head(figure), (50, 28), 28, (23, 38))
    for piece in figure.pieces(HELD)[:1]:
        _toss(scene, _moved(_look(piece), 50, 70), (50, 50), 48, (31, 78))


def _look(piece: Piece) -> list[Shape]:
    own = (shapes for word, shapes in s.TOOLS.items() if word in piece.name.lower())
    return next(own, s.IN_HAND[Kind.TOOL]) if piece.kind is Kind.TOOL else s.IN_HAND[piece.kind]


def _legs(figure: Figure) -> list[Shape]:
    colour = _CLOTHES[figure.type][1]
    legs = [box(colour, x, 69, x + 13.5, 90) for x in (36, 50.5)]
    toes = [stroke(x + 1, 84, x + 12.5, 84, width=0.8) for x in (36, 50.5)]
    return [*legs, *toes, box(colour, 36, 65, 64, 70.5)]


def _torso(figure: Figure) -> list[Shape]:
    colour = _CLOTHES[figure.type][0]
    shapes = [
        rod(colour, 7, 38, 46, 31, 52, 27, 58),
        rod(colour, 7, 62, 46, 69, 52, 73, 58),
        *(oval(s.SKIN, x - 4, y - 4, x + 4, y + 4) for x, y in _HANDS),
        box(s.SKIN, 45, 37, 55, 43),
        polygon(colour, 39, 42, 61, 42, 64.5, 66, 35.5, 66),
    ]
    for armour in figure.pieces({Kind.ARMOUR}):
        plate = (41, 44, 50, 47, 59, 44, 60, 58, 50, 64, 40, 58)
        crack = stroke(53, 46, 47, 52, 54, 55, 48, 62, width=1.6)
        shine = stroke(50, 49, 50, 61, colour=s.IRON)
        return [
            *shapes,
            polygon(s.IRON if armour.hits else s.STEEL, *plate),
            crack if armour.hits else shine,
        ]
    belt = stroke(38, 61, 62, 61, colour=s.LEATHER, width=2.6)
    return [*shapes, stroke(45, 43, 50, 50, 55, 43), belt, box(s.GOLD, 47.5, 58.5, 52.5, 63.5)]


def _head(figure: Figure) -> list[Shape]:
    shapes = [box(s.SKIN, 45, 14.5, 55, 21), box(s.SKIN, 39, 19, 61, 40, radius=5), *_face(figure)]
    for piece in figure.pieces(s.ON_HEAD):
        whole = piece.kind is Kind.TWO_PART_HELMET and not piece.hits
        headgear = s.ON_HEAD[piece.kind]
        shapes += [*s.PLUME, *headgear, *s.VISOR] if whole else headgear
    return shapes + s.BEARD if figure.has(Kind.BEARD) else shapes


def _face(figure: Figure) -> list[Shape]:
    if figure.state is not State.STANDING:
        crosses = [stroke(x - 2, 29 - d, x + 2, 29 + d) for x in (45, 55) for d in (2, -2)]
        return [*crosses, stroke(46, 36, 48, 35, 52, 36.5, 54, 35.5)]
    eyes = [oval(s.INK, x - 1.6, 27, x + 1.6, 30.6) for x in (45.5, 54.5)]
    if figure.damaged or figure.grazes:
        return [*eyes, stroke(46, 36, 48.5, 34.6, 51.5, 34.6, 54, 36)]
    if figure.type is Type.ROGUE:
        return [*eyes, stroke(46, 35, 51, 35.4, 54, 34.4, 56, 32.6)]
    return [*eyes, stroke(45, 33.5, 47.5, 35.6, 52.5, 35.6, 55, 33.5)]


def _moved(shapes: Iterable[Shape], x: float, y: float, side: int = 1) -> list[Shape]:
    """Shapes drawn around (0, 0), put at (x, y). A `side` of −1 mirrors them."""
    return [
        shape._replace(
            points=tuple(y + n if at % 2 else x + n * side for at, n in enumerate(shape.points))
        )
        for shape in shapes
    ]


def _toss(
    scene: Image.Image,
    shapes: list[Shape],
    centre: tuple[int, int],
    degrees: int,
    to: tuple[int, int],
) -> None:
    """Draw shapes turned about their centre, with that centre somewhere else."""
    layer, scale = Image.new("RGBA", scene.size), scene.width / 100
    _draw(layer, shapes)
    pivot = (centre[0] * scale, centre[1] * scale)
    shift = (round((to[0] - centre[0]) * scale), round((to[1] - centre[1]) * scale))
    scene.alpha_composite(layer.rotate(degrees, center=pivot, translate=shift))


def _draw(image: Image.Image, shapes: Iterable[Shape]) -> None:
    scale = image.width / 100
    pen, edge = ImageDraw.Draw(image), round(_OUTLINE * scale)
    for shape in shapes:
        xs, ys = ([n * scale for n in shape.points[start::2]] for start in (0, 1))
        points, bounds = list(zip(xs, ys, strict=True)), (min(xs), min(ys), max(xs), max(ys))
        size = round(shape.size * scale)
        match shape.form:
            case "polygon":
                pen.polygon(points, shape.colour)
                _line(pen, [*points, points[0]], s.INK, edge)
            case "box":
                pen.rounded_rectangle(bounds, size, shape.colour, s.INK, edge)
            case "oval":
                pen.ellipse(bounds, shape.colour, s.INK, edge)
            case "dome":
                pen.chord(bounds, 180, 360, shape.colour, s.INK, edge)
            case "line":
                if shape.outlined:
                    _line(pen, points, s.INK, size + 2 * edge)
                _line(pen, points, shape.colour, size)


def _line(
    pen: ImageDraw.ImageDraw, points: list[tuple[float, float]], colour: str, width: int
) -> None:
    pen.line(points, colour, width)
    for point in points:
        pen.circle(point, width / 2 - 0.5, colour)
