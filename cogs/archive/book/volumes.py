"""Making a book in as many volumes as the upload limit needs."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from datetime import date

from bot.common.steps import finished
from bot.game.archive.exporting import Export
from bot.game.core.documents.campaign import ChannelInfo, Member
from bot.game.story.sessions import SESSION
from bot.ui.card import file_name
from cogs.archive.book import binding
from cogs.archive.book.binding import Leaf, TitlePage
from cogs.archive.book.pages import Pages
from cogs.archive.file_parts import File
from cogs.archive.story.names import written
from cogs.archive.story.reading import Story

_LONGEST_LEAF = 2**17  # e-readers are slow to open a longer file
_MARGIN = 1024  # for what a title page says only in a book of several volumes


def volumes(export: Export, epub: bool, limit: int) -> Iterator[tuple[File, bool] | None]:
    """Each volume, and whether it is the last. None marks a point at which to interrupt."""
    pages = Pages(Story(export), epub)
    yield from pages.survey()
    front, bind = _title_page(pages), binding.epub if epub else binding.web_page
    room = limit - len(finished(bind(front, []))) - _MARGIN

    def bound(leaves: list[Leaf], number: int, is_last: bool) -> Generator[None, None, File]:
        page = replace(front, volume=0 if is_last and number == 1 else number, is_last=is_last)
        return _name(page, epub), (yield from bind(page, leaves))

    leaves: list[Leaf] = []
    sizes: list[int] = []
    number = 1
    for leaf in _leaves(pages, min(_LONGEST_LEAF, room // 8)):
        if leaf is None:
            yield None
            continue
        leaves.append(leaf)
        sizes.append(binding.room_for(leaf, epub))
        while len(leaves) > 1 and sum(sizes) > room:
            end = _end_of_volume(leaves, sizes, room)
            yield (yield from bound(leaves[:end], number, is_last=False)), False
            del leaves[:end], sizes[:end]
            number += 1
    yield (yield from bound(leaves, number, is_last=True)), True


def _leaves(pages: Pages, longest: int) -> Iterator[Leaf | None]:
    """A leaf ends at each chapter, at a session once it is half full, and wherever it is full."""
    leaf, chapter, after_heading = Leaf(None), None, False
    for piece in pages.pieces():
        yield None
        if piece is None:
            continue
        opens = piece.heading is not None and piece.heading.level < SESSION
        is_full = leaf.size >= (longest // 2 if piece.heading else longest)
        if leaf.html and (opens or (is_full and not after_heading)):
            yield leaf
            leaf = Leaf(None if opens else chapter)
        leaf.add(piece)
        chapter, after_heading = piece.heading if opens else chapter, piece.heading is not None
    yield leaf


def _end_of_volume(leaves: list[Leaf], sizes: list[int], room: int) -> int:
    """The last leaf does not fit. End at a chapter instead, if that leaves the volume half full."""
    ends = range(len(leaves) - 1, 0, -1)
    at_chapters = (end for end in ends if not leaves[end].within)
    end = next(at_chapters, ends[0])
    return end if sum(sizes[:end]) >= room // 2 else ends[0]


def _title_page(pages: Pages) -> TitlePage:
    story, export, first, last = (
        pages.story,
        pages.story.export,
        pages.growth.first,
        pages.growth.last,
    )
    campaign, members = export.campaign, export.all(Member)
    owners = {character.owner for character in story.cast()}
    gms = [m for m in members if m.gm or m.user in campaign.gm_users]
    chapter = story.entries.heading(export.chapter[0]) if export.chapter else None
    guild = min((place.guild for place in export.all(ChannelInfo)), default=0)
    return TitlePage(
        title=campaign.name,
        subtitle=str(chapter or ""),
        game=campaign.game.title,
        gms=[member.name for member in gms],
        players=[member.name for member in members if member.user in owners and member not in gms],
        dates=_dates(story.day(first), story.day(last)) if first else "",
        secrets=export.reader.is_gm,
        identity=f"{guild}/{export.id}/{chapter and chapter.label}/{export.reader.is_gm}",
        modified=last,
    )


def _dates(first: date, last: date) -> str:
    if first == last:
        return written(first)
    start = written(first).removesuffix(f" {last.year}")
    return f"{start} to {written(last)}"


def _name(page: TitlePage, epub: bool) -> str:
    parts = (
        page.title,
        page.subtitle.partition(":")[0],
        "with secrets" if page.secrets else "",
        f"volume {page.volume}" if page.volume else "",
    )
    return file_name(" ".join(parts), "epub" if epub else "html")
