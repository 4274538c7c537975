"""A picture of places and routes, laid out from top to bottom to suit a phone."""

import io
import textwrap
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from PIL import Image, ImageDraw, ImageFont

from bot.common.display import counted
from bot.rules.prep.maps import Link, Spot, labels_of, rows_of

_WIDTH, _ROW, _MARGIN = 800, 190, 80
_SCALE = 2  # drawn large and shrunk, for smooth lines
_NAME, _DAYS = 28, 24  # type sizes, about 11 pixels on a phone
_GROUND, _LINE, _TEXT = "#1b2030", "#66708c", "#f2f4fa"
_HERE, _VISITED = "#ffd54a", "#33508f"

_Point = tuple[float, float]
_Box = tuple[float, float, float, float]
_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def png(spots: Sequence[Spot], links: Sequence[Link]) -> bytes:
    rows = rows_of(spots, links)
    height = _ROW * (len(rows) - 1) + 2 * _MARGIN
    image = Image.new("RGB", (_WIDTH * _SCALE, height * _SCALE), _GROUND)
    pen = ImageDraw.Draw(image)
    names, days = (ImageFont.load_default(size * _SCALE) for size in (_NAME, _DAYS))
    centres: dict[str, _Point] = {}
    labels, short = {}, labels_of(spots)
    for level, row in enumerate(rows):
        for place, spot in enumerate(row):
            x, y = _WIDTH * (place + 0.5) / len(row), _MARGIN + _ROW * level
            centres[spot.name] = x * _SCALE, y * _SCALE
            width = min(20, 42 // len(row))
            labels[spot.name] = textwrap.fill(
                short[spot.name], width, max_lines=3, placeholder="..."
            )
    boxes = {name: _box(pen, centres[name], labels[name], names, 14) for name in centres}
    here = next((spot.name for spot in spots if spot.is_here), None)
    paths = [(link, _path(link, centres, boxes)) for link in links]
    for link, path in paths:
        pen.line(path, _HERE if here in link.ends else _LINE, 4 * _SCALE, joint="curve")
    taken = list(boxes.values())
    for link, path in (each for each in paths if each[0].days):
        crossing = [(x, y, x, y) for other, points in paths if other != link for x, y in points]
        text = counted(link.days, "day")
        choices = [
            _box(pen, path[step], text, days, 5) for step in (10, 8, 12, 7, 13, 6, 14, 5, 15)
        ]
        taken.append(
            box := min(choices, key=lambda b: sum(_overlap(b, t) for t in taken * 3 + crossing))
        )
        pen.rounded_rectangle(box, 8 * _SCALE, _GROUND)
        pen.text((fmean(box[::2]), fmean(box[1::2])), text, _TEXT, days, "mm")
    for spot in spots:
        fill = _HERE if spot.is_here else _VISITED if spot.is_visited else _GROUND
        edge, ink = (_HERE, _GROUND) if spot.is_here else (_TEXT, _TEXT)
        pen.rounded_rectangle(boxes[spot.name], 18 * _SCALE, fill, edge, 2 * _SCALE)
        pen.multiline_text(centres[spot.name], labels[spot.name], ink, names, "mm", align="center")
    image.reduce(_SCALE).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _box(pen: ImageDraw.ImageDraw, centre: _Point, text: str, font: _Font, padding: int) -> _Box:
    left, top, right, bottom = pen.multiline_textbbox(centre, text, font, "mm", align="center")
    pad = padding * _SCALE
    return left - pad, top - pad, right + pad, bottom + pad


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _path(link: Link, centres: dict[str, _Point], boxes: dict[str, _Box]) -> list[_Point]:
    """Straight, unless that would run under another place and so seem to call there."""
    (x1, y1), (x2, y2) = (centres[end] for end in link.ends)
    others = [box for name, box in boxes.items() if name not in link.ends]
    length = max(abs(complex(x2 - x1, y2 - y1)), 1)

    def bowed(by: int) -> list[_Point]:
        across, down = (_SCALE * by * d / length for d in (y1 - y2, x2 - x1))
        shares = [(step / 20, step * (20 - step) / 100) for step in range(21)]
        return [(x1 + (x2 - x1) * t + across * b, y1 + (y2 - y1) * t + down * b) for t, b in shares]

    def crossings(path: list[_Point]) -> int:
        pieces = [(*map(min, a, b), *map(max, a, b)) for a, b in pairwise(path)]
        return sum(_overlap((p[0], p[1], p[2], p[3]), box) for p in pieces for box in others)

    bows = (60, -60, 75, -75) if y1 == y2 else (0, 70, -70, 130, -130, 190, -190)
    return min(map(bowed, bows), key=crossings)
