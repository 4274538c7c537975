"""Lists whose rolls are not one to a line and first: they come last, or stand side by side."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.rules.dice.letters import keyboard_marks
from bot.rules.tables.charts import MAX_ROW
from bot.rules.tables.reading.lines import Line
from bot.rules.tables.reading.spans import ROLL, Span, next_after, run_on, spans_in

_AT_THE_END = re.compile(rf"(?i)(?<=[^\s,:])[,:]?(?: -)? \(?(?P<roll>{ROLL})\)?$")
_INSIDE = re.compile(rf"(?i)(?<=\S),? (?![-+])(?P<roll>{ROLL})[.:),]? (?=\S)")


def _top(line: Line) -> int:
    return line.spans[-1].as_top or line.spans[-1].high


def are_rolls_on_the_right(spans: list[Span], is_a_column: bool) -> bool:
    """ "Room 1" and "Orcs 2-8" only end with a number."""
    rise = all(above.low < below.low or below.as_top for above, below in pairwise(spans))
    if any(span.low != span.high for span in spans):  # then a gap is a slip, to be named later
        return run_on(spans) or (rise and spans[0].low <= 1)
    return is_a_column and rise and run_on(spans) and spans[0].low in (1, 2)


def with_numbers_first(lines: list[Line], most_headings: int) -> list[Line] | None:
    """The lines, if each ends with its roll."""
    found = [_AT_THE_END.search(keyboard_marks(line.text[: 2 * MAX_ROW])) for line in lines]
    start = max((place + 1 for place, each in enumerate(found) if not each), default=0)
    rows = [
        replace(line, text=line.text[: each.start()], spans=spans_in(each["roll"]), is_marked=True)
        for line, each in zip(lines[start:], filter(None, found[start:]), strict=True)
    ]
    if start > most_headings or len(rows) <= max(start, 1):
        return None
    if not are_rolls_on_the_right([span for row in rows for span in row.spans], False):
        return None
    return [*(replace(line, spans=()) for line in lines[:start]), *rows]


def in_one_column(rows: list[Line], highest: int | None) -> list[Line]:
    """Rows that a book printed side by side, one under another. `highest` is its heading's."""
    done: list[Line] = []
    column = rows
    while _top(column[-1]) != highest and (parts := _next_column(column)):
        left, right = parts
        if highest is None and rows[0].columns < 2:  # "1 Gain 4 Credits" has this shape too
            raise Refusal(
                f"Line {rows[0].number}, {quoted(rows[0].whole)}, looks like rows side by side. If"
                f" so, put its die on a line above, such as d{_top(right[-1])}. If it is one row,"
                f" put d{_top(left[-1])} there."
            )
        done, column = done + left, right
    return done + column


def _next_column(rows: list[Line]) -> tuple[list[Line], list[Line]] | None:
    """The rows cut in two, if numbers inside them carry on from the last row's."""
    left: list[Line] = []
    right: list[Line] = []
    for row in rows:
        wanted = next_after(_top((right or rows)[-1]))
        inside = ((m, spans_in(m["roll"])) for m in _INSIDE.finditer(keyboard_marks(row.text)))
        cut = next((each for each in inside if {each[1][0].low, each[1][0].as_top} & wanted), None)
        if cut is None:
            break
        left.append(replace(row, text=row.text[: cut[0].start()]))
        right.append(replace(row, text=row.text[cut[0].end() :], spans=cut[1]))
    # The last column may be a little short.
    return (left + rows[len(left) :], right) if len(right) >= max(2, len(rows) - 2) else None
