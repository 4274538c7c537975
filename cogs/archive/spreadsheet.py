"""The journal as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from bot.game.archive.exporting import Export
from bot.game.core.documents.campaign import ChannelInfo, Member
from bot.game.core.links import channel_of

_COLUMNS = ("number", "time (UTC)", "by", "kind", "text", "undone by", "link")
_FORMULA_SIGNS = "-=+@＝＋－＠"  # noqa: RUF001 - some spreadsheets take the wide forms too
# Where `;` or a tab is the separator, our quotes do not hold a cell together, and a new one starts
# after each of those and after each line break.
_FORMULA_START = re.compile(rf'(^|[;\t\r\n])(?=(?:"|[^\S\t\r\n])*[{_FORMULA_SIGNS}])')


def spreadsheet(export: Export) -> Iterator[str]:
    names = {member.user: member.name for member in export.all(Member)}
    guilds = {place.channel: place.guild for place in export.all(ChannelInfo)}
    yield "\ufeff" + _row(*_COLUMNS)  # without the mark, Excel misreads UTF-8
    for entry, text in export.readings():
        post = f"{guilds.get(entry.channel)}/{channel_of(entry)}/{entry.message}"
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
    return _FORMULA_START.sub(r"\1'", cell)


def _row(*cells: object) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
