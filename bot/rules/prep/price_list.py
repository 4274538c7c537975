"""Reading a price list as it was pasted or saved: Markdown, CSV, columns or plain lines."""

import re
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice

from bot.common.errors import Refusal
from bot.common.text import tidy
from bot.formats.markdown_file import Block, Note, cells_of
from bot.formats.markdown_text import plain
from bot.formats.spreadsheets import Row, rows_in
from bot.rules.prep import _price_names
from bot.rules.prep._price_columns import names_a_price
from bot.rules.prep._price_grids import INDENT, read_grid
from bot.rules.prep._price_lines import Lines
from bot.rules.prep._price_rows import Gathered, Good
from bot.rules.prep.coins import Rates
from bot.rules.prep.prices import MAX_WARES

__all__ = ["MAX_BYTES", "Good", "Reading", "read"]

MAX_BYTES = 512 * 2**10
MAX_LINES = 10_000
_MAX_COLUMNS = 60
_LONGEST_CELL = 1000  # characters that are looked at
_SAMPLE = 30  # rows that tell whether it is a spreadsheet
_FOOTNOTE = re.compile(r"\^\w\^")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_INDENTED = re.compile(r"(?:&(?:emsp|ensp|nbsp);|[~–—-] |[↳└•])\s*(?:&\w+;\s*)*(?=[*_]*[^\W\d])")
# A name in bold, with tags straight after it.
_BOLD_NAME = re.compile(r"^((?:[-*+] )?\*\*[^*]*\w\*\*) (?=(?:\+?\d+ )?[^\W\d]{3}[^,]*, )")
_GAP = re.compile(r"\s{2,}")


@dataclass(frozen=True)
class Reading:
    source: str
    goods: list[Good]
    left_out: dict[str, list[str]]  # by the reason
    remarks: dict[str, list[str]]
    passed_over: list[str]  # headings and prose
    rates: list[Rates]  # what it says that coins are worth


def read(text: str) -> Generator[None, None, Reading]:
    """It yields wherever it can be interrupted."""
    if len(text.splitlines()) > MAX_LINES:
        raise Refusal(f"That has over {MAX_LINES:,} lines, the limit. Keep only the prices.")
    into = Gathered()
    for _ in _gather(text, into):
        yield
        if len(into.goods) > 2 * MAX_WARES:  # which leaves room for those that are listed twice
            raise Refusal(f"That has over {MAX_WARES} prices, the limit for one market. Split it.")
    yield from _price_names.settle(into)
    left_out, remarks = dict(into.left_out), dict(into.remarks)
    return Reading(text, into.goods, left_out, remarks, into.passed_over, into.rates)


def _gather(text: str, into: Gathered) -> Iterator[None]:
    blocks = []
    for block in Note.of(text).blocks():
        yield
        blocks.append(block)
    if not any(block.is_table for block in blocks) and (separator := _separator(text)):
        rows = []
        for row in rows_in(text, separator):
            yield
            rows.append(Row(row.number, _cells(row.cells, are_marked=False)))
        yield from read_grid(_closed_up(rows) if separator == "\t" else rows, into)
        return
    lines, section = Lines(into), 0
    for block in _joined(blocks):
        if block.section != section:
            section = block.section
            into.begin_group(*block.headings)
        yield from _read_block(block, lines)
    lines.finish()
    yield


def _separator(text: str) -> str | None:
    """If all of it is a spreadsheet: one with a heading for the price, or else even columns."""
    # Tabs with no quoting may be a page with headings and prose, which is read line by line.
    is_quoted = re.search(r'(?m)(?:^|\t)"[^\t]*"(?:\t|\r?$)', text)
    samples = {each: _sample(text, each) for each in ("\t;," if is_quoted else ";,")}
    for separator, rows in samples.items():
        if any(names_a_price(row) and not _is_prose(row) for row in rows):
            return separator
    top = "\n".join(text.splitlines()[:_SAMPLE])
    for separator, rows in samples.items():
        widths = Counter(len(row.cells) for row in rows if row.width > 1)
        tight = re.findall(rf"(?m)^[^\t\n]*[^\d\n]{separator}\S", top)
        if widths and 2 * min(max(widths.values()), len(tight)) > len(rows):
            return separator
    return None


def _is_prose(row: Row) -> bool:
    """A sentence, or a row with another separator, may have a comma and the word "cost"."""
    return any(len(cell) >= 40 or re.search(r"[\t|]|\w \w+[.!]$", cell) for cell in row.cells)


def _sample(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(Refusal):  # with the wrong separator, good quotes look broken
        rows.extend(islice((row for row in rows_in(text, separator) if row.width), _SAMPLE))
    return rows


def _joined(blocks: list[Block]) -> Iterator[Block]:
    """A blank line does not end columns that were copied from a page."""
    for (_, is_table), run in groupby(blocks, lambda block: (block.section, block.is_table)):
        first, *others = run
        if is_table:
            yield from (first, *others)
        else:
            rows = [row for block in (first, *others) for row in block.rows]
            yield Block(first.headings, first.section, rows, is_table=False)


def _read_block(block: Block, lines: Lines) -> Iterator[None]:
    grid: list[Row] = []
    aligned = 0  # the number of headings, where spaces part the columns
    for row in block.rows:
        yield
        line = row.cells[0] if not block.is_table else ""
        spaced = Row(row.number, _cells(_GAP.split(line.strip())))
        if block.is_table:
            grid.append(Row(row.number, _cells(row.cells)))
        elif "\t" in line.strip() or "|" in _WIKI_LINK.sub("", line):
            cells = line.split("\t") if "\t" in line.strip() else cells_of(line)
            grid.append(Row(row.number, _cells(cells)))
        elif names_a_price(spaced):
            grid.append(spaced)
            aligned = spaced.width
        elif spaced.width == aligned:  # with fewer, which cell is empty cannot be told
            grid.append(spaced)
        elif grid and not re.search(r"\d", line):
            grid.append(Row(row.number, [_words(line)]))
        else:
            lines.read(row.number, _words(_BOLD_NAME.sub(r"\1 — ", line)))
    rows = grid if block.is_table else _closed_up(grid)
    yield from read_grid(rows, lines.into, is_headed=block.is_table)


def _closed_up(rows: list[Row]) -> list[Row]:
    """People line up columns with as many tabs as it takes."""
    filled = [row for row in rows if row.width > 1]
    if len({row.width for row in filled}) > 1 or len({len(row.cells) for row in filled}) < 2:
        return rows
    return [Row(row.number, [cell for cell in row.cells if cell]) for row in rows]


def _cells(cells: list[str], *, are_marked: bool = True) -> list[str]:
    if any(cells[_MAX_COLUMNS:]):
        raise Refusal(f"That has a row of over {_MAX_COLUMNS} columns, the limit.")
    return [_cell(cell.strip()[:_LONGEST_CELL], are_marked) for cell in cells[:_MAX_COLUMNS]]


def _cell(cell: str, is_marked: bool) -> str:
    indent = _INDENTED.match(cell)
    rest = cell[indent.end() :] if indent else cell
    return (INDENT if indent else "") + (_words(rest) if is_marked else tidy(rest))


def _words(markdown: str) -> str:
    return plain(_WIKI_LINK.sub(r"\1", _FOOTNOTE.sub("", markdown[:_LONGEST_CELL])))
