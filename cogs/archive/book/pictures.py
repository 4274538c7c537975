"""A book's pictures: the handouts', and the map."""

from base64 import b64encode
from collections.abc import Collection
from typing import NamedTuple

from bot.common.steps import Steps
from bot.game.archive.editions import KnownMap
from bot.game.archive.exporting import Export
from bot.game.story.documents import Picture


class Plate(NamedTuple):
    name: str  # of its file in an EPUB
    content: bytes

    @property
    def media_type(self) -> str:
        return f"image/{self.name.rpartition('.')[2]}"

    @property
    def inline(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.content).decode()}"


def of_notes(export: Export, notes: Collection[int]) -> Steps[dict[int, Plate]]:
    plates: dict[int, Plate] = {}
    for body in export.snapshot.bodies(Picture.collection) if notes else ():
        picture = Picture.model_validate_json(body)
        if picture.note in notes:
            plates[picture.note] = Plate(f"picture{len(plates) + 1}.webp", picture.content)
        yield
    return plates


def of_map(known: KnownMap) -> Plate:
    from bot.rules.prep import map_picture  # a book with no map does without Pillow

    return Plate("map.png", map_picture.png(known.spots, known.links))
