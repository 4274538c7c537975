"""Binding leaves into one file, with a title page and contents: a web page, or an EPUB."""

import base64
import hashlib
import io
import textwrap
import uuid
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from markupsafe import Markup

from bot.common.steps import Steps
from bot.game.story.sessions import SESSION
from cogs.archive.book.pages import Piece, encoded, templates
from cogs.archive.book.pictures import Plate
from cogs.archive.story.passages import Heading

_LEAF_OVERHEAD = 1024  # its wrapping, and in an EPUB its lines in the package and the archive
_PLATE_OVERHEAD = 256  # its lines in the package and the archive
_CONTENTS_LINE = 128  # bytes beside the heading's own text
_ESCAPED = 6  # the most bytes that one character can take
_COVER_LINE = 16
_LEVEL = 3  # of compression. Each leaf is compressed twice: to measure it, and to bind it


@dataclass
class Leaf:
    """A chapter or a part of one. In an EPUB it is a file."""

    within: Heading | None  # the chapter that it continues, if it does not open one
    html: bytearray = field(default_factory=bytearray)
    headings: list[tuple[Heading, str]] = field(default_factory=list)  # with their anchors
    words: int = 0
    plates: list[Plate] = field(default_factory=list)
    plates_size: int = 0

    @property
    def size(self) -> int:
        return len(self.html) + self.plates_size

    def add(self, piece: Piece) -> None:
        self.html += piece.html
        self.words += piece.words
        if piece.plate:
            self.plates.append(piece.plate)
            self.plates_size += _PLATE_OVERHEAD + len(piece.plate.content)
        if piece.heading:
            self.headings.append((piece.heading, piece.anchor))


@dataclass(frozen=True, kw_only=True)
class TitlePage:
    title: str
    subtitle: str
    game: str
    gms: list[str]
    players: list[str]
    dates: str
    secrets: bool
    identity: str  # the same for each export of this book
    modified: int
    volume: int = 0  # 0 if there is only one
    is_last: bool = True


class _Line(NamedTuple):
    heading: Heading
    link: str
    lines: list["_Line"]


def room_for(leaf: Leaf, epub: bool) -> int:
    """No less than the bytes that a leaf adds to its volume."""
    named = [heading for heading, _ in leaf.headings] + ([leaf.within] if leaf.within else [])
    listed = sum(_CONTENTS_LINE + _ESCAPED * len(str(heading)) for heading in named)
    text = zlib.compress(leaf.html, _LEVEL) if epub else leaf.html
    return _LEAF_OVERHEAD + 2 * listed + len(text) + leaf.plates_size


def web_page(front: TitlePage, leaves: list[Leaf]) -> Steps[bytes]:
    style = _style("book.css") + _style("page.css")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    start = _render(
        "page.html",
        front=front,
        style=Markup(style),
        digest=Markup(digest),
        contents=_contents(leaves, epub=False),
        words=sum(leaf.words for leaf in leaves),
    )
    page = io.BytesIO()
    page.write(start)
    for leaf in leaves:
        page.write(_section(leaf, leaf is leaves[0]))
        yield
    page.write(_render("colophon.html", front=front) + b"</main>\n</body>\n</html>\n")
    return page.getvalue()


def epub(front: TitlePage, leaves: list[Leaf]) -> Steps[bytes]:
    archive = io.BytesIO()
    package = {
        "front": front,
        "identifier": uuid.uuid5(uuid.NAMESPACE_OID, f"{front.identity}/{front.volume}").urn,
        "modified": f"{datetime.fromtimestamp(front.modified, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "drawn": [b"<svg" in leaf.html for leaf in leaves],
        "plates": [plate for leaf in leaves for plate in leaf.plates],
        "contents": _contents(leaves, epub=True),
        "words": sum(leaf.words for leaf in leaves),
        "cover_lines": textwrap.wrap(front.title, _COVER_LINE),
    }
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=_LEVEL) as book:
        book.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        book.writestr("META-INF/container.xml", _render("container.xml"))
        book.writestr("book/book.css", _style("book.css"))
        for name in ("package.opf", "cover.svg", "title.xhtml", "contents.xhtml"):
            book.writestr(f"book/{name}", _render(name, **package))
        for number, leaf in enumerate(leaves, start=1):
            body = _section(leaf, leaf is leaves[0])
            body += _render("colophon.html", front=front) if leaf is leaves[-1] else b""
            page = _render("leaf.xhtml", front=front, body=Markup(body.decode()))
            book.writestr(f"book/leaf{number}.xhtml", page)
            for plate in leaf.plates:
                book.writestr(f"book/{plate.name}", plate.content, ZIP_STORED)
            yield
    return archive.getvalue()


def _section(leaf: Leaf, is_first: bool) -> bytes:
    resumed = leaf.within if is_first else None
    start = _render("section.html", opens=is_first or not leaf.within, resumed=resumed)
    return start + leaf.html + b"</section>\n"


def _contents(leaves: list[Leaf], epub: bool) -> list[_Line]:
    """Sessions are listed under their chapters."""
    top: list[_Line] = []
    for number, leaf in enumerate(leaves, start=1):
        headings = leaf.headings
        if number == 1 and leaf.within:
            headings = [(leaf.within, "resumed"), *headings]
        for heading, anchor in headings:
            link = f"leaf{number}.xhtml#{anchor}" if epub else f"#{anchor}"
            lines = top[-1].lines if top and heading.level == SESSION else top
            lines.append(_Line(heading, link, []))
    return top


def _render(template: str, **values: Any) -> bytes:
    return encoded(templates().get_template(template).render(values))


def _style(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")
