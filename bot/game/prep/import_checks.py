"""What the code assumes of prepared things, which an imported campaign is checked against.

A name that leads nowhere is allowed, since an undo or an erasure can leave one. Play ignores it.
"""

import binascii
from collections.abc import Callable, Iterator

from bot.game.core.documents.base import Document
from bot.game.core.documents.belongings import Picture
from bot.game.prep import clocks, stocking
from bot.game.prep.documents import Clock, LoadedPack, Location, RandomTable, Route
from bot.rules.errors import Refusal
from bot.rules.prep.tables import require_whole
from bot.rules.text import fold


def problems_of(document: Document) -> Iterator[str]:
    """Each continues a sentence that begins with the document's ref."""
    if isinstance(document, Clock | LoadedPack | Location | RandomTable) and not document.key:
        yield "has a blank name"
    match document:
        case Clock(size=size, filled=filled, days=days):
            yield from _refused(lambda: clocks.require_sound(size, filled, days))
        case RandomTable(chart=chart):
            yield from _refused(lambda: require_whole(chart))
        case Location(market=market):
            if len(set(filter(None, map(fold, market)))) < len(market):
                yield "has an item in its “market” twice, or one with a blank name"
            yield from _refused(lambda: [*map(stocking.require_sound, market.values())])
        case Route(ends=(one, other)) if fold(one) == fold(other):
            yield "leads from a place to itself"
        case Picture() if not _is_webp(document):
            yield "is not a WebP picture in base64"


def _refused(check: Callable[[], object]) -> Iterator[str]:
    try:
        check()
    except Refusal as refusal:
        yield f"will not do: {str(refusal).removesuffix('.')}"


def _is_webp(picture: Picture) -> bool:
    try:
        content = picture.content
    except (binascii.Error, ValueError):
        return False
    return content.startswith(b"RIFF") and content[8:12] == b"WEBP"
