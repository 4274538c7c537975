"""A picture of the board, with every figure on it, that can be read at a phone's width."""

import io
from collections.abc import Sequence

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
_SMALLEST_FIGURE, _LARGEST_FIGURE = 88, 160
_TABLE, _PLATE, _STUD, _GRID = "#23272f", "#4aa85a", "#62c072", "#3b8c49"
_WALL, _WALL_STUD = "#8a8f99", "#b9bec7"
_PARTY, _FOES, _FALLEN, _UP = "#1f5fe0", "#d32f2f", "#555b66", "#ffe14d"

_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def png(board: Board, standees: Sequence[Standee]) -> bytes:
    pip = _SPAN // max(board.width, board.height)
    size = (board.width * pip + 2 * _MARGIN, board.height * pip + 2 * _MARGIN)
    image, font = Image.new("RGB", size, _TABLE), ImageFont.load_default(_TYPE)
    _lay_plate(image, board, pip)
    pen = ImageDraw.Draw(image)
    _number_edges(pen, board, pip, font)
    height = min(max(9 * pip // 2, _SMALLEST_FIGURE), _LARGEST_FIGURE)
    # The fallen lie under everyone else, and those in front cover those behind.
    ordered = sorted(standees, key=lambda each: (_stands(each), each.spot[1]))
    for each in ordered:
        x, y = _centre(each.spot, pip)
        wide, deep = height // 4, height // 9
        pen.ellipse((x - wide, y - deep, x + wide, y + deep), _colour(each), s.INK, 2)
        sprite = picture.sprite(_as_shown(each), height)
        image.paste(sprite, (x - height // 2, y - height * 17 // 20), sprite)
    _label_all(pen, ordered[::-1], pip, size, font)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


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


def _label_all(
    pen: ImageDraw.ImageDraw, standees: Sequence[Standee], pip: int, size: labels.Point, font: _Font
) -> None:
    feet = [_centre(each.spot, pip) for each in standees]
    widths = [max(round(pen.textlength(each.tag, font)) + 10, _LABEL) for each in standees]
    boxes = labels.placed(feet, widths, _LABEL, size)
    for foot, box in zip(feet, boxes, strict=True):
        pen.line((foot, box.centre), s.WHITE, 3)
    for each, box in zip(standees, boxes, strict=True):
        # The party's are round and the foes' square, so that colour is not the only sign.
        radius = 2 if each.is_foe else _LABEL // 2
        edge, width = (_UP, 4) if each.is_up else (s.INK, 2)
        pen.rounded_rectangle(box, radius, _colour(each), edge, width)
        pen.text(box.centre, each.tag, s.WHITE, font, anchor="mm", stroke_width=0.6)
