"""A table's cells, and turning one that is laid out across into one that runs down."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.formats.spreadsheets import Row
from bot.rules.tables.reading.headings import die_in, heads_rolls
from bot.rules.tables.reading.lines import MAX_HEADINGS
from bot.rules.tables.reading.spans import Span, Spans, roll_in, run_on, with_zero_on_top

MAX_COLUMNS = 200

_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}|{_MONTH}-\d\d|\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}(?: 0+:00.*)?"
)
_SIX = list(range(1, 7))


def is_a_date(cell: str) -> bool:
    return cell[:1].isalnum() and len(cell) < 30 and bool(_DATE.fullmatch(fold(cell)))


def is_nothing(cell: str) -> bool:
    return not cell.strip("-–—")


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # all of one length, with no row or column that is empty
    has_head: bool = False  # its first row is known to be one, as in Markdown
    may_wrap: bool = False  # a row that is pasted from a page may run on to the next line

    @classmethod
    def of(cls, rows: list[Row], *, has_head: bool = False, may_wrap: bool = False) -> "Grid":
        """Its cells are plain text."""
        used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
        if len(used) > MAX_COLUMNS:
            raise Refusal(f"That table has more than {MAX_COLUMNS} columns, the limit.")
        filled = [
            Row(row.number, [row.cells[at] if at < len(row.cells) else "" for at in used])
            for row in rows
            if row.width
        ]
        return cls(filled, has_head and bool(rows[0].width), may_wrap)

    @property
    def columns(self) -> range:
        return range(len(self.rows[0].cells) if self.rows else 0)

    @cached_property
    def rolls(self) -> list[list[Spans]]:
        """What each cell says, if it is a roll."""
        return [[roll_in(cell) for cell in row.cells] for row in self.rows]

    def spans_down(self, column: int) -> list[Span]:
        return [span for rolls in self.rolls for span in rolls[column]]

    def head_of(self, column: int) -> str:
        """The cell above its first number."""
        above = ""
        for row, rolls in zip(self.rows, self.rolls, strict=True):
            if rolls[column]:
                break
            above = row.cells[column] if row.width > 1 or self.has_head else above
        return above

    def require_no_dates(self, column: int) -> None:
        for row in (each for each in self.rows if is_a_date(each.cells[column])):
            raise Refusal(
                f"Row {row.number} has {quoted(row.cells[column])} for its numbers. A spreadsheet"
                " turns a range such as 1-3 into a date. Format that column as text, and type it"
                " again."
            )


def running_down(grid: Grid) -> tuple[Grid, str]:
    """With a note on what was done to it, if anything was."""
    place = next((at for at, row in enumerate(grid.rows[:-1]) if row.width > 1), None)
    if place is None or place > MAX_HEADINGS:
        return grid, ""
    cells, rolls, below = grid.rows[place].cells, grid.rolls[place], grid.rolls[place + 1 :]
    labels = next((at for at, spans in enumerate(rolls) if spans), len(rolls))
    across = [spans for cell, spans in zip(cells[labels:], rolls[labels:], strict=True) if cell]
    if len(across) < 2 or not all(across) or not _are_rolls(across):
        return _from_two_dice(grid)
    down = [each[labels - 1] for each in below] if labels else [()]
    if [spans[0].low for spans in down if spans] == [10 * tens for tens in _SIX]:
        rows = [
            Row(r.number, [str(n), *r.cells[labels:]])
            for n, r in enumerate(grid.rows[place + 1 :], 1)
        ]
        return _from_both_ways(Grid([Row(0, cells[labels - 1 :]), *rows]), 0, 1)
    if all(down) and run_on([span for spans in down for span in spans]):
        return _from_both_ways(grid, place, labels)
    # With numbers under them too, they are only a first row, as in "Oak, 1, 2".
    is_headed = labels and (not cells[labels - 1] or heads_rolls(cells[labels - 1]))
    if below[0][labels] and not is_headed:
        return _from_two_dice(grid)
    return _turned(Grid(grid.rows[place:]), grid.rows[:place]), ""


def _are_rolls(across: list[Spans]) -> bool:
    spans = with_zero_on_top([span for each in across for span in each])
    return run_on(spans) and spans == sorted(spans, key=lambda span: span.low)


def _turned(grid: Grid, titles: list[Row]) -> Grid:
    """Its first column may name each line. Any other with no roll holds what no roll picks."""
    above = [Row(row.number, [" ".join(filter(None, row.cells))]) for row in titles]
    kept = [at for at in grid.columns if grid.rolls[0][at] or not at]
    turned = [Row(grid.rows[0].number, [row.cells[at] for row in grid.rows]) for at in kept]
    return Grid.of([*above, *turned])


def _faces(spans: Spans) -> list[int]:
    return [face for span in spans for face in range(span.low, min(span.high, 7) + 1)]


def _from_both_ways(grid: Grid, place: int, labels: int) -> tuple[Grid, str]:
    """It has rolls down its side and across its top."""
    top, rows = grid.rolls[place], list(zip(grid.rows, grid.rolls, strict=True))[place + 1 :]
    across = [(face, at) for at, spans in enumerate(top) for face in _faces(spans)]
    down = [(face, row) for row, rolls in rows for face in _faces(rolls[labels - 1])]
    corner = die_in(grid.rows[place].cells[labels - 1])
    if sorted(face for face, _ in across) == sorted(face for face, _ in down) == _SIX:
        cells = [
            Row(row.number, [f"{tens}{units}", row.cells[at]])
            for (tens, row), (units, at) in product(down, across)
        ]
        return _on_d66(
            cells
        ), "It is read as d66: the first die picks a row, and the second a column."
    if corner and corner.is_alone:  # the numbers on top only name its columns
        head = [
            f"Column {cell}" if top[at] else cell for at, cell in enumerate(grid.rows[place].cells)
        ]
        return Grid([Row(grid.rows[place].number, head), *(row for row, _ in rows)], True), ""
    raise Refusal(
        "It has rolls both down its side and across its top, and I can read that only as a d66 of"
        " six by six. Give each column a name, or write it as one list."
    )


def _from_two_dice(grid: Grid) -> tuple[Grid, str]:
    """Its first column may have the tens of a d66, and its second the units."""
    tens: list[int] = []
    cells = []
    for row, rolls in zip(grid.rows, grid.rolls, strict=True) if len(grid.columns) > 2 else ():
        tens = _faces(rolls[0]) if row.cells[0] else tens
        faces = product(tens, _faces(rolls[1]))
        cells += [Row(row.number, [f"{ten}{unit}", *row.cells[2:]]) for ten, unit in faces]
    if sorted(row.cells[0] for row in cells) != [f"{a}{b}" for a, b in product(_SIX, _SIX)]:
        return grid, ""
    return _on_d66(cells), "It is read as d66, with a die for each of its first two columns."


def _on_d66(rows: list[Row]) -> Grid:
    return Grid.of(
        [Row(0, ["d66", "Result"]), *sorted(rows, key=lambda row: row.cells[0])], has_head=True
    )
