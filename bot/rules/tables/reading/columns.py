"""Which of a grid's columns hold its rolls or its weights, and which their results."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bot.common.text import fold
from bot.rules.tables.reading.grid import Grid, is_a_date, is_nothing
from bot.rules.tables.reading.headings import (
    BOTTOM_WORD,
    COUNTER_WORD,
    TOP_WORD,
    WEIGHT_WORD,
    die_in,
    heads_rolls,
)
from bot.rules.tables.reading.lines import MAX_HEADINGS
from bot.rules.tables.reading.list_layouts import are_rolls_on_the_right
from bot.rules.tables.reading.spans import make_a_whole, run_on, weight_in


@dataclass(frozen=True)
class Pairing:
    """A column of rolls or weights, and the columns that it picks from."""

    key: int
    results: tuple[int, ...]
    top: int | None = None  # the column with the end of each range, if that has its own
    is_weights: bool = False


def tables_of(grid: Grid) -> list[list[Pairing]]:
    """For each table in it, the parts that stand side by side. None if no column has rolls."""
    if len(grid.columns) < 2:
        return []
    named = [at for at in grid.columns if _is_headed_as_rolls(grid, at)]
    bottom, top = (_headed_by(grid, word) for word in (BOTTOM_WORD, TOP_WORD))
    if not named and bottom is not None and top is not None:
        return [[Pairing(bottom, _results(grid, {bottom, top}), top)]]
    top = next((at for at in grid.columns[1:] if _holds_tops(grid, at)), None)
    if top and (not named or top - 1 in named):
        return [[Pairing(top - 1, _results(grid, {top - 1, top}), top)]]
    if not named and (weights := _weights(grid)) is not None:
        return [[Pairing(weights, _results(grid, {weights}), is_weights=True)]]
    first = named[0] if named else _unnamed_rolls(grid)
    if first is None:
        return []
    if (rivals := _rivals(grid, first))[1:]:
        return [[Pairing(at, _results(grid, set(rivals)))] for at in rivals]
    parts = _side_by_side(grid, first, named)
    spans = [span for part in parts for span in grid.spans_down(part.key)]
    starts = {min(span.low for span in grid.spans_down(part.key)) for part in parts if spans}
    is_apart = parts[1:] and not run_on(spans) and max(starts) <= 3 > min(starts)
    return [[part] for part in parts] if is_apart else [parts]


def _heads(grid: Grid, column: int) -> list[str]:
    rows = grid.rows[: 1 if grid.has_head else MAX_HEADINGS + 2]
    return [row.cells[column] for row in rows if row.width > 1 or grid.has_head]


def _headed_by(grid: Grid, word: re.Pattern[str]) -> int | None:
    headed = (at for at in grid.columns for h in _heads(grid, at) if h and word.fullmatch(fold(h)))
    return next((at for at in headed if _is_mostly_rolls(grid, at)), None)


def _is_headed_as_rolls(grid: Grid, column: int) -> bool:
    if grid.spans_down(column):
        head = grid.head_of(column)
        named = die_in(head)
        return heads_rolls(head) or bool(not column and named and named.is_firm)
    # With no number under it, it is refused, unless it is only the die of the rows in it.
    cells = [row.cells[column] for row in grid.rows]
    head = next((each for each in _heads(grid, column)[:1] if heads_rolls(each)), "")
    is_unread = not die_in(head) or any(cell[:1].isdigit() for cell in cells[1:])
    return bool(head) and is_unread and fold(head) != "range" and not any(map(die_in, cells[1:]))


def _is_mostly_rolls(grid: Grid, column: int) -> bool:
    cells = [row.cells[column] for row in grid.rows if row.width > 1]
    count = sum(bool(rolls[column]) for rolls in grid.rolls) + sum(map(is_a_date, cells))
    return count > (len(grid.rows) > 2) and 2 * count >= sum(not is_nothing(c) for c in cells) - 1


def _holds_tops(grid: Grid, column: int) -> bool:
    """Whether it and the column before it hold the two ends of each range."""
    pairs = [rolls[column - 1 : column + 1] for rolls in grid.rolls if rolls[column - 1]]
    ends = [(low[0], (high or low)[0]) for low, high in pairs]
    if not TOP_WORD.fullmatch(fold(grid.head_of(column))) or len(grid.columns) < 3:
        return False
    are_ends = all(a.low == a.high <= (b.as_top or b.low) and b.low == b.high for a, b in ends)
    follow = sum(above[1].low + 1 == below[0].low for above, below in pairwise(ends))
    is_headed = bool(grid.head_of(column))
    are_columns = _is_mostly_rolls(grid, column - 1) and _is_mostly_rolls(grid, column)
    return are_ends and are_columns and (is_headed or 2 * follow >= len(ends))


def _weights(grid: Grid) -> int | None:
    for at in grid.columns:
        is_headed = any(WEIGHT_WORD.fullmatch(fold(head)) for head in _heads(grid, at))
        spans, head = grid.spans_down(at), grid.head_of(at)
        # Under "%" or "Chance", 01-60 is a roll of a d100.
        has_ranges = any(span.low != span.high for span in spans) and run_on(spans)
        if is_headed and not (has_ranges or (head == "%" and len(spans) == 100)):
            return at
    for at in grid.columns:
        shares = [*filter(None, (weight_in(row.cells[at]) for row in grid.rows))]
        if len(shares) > 1 and make_a_whole(shares) and not _is_mostly_rolls(grid, 0):
            return at
    return None


def _unnamed_rolls(grid: Grid) -> int | None:
    mostly = [at for at in grid.columns if _is_mostly_rolls(grid, at)]
    on_the_right = [
        at
        for at in mostly
        if at and are_rolls_on_the_right(grid.spans_down(at), is_a_column=not grid.head_of(at))
    ]
    if 0 not in mostly:
        return next(iter(on_the_right), None)
    ranges = (at for at in on_the_right if _has_ranges(grid, at) and run_on(grid.spans_down(at)))
    return next(ranges, 0) if _only_counts(grid, 0) else 0


def _has_ranges(grid: Grid, column: int) -> bool:
    return any(span.low != span.high for span in grid.spans_down(column))


def _only_counts(grid: Grid, column: int) -> bool:
    """As a spreadsheet's ID does."""
    if not COUNTER_WORD.fullmatch(fold(grid.head_of(column))) or _has_ranges(grid, column):
        return False
    lows = [span.low for span in grid.spans_down(column)]
    return lows[:1] in ([0], [1]) and lows == list(range(lows[0], lows[0] + len(lows)))


def _results(grid: Grid, keys: set[int]) -> tuple[int, ...]:
    others = (at for at in grid.columns if at not in keys)
    return tuple(at for at in others if at > min(keys) or not _only_counts(grid, at))


def _rivals(grid: Grid, first: int) -> list[int]:
    """Columns next to each other, such as one for each region, that roll for the same results."""

    def ends(column: int) -> tuple[int, int] | None:
        spans = grid.spans_down(column)
        is_whole = _has_ranges(grid, column) and run_on(spans) and grid.head_of(column)
        return (min(s.low for s in spans), max(s.high for s in spans)) if is_whole else None

    rivals = [first]
    for at in grid.columns[first + 1 :]:
        is_another_die = heads_rolls(grid.head_of(at)) and run_on(grid.spans_down(at))
        if not (ends(first) and ends(at) and (ends(at) == ends(first) or is_another_die)):
            break
        rivals.append(at)
    return rivals if len(rivals) < len(grid.columns) else [first]


def _side_by_side(grid: Grid, first: int, named: list[int]) -> list[Pairing]:
    whole, head = [Pairing(first, _results(grid, {first}))], grid.head_of(first)
    for width in range(2, len(grid.columns) // 2 + 1):
        keys = list(grid.columns[first::width])
        if len(grid.columns) % width or first >= width or not all(map(grid.spans_down, keys)):
            continue
        spans = [span for at in keys for span in grid.spans_down(at)]
        is_headed = all(at in named or (head and grid.head_of(at) == head) for at in keys)
        carries_on = run_on(spans) and not any(grid.head_of(at) for at in keys[1:])
        if is_headed or (
            carries_on and all(_is_mostly_rolls(grid, at) or at == keys[-1] for at in keys)
        ):
            starts = [(key, key - first) for key in keys]
            return [
                Pairing(key, tuple(at for at in range(start, start + width) if at != key))
                for key, start in starts
            ]
    return whole
