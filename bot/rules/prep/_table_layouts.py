"""Tables that are not one row to a line with its numbers first."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.rules.prep._table_lines import RANGE, Line
from bot.rules.prep.tables import MAX_ROW

_AT_THE_END = re.compile(rf"(?P<text>.*?[^\s,:])[,:]?(?: [-–—])? \(?{RANGE}\)?")
_INSIDE = re.compile(rf"(?<=\S),? {RANGE}[.:),]? (?=\S)")


def _top(line: Line) -> int:
    """A d10 or a d100 shows its highest face as 0 or 00."""
    last = line.high or line.low
    return int(last) or int(10 ** len(last))


def with_numbers_first(lines: list[Line], has_tabs: bool, most_headings: int) -> list[Line] | None:
    """The lines, if each ends with its roll. "Room 1" and "Orcs 2-8" only end with a number."""
    found = [_AT_THE_END.fullmatch(line.text[: 2 * MAX_ROW]) for line in lines]
    start = max((place + 1 for place, each in enumerate(found) if not each), default=0)
    rows = [
        replace(line, text=each["text"], low=each["low"], high=each["high"] or "", is_marked=True)
        for line, each in zip(lines[start:], filter(None, found[start:]), strict=True)
    ]
    if start > most_headings or len(rows) <= max(start, 1):
        return None
    follow = all(_top(above) + 1 == int(below.low) for above, below in pairwise(rows))
    rise = all(int(above.low) < int(below.low) for above, below in pairwise(rows))
    begins_low = int(rows[0].low) <= 1
    if any(row.high for row in rows):  # then a gap or an overlap is a slip, to be named later
        are_rolls = follow or (rise and begins_low)
    else:
        are_rolls = follow and (has_tabs or rows[0].columns > 1) and int(rows[0].low) <= 2
    headings = [replace(line, low="", high="") for line in lines[:start]]
    rows = [replace(row, is_bullet=False, columns=row.columns - 1) for row in rows]
    return [*headings, *rows] if are_rolls else None


def in_one_column(rows: list[Line], highest: int | None) -> list[Line]:
    """Rows that a book printed side by side, one under another. `highest` is its heading's."""
    done: list[Line] = []
    column = rows
    while _top(column[-1]) != highest and (parts := _next_column(column)):
        left, right = parts
        if highest is None and rows[0].columns < 3:  # "1 Gain 4 Credits" has this shape too
            raise Refusal(
                f"Line {rows[0].number}, {quoted(rows[0].whole)}, looks like rows side by side. If"
                f" so, put its die on a line above, such as d{_top(right[-1])}. If it is one row,"
                f" put d{_top(left[-1])} there."
            )
        done, column = done + left, right
    return [replace(row, columns=1) for row in done + column] if done else rows


def _next_column(rows: list[Line]) -> tuple[list[Line], list[Line]] | None:
    """The rows cut in two, if numbers inside them carry on from the last row's."""
    left: list[Line] = []
    right: list[Line] = []
    for row in rows:
        last = _top((right or rows)[-1])
        wanted = {last + 1, *([last + 5] if last > 10 and last % 10 == 6 else [])}  # as on d66
        inside = _INSIDE.finditer(row.text)
        cut = next((m for m in inside if (int(m["low"]) or 10 ** len(m["low"])) in wanted), None)
        if cut is None:
            break
        left.append(replace(row, text=row.text[: cut.start()]))
        text, high = row.text[cut.end() :], cut["high"] or ""
        right.append(replace(row, text=text, low=cut["low"], high=high))
    # The last column may be a little short.
    return (left + rows[len(left) :], right) if len(right) >= max(2, len(rows) - 2) else None
