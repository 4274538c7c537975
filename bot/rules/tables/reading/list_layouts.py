"""Lists whose rolls are not one to a line and first: they come last, or stand side by side."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.rules.dice.letters import keyboard_marks
from bot.rules.tables.charts import MAX_ROW
from bot.rules.tables.reading.lines import Line
from bot.rules.tables.reading.spans import ROLL, SPAN, Span, next_after, run_on, spans_in

_AT_THE_END = re.compile(rf"(?i)(?<=[^\s,:])[,:]?(?: -)? \(?(?P<roll>{ROLL})\)?$")
_AFTER_WORDS = re.compile(
    rf"(?i)(?P<words>\D{{1,12}}?)(?P<roll>{SPAN}(?: or {SPAN})?)(?:\[/\w\])?(?:[,:.] ?| -? ?)(?=\S)"
)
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


def with_words_before_dropped(lines: list[Line], most_headings: int) -> list[Line] | None:
    """The lines, if each has its roll after the same few words, as in "On a 1-3, nothing"."""
    found = [_AFTER_WORDS.match(keyboard_marks(line.text)) for line in lines]
    start = max((place + 1 for place, each in enumerate(found) if not each), default=0)
    matches = list(filter(None, found[start:]))
    words = {each["words"].casefold().removesuffix("n ").strip() for each in matches}  # "On an 8"
    if start > most_headings or len(matches) <= max(start, 1) or len(words) > 1:
        return None
    rows = [
        replace(line, text=line.text[each.end() :], spans=spans_in(each["roll"]), is_marked=True)
        for line, each in zip(lines[start:], matches, strict=True)
    ]
    spans = [span for row in rows for span in row.spans]
    has_ranges = any(span.low != span.high or span.is_open for span in spans)
    are_rolls = (
        are_rolls_on_the_right(spans, False) if has_ranges else spans[0].low == 2 and run_on(spans)
    )
    return [*lines[:start], *rows] if are_rolls else None


def in_sixes(lines: list[Line]) -> list[Line] | None:
    """Six numbered groups of six lines are a d66."""
    starts = [at for at, line in enumerate(lines) if line.spans]
    if [lines[at].spans for at in starts] != [(Span(n, n),) for n in range(1, 7)]:
        return None
    ends = pairwise([*starts, len(lines)])
    groups = [[line for line in lines[start:end] if line.text] for start, end in ends]
    if any(len(group) != 6 or max(len(line.text) for line in group) > 40 for group in groups):
        return None
    return [
        replace(line, spans=(Span(10 * tens + units, 10 * tens + units),), is_marked=True)
        for tens, group in enumerate(groups, 1)
        for units, line in enumerate(group, 1)
    ]


def in_one_column(rows: list[Line], highest: int | None) -> list[Line]:
    """Rows that a book printed side by side, one under another. `highest` is its heading's."""
    again = (_INSIDE.search(keyboard_marks(row.text)) for row in rows)
    if (
        rows[2:]
        and ":" not in rows[0].mark
        and all(m and spans_in(m["roll"]) == row.spans for m, row in zip(again, rows, strict=True))
    ):
        raise Refusal(
            f"Line {rows[0].number}, {quoted(rows[0].whole)}, looks like two tables side by side."
            " Put one under the other or, if it is one table, a colon after each roll."
        )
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
    if all(line.text[0].islower() for line in right) and not rows[0].text[:1].islower():
        return None  # as in "Pack of 4 wolves"
    # The last column may be a little short.
    return (left + rows[len(left) :], right) if len(right) >= max(2, len(rows) - 2) else None
