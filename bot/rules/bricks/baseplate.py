"""A picture of the board, with every figure on it, that can be read at a phone's width."""

import io
from collections.abc import Sequence
from math import dist, isqrt
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.rules.board import Board, Spot
from bot.rules.bricks import labels, picture
from bot.rules.bricks import shapes as s
from bot.rules.bricks.figure import Figure, State
from bot.rules.bricks.gear import PROTECTION
from bot.rules.combat import Standee

_SPAN = 672  # pixels along the longer side
_MARGIN = 56  # for the numbers, and for the heads of those at the edge
_TYPE = 28  # about 11 pixels on a phone
_LABEL = _TYPE + 4  # its height
_SMALLEST_FIGURE, _USUAL_FIGURE, _LARGEST_FIGURE = 48, 88, 160
_CROWDING = 2  # figures shrink to cover at most half of the board, which leaves room for labels
_TABLE, _PLATE, _STUD, _GRID = "#23272f", "#4aa85a", "#62c072", "#3b8c49"
_WALL, _WALL_STUD = "#8a8f99", "#b9bec7"
_PARTY, _FOES, _FALLEN, _UP = "#1f5fe0", "#d32f2f", "#555b66", "#ffe14d"

_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class Layout(NamedTuple):
    """Where everything goes, with the figures in the order in which they are drawn."""

    pip: int  # pixels
    size: labels.Point
    standees: list[Standee]
    sprites: list[Image.Image]
    figures: list[labels.Box]
    boxes: list[labels.Box]  # of their labels


def laid_out(board: Board, standees: Sequence[Standee]) -> Layout:
    pip = _SPAN // max(board.width, board.height)
    size = (board.width * pip + 2 * _MARGIN, board.height * pip + 2 * _MARGIN)
    roomy = isqrt(board.width * board.height * pip * pip // (_CROWDING * len(standees) or 1))
    height = max(
        min(7 * pip // 2, _LARGEST_FIGURE, roomy), min(_USUAL_FIGURE, roomy), _SMALLEST_FIGURE
    )
    # The fallen lie under everyone else, and those in front cover those behind.
    ordered = sorted(standees, key=lambda each: (_stands(each), each.spot[1]))
    sprites, figures = [], []
    for each in ordered:
        sprite, (x, y) = picture.sprite(_as_shown(each), each.name, height), _centre(each.spot, pip)
        drawn = labels.Box(*sprite.getbbox() or (0, 0, height, height))
        sprites.append(sprite.crop(drawn))
        figures.append(drawn.moved(x - height // 2, y - height * 17 // 20))
    font = _font()
    widths = [
        max(round(font.getlength(each.tag)) + (10 if each.is_foe else 18), _LABEL)
        for each in ordered
    ]
    boxes = labels.placed(figures[::-1], widths[::-1], _LABEL, size)[::-1]
    return Layout(pip, size, ordered, sprites, figures, boxes)


def _font() -> _Font:
    return ImageFont.load_default(_TYPE)


def png(board: Board, standees: Sequence[Standee]) -> bytes:
    pip, size, ordered, sprites, figures, boxes = laid_out(board, standees)
    image, font = Image.new("RGB", size, _TABLE), _font()
    _lay_plate(image, board, pip)
    pen = ImageDraw.Draw(image)
    _number_edges(pen, board, pip, font)
    for each in ordered:
        x, y = foot = _centre(each.spot, pip)
        if each.came_from and _stands(each):
            _trail(pen, _centre(each.came_from, pip), foot, _colour(each))
        pen.ellipse((x - 22, y - 10, x + 22, y + 10), _colour(each), s.INK, 2)
    for sprite, figure in zip(sprites, figures, strict=True):
        image.paste(sprite, (figure.left, figure.top), sprite)
    for figure, box in zip(figures, boxes, strict=True):
        if not box.is_under(figure):
            _pointer(pen, box.centre, figure)
    for each, box in zip(ordered, boxes, strict=True):
        _label(pen, each, box, font)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def _pointer(pen: ImageDraw.ImageDraw, start: labels.Point, figure: labels.Box) -> None:
    """It stops short of the figure's middle, to leave the face clear."""
    short = min(figure.right - figure.left, figure.bottom - figure.top) * 0.35
    share = max(1 - short / (dist(start, figure.centre) or 1), 0)
    end = tuple(a + (b - a) * share for a, b in zip(start, figure.centre, strict=True))
    pen.line((start, end), s.INK, 5)
    pen.line((start, end), s.WHITE, 3)
    pen.circle(end, 5, s.WHITE, s.INK)


def _trail(pen: ImageDraw.ImageDraw, start: labels.Point, end: labels.Point, colour: str) -> None:
    """Dots, from a ring where the move began."""
    steps = max(round(dist(start, end) / 18), 1)
    for step in range(1, steps):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        pen.circle((x, y), 5, colour, s.WHITE)
    pen.circle(start, 10, None, colour, 5)


def _centre(spot: Spot, pip: int) -> tuple[int, int]:
    return _MARGIN + spot[0] * pip - pip // 2, _MARGIN + spot[1] * pip - pip // 2


def _tile(pip: int, colour: str, stud: str) -> Image.Image:
    large = 4 * pip  # drawn large and shrunk, for a smooth edge
    tile = Image.new("RGB", (large, large), colour)
    ImageDraw.Draw(tile).circle((large / 2, large / 2), large * 0.28, stud)
    return tile.reduce(4)


def _lay_plate(image: Image.Image, board: Board, pip: int) -> None:
    plate, wall = _tile(pip, _PLATE, _STUD), _tile(pip, _WALL, _WALL_STUD)
    walled = board.ground().walled
    for y in range(board.height):
        for x in range(board.width):
            tile = wall if (x + 1, y + 1) in walled else plate
            image.paste(tile, (_MARGIN + x * pip, _MARGIN + y * pip))


def _number_edges(pen: ImageDraw.ImageDraw, board: Board, pip: int, font: _Font) -> None:
    right, bottom = _MARGIN + board.width * pip, _MARGIN + board.height * pip
    for number in range(4, max(board.width, board.height) + 1, 4):
        at, _ = _centre((number, number), pip)
        if number <= board.width:
            pen.line((at, _MARGIN, at, bottom), _GRID)
            pen.text((at, bottom + _MARGIN * 2 // 3), str(number), s.WHITE, font, anchor="mm")
        if number <= board.height:
            pen.line((_MARGIN, at, right, at), _GRID)
            pen.text((_MARGIN // 2 - 4, at), str(number), s.WHITE, font, anchor="mm")


def _figure(standee: Standee) -> Figure:
    assert isinstance(standee.sheet, Figure)
    return standee.sheet


def _stands(standee: Standee) -> bool:
    return _figure(standee).state is State.STANDING


def _as_shown(standee: Standee) -> Figure:
    figure = _figure(standee)
    if not standee.veiled:
        return figure
    bare = [piece for piece in figure.gear if piece.kind not in PROTECTION]
    return figure.replace(gear=bare, grazes=figure.grazes or int(figure.damaged))


def _colour(standee: Standee) -> str:
    return (_FOES if standee.is_foe else _PARTY) if _stands(standee) else _FALLEN


def _label(pen: ImageDraw.ImageDraw, standee: Standee, box: labels.Box, font: _Font) -> None:
    """The party's are round and the foes' square, so that colour is not the only sign."""
    radius = 2 if standee.is_foe else _LABEL // 2
    edge, width = (_UP, 4) if standee.is_up else (s.INK, 2)
    pen.rounded_rectangle(box, radius, _colour(standee), edge, width)
    pen.text(box.centre, standee.tag, s.WHITE, font, anchor="mm", stroke_width=0.6)
