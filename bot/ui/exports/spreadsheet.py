"""The journal as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from datetime import UTC, datetime

from bot.game.documents.campaign import Member, Place
from bot.game.exporting import Export

_COLUMNS = ("number", "time (UTC)", "by", "kind", "text", "undone by", "link")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")  # noqa: RUF001 - some spreadsheets take the wide forms too


def spreadsheet(export: Export) -> Iterator[str]:
    names = {member.user: member.name for member in export.all(Member)}
    guilds = {place.channel: place.guild for place in export.all(Place)}
    yield "\ufeff" + _row(*_COLUMNS)  # without the mark, Excel misreads UTF-8
    for entry, text in export.readings():
        post = f"{guilds.get(entry.channel)}/{entry.channel}/{entry.message}"
        yield _row(
            entry.number,
            f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}",
            _as_text(names.get(entry.actor, "")),
            entry.kind,
            _as_text(text),
            entry.undone_by or "",
            f"https://discord.com/channels/{post}" if entry.message else "",
        )


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _row(*cells: object) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
