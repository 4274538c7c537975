"""Reading a spreadsheet's CSV, with its rows numbered as the spreadsheet shows them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bot.common.errors import Refusal
from bot.common.text import fold, plain_marks

_SEPARATORS = ",;\t"
_LAST_HEADER_ROW = 20
_MAX_COLUMNS = 200
_SEPARATOR_LINE = re.compile(r"\Asep=.(\r\n?|\n)", re.IGNORECASE)  # Excel shows no row for it


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Spreadsheet:
    header: Row
    rows: list[Row]  # those below the header, less the empty ones
    titles: list[Row]  # those above it
    separator: str

    def whole_number(self, cell: str) -> int | None:
        """A cell such as 8, −2, 8.00 or 70,000. None if it is anything else, or is in doubt."""
        # A spreadsheet saves with semicolons where the comma is its decimal mark.
        groups = r"[. ']" if self.separator == ";" else r"[, ']"
        pattern = rf"([-+]?(?:\d{{1,12}}|[1-9]\d{{0,2}}(?:{groups}\d{{3}}){{1,3}}))(?:[.,]00?)?"
        found = re.fullmatch(pattern, plain_marks(cell))
        return int(re.sub(groups, "", found[1])) if found else None


def heading(cell: str) -> str:
    """The form in which two headings are the same."""
    return " ".join(re.split(r"[ _-]+", fold(cell).strip(" :*")))


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def find(text: str, headings: Collection[str]) -> Spreadsheet | None:
    """The table under the first row that has one of these headings, if there is such a row."""
    text = _SEPARATOR_LINE.sub("", text)
    headers = {each: row for each in _SEPARATORS if (row := _header(text, each, headings))}
    if not headers:
        return None
    # A title above the table may be such a heading too, but it has fewer cells filled.
    separator = max(headers, key=lambda each: headers[each].width)
    header, filled = headers[separator], [row for row in rows_in(text, separator) if any(row.cells)]
    if any(header.cells[_MAX_COLUMNS:]):
        raise Refusal(f"That spreadsheet has more than {_MAX_COLUMNS} columns, the limit.")
    return Spreadsheet(
        header=Row(header.number, header.cells[:_MAX_COLUMNS]),
        rows=[row for row in filled if row.number > header.number and row.cells != header.cells],
        titles=[row for row in filled if row.number < header.number],
        separator=separator,
    )


def _header(text: str, separator: str, headings: Collection[str]) -> Row | None:
    found = None
    with suppress(Refusal):  # with the wrong separator, good quotes look broken
        for row in islice(rows_in(text, separator), _LAST_HEADER_ROW):
            if any(heading(cell) in headings for cell in row.cells[:_MAX_COLUMNS]):
                if row.width > 1:
                    return row
                found = found or row
    return found


def rows_in(text: str, separator: str) -> Iterator[Row]:
    lines, number = io.StringIO(text, newline=""), 0
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            yield Row(number, [cell.strip() for cell in cells])
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} has a quotation mark out of place, or a cell that is far too long."
            " Save the file again from your spreadsheet."
        ) from None
