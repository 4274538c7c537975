"""Random tables, whose rows may hold dice and roll other tables."""

import re
from collections.abc import Container, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from bot.common.display import listed, number
from bot.common.errors import Refusal
from bot.common.model import Frozen
from bot.common.text import fold, near_miss, quoted
from bot.rules.dice import Dice, free
from bot.rules.dice.expression import require_no_zero_divisor
from bot.rules.dice.notation import parse

MAX_ROWS = 1000
MAX_ROWS_IN_ALL = 20_000
MAX_ROW = 1000  # characters
MAX_FACE = 10_000
MAX_DEPTH = 10  # tables within tables
MAX_ROLLS = 100  # of tables and dice, for one result
MAX_DIFFERENT_ROLLS = 5000  # between double brackets, in one upload
MAX_RESULT = 3000  # characters
D66 = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))

_INLINE = re.compile(r"\[\[([^\[\]]+)\]\]")
_TABLE = re.compile(r"(?i)\s*/?table\s+(?:roll\s+name: ?)?(\S.*?)\s*")
_DICE = re.compile(r"(\d{0,2})d(\d{1,5})")
_Face = Annotated[int, Field(ge=0, le=MAX_FACE)]


class Row(Frozen):
    low: _Face
    high: _Face
    text: Annotated[str, Field(min_length=1, max_length=MAX_ROW)]

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


class Chart(Frozen):
    """A table's rows, which between them take every number that its die can show."""

    die: Annotated[str, Field(max_length=30)]
    rows: Annotated[tuple[Row, ...], Field(min_length=1, max_length=MAX_ROWS)]

    def __str__(self) -> str:
        """As text that reads back as the same table."""
        return "\n".join([self.die, *(f"{row.span}: {row.text}" for row in self.rows)])

    def tables_rolled(self) -> set[str]:
        inlines = {inline for row in self.rows for inline in _INLINE.findall(row.text)}
        return set(map(fold, filter(None, map(table_called, inlines))))

    def rolling_only(self, known: Container[str]) -> "Chart":
        """With “…” for each roll of any other table, as such a roll reads in play."""

        def kept(inline: re.Match[str]) -> str:
            name = table_called(inline[1])
            return inline[0] if name is None or fold(name) in known else "…"

        rows = (row.replace(text=_INLINE.sub(kept, row.text)) for row in self.rows)
        return self.replace(rows=tuple(rows))


@dataclass(frozen=True)
class Reading:
    """A table as it was read from text."""

    chart: Chart
    notes: list[str]  # what was passed over or joined, for the GM to check


def table_called(inline: str) -> str | None:
    """The name in what stands between double brackets, if that rolls a table."""
    found = _TABLE.fullmatch(inline)
    return found[1] if found else None


@lru_cache
def faces_of(die: str) -> range | tuple[int, ...]:
    """The totals of d66, or of a sum such as 2d6, d4+d6 or 1d100-1. Empty for anything else."""
    if die == "d66":
        return D66
    if not re.fullmatch(rf"{_DICE.pattern}(\+{_DICE.pattern})?([-+]\d{{1,3}})?", die):
        return ()
    pools = [(int(count or 1), int(sides)) for count, sides in _DICE.findall(die)]
    added = int(_DICE.sub("", die).replace("++", "+").replace("+-", "-").rstrip("+") or 0)
    lowest, highest = sum(n for n, _ in pools) + added, sum(n * s for n, s in pools) + added
    is_fair = all(count and sides for count, sides in pools)
    return range(lowest, highest + 1) if is_fair and 0 <= lowest <= highest <= MAX_FACE else ()


def require_whole(chart: Chart) -> None:
    """Each number that the die can show has one row, and each row's dice can be rolled."""
    if not (faces := faces_of(chart.die)):
        raise Refusal(f"A table cannot be rolled on {quoted(chart.die)}.")
    unmet, before = iter(faces), None
    for row in chart.rows:
        if before and row.low <= before.high:
            raise Refusal(
                f"Rows {before.span} and {row.span} overlap at {row.low}. Give each number one row."
            )
        if row.low not in faces or row.high not in faces or row.low > row.high:
            raise Refusal(f"Row {row.span} cannot come up on {chart.die}. Correct its numbers.")
        if (first := next(unmet)) != row.low:
            raise _gap(first, faces[faces.index(row.low) - 1], chart.die)
        for _ in range(faces.index(row.high) - faces.index(row.low)):
            next(unmet)
        before = row
        _require_rollable(row)
    if (left := next(unmet, None)) is not None:
        raise _gap(left, faces[-1], chart.die)


def _gap(low: int, high: int, die: str) -> Refusal:
    span = low if low == high else f"{low}-{high}"
    return Refusal(f"There is a gap: on {die}, no row has {span}. Add one, or widen another.")


def _require_rollable(row: Row) -> None:
    if "[[" in _INLINE.sub("", row.text):
        raise Refusal(f"Row {row.span} has a [[ that is never closed. A roll ends with ]].")
    for inline in dict.fromkeys(_INLINE.findall(row.text)):
        if table_called(inline) is None and (problem := _problem_of(inline)):
            raise Refusal(
                f"In row {row.span}, {quoted(inline)} is neither dice nor “table” and a name."
                f" {problem}"
            )


@lru_cache(maxsize=MAX_DIFFERENT_ROLLS)
def _problem_of(notation: str) -> str:
    try:
        for formula in parse(notation, {}):
            require_no_zero_divisor(formula.expression)
    except Refusal as refusal:
        return str(refusal)
    return ""


def require_few_rolls(text: str) -> None:
    if len(set(_INLINE.findall(text))) > MAX_DIFFERENT_ROLLS:
        raise Refusal(f"That has over {MAX_DIFFERENT_ROLLS:,} different [[rolls]], the limit.")


def _total(notation: str, dice: Dice) -> str:
    return ", ".join(number(each.total) for each in free.roll(notation, {}, dice))


def _tables_in(row: Row) -> Iterator[str]:
    return filter(None, map(table_called, dict.fromkeys(_INLINE.findall(row.text))))


def require_ending(name: str, charts: Mapping[str, Chart], ending: set[str] | None = None) -> None:
    """The tables that this one rolls exist, and some roll of it ends. `charts` has folded keys.

    To check many, pass the same `ending` each time: it gathers those that are known to end.
    """
    for row in charts[fold(name)].rows:
        for other in _tables_in(row):
            if fold(other) not in charts:
                close = near_miss(other, charts)
                advice = f"Did you mean {quoted(close)}?" if close else "Add that table first."
                raise Refusal(
                    f"Row {row.span} rolls {quoted(other)}, and there is no such table. {advice}"
                )
    ending = set() if ending is None else ending
    needs: dict[str, set[frozenset[str]]] = {}
    reached = {fold(name)}
    while unread := reached - needs.keys() - ending:
        for key in unread:
            rolled = (map(fold, _tables_in(row)) for row in charts[key].rows)
            needs[key] = {frozenset(filter(charts.__contains__, each)) for each in rolled}
            if frozenset() not in needs[key]:
                reached.update(*needs[key])
    while more := {key for key in reached - ending if any(n <= ending for n in needs[key])}:
        ending |= more
    if fold(name) not in ending:
        others = sorted(map(quoted, reached - ending - {fold(name)}))
        through = f", or {listed(others[:3], 'or')}, which never ends either" if others else ""
        raise Refusal(f"Every row of {name} rolls it again{through}. Add a row that does not.")


@dataclass
class Draw:
    """One result from a table, with all that its row rolled in turn."""

    charts: Mapping[str, Chart]  # by folded name
    dice: Dice
    working: str = ""  # the first table's own die, such as "1d6 (4) = 4"
    warnings: set[str] = field(default_factory=set)
    text: str = ""
    _rolls: int = 0

    def rolling(self, name: str) -> Iterator[str]:
        """Work out `text`. It yields each table's folded name before it looks in `charts`."""
        self.text = yield from self._from_table(name, 1)
        if len(self.text) > MAX_RESULT:
            self.warnings.add(f"It is cut off at {MAX_RESULT:,} characters.")
            self.text = self.text[: MAX_RESULT - 1] + "…"

    def _from_table(self, name: str, depth: int) -> Generator[str, None, str]:
        yield fold(name)
        if (chart := self.charts.get(fold(name))) is None:
            self.warnings.add("It rolls a table that is gone.")
            return "…"
        (thrown,) = free.roll(chart.die, {}, self.dice)
        self.working = self.working or thrown.sum
        row = next(row for row in chart.rows if row.low <= thrown.total <= row.high)
        pieces = _INLINE.split(row.text)
        for at in range(1, len(pieces), 2):
            pieces[at] = yield from self._filled(pieces[at], depth)
        return "".join(pieces)

    def _filled(self, inline: str, depth: int) -> Generator[str, None, str]:
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            self.warnings.add(f"It stopped after {MAX_ROLLS} rolls.")
        elif (name := table_called(inline)) is None:
            return _total(inline, self.dice)
        elif depth >= MAX_DEPTH:
            self.warnings.add(f"It stopped {MAX_DEPTH} tables deep.")
        else:
            return (yield from self._from_table(name, depth + 1))
        return "…"


def require_few_rows(charts: Iterable[Chart]) -> None:
    if (count := sum(len(chart.rows) for chart in charts)) > MAX_ROWS_IN_ALL:
        raise Refusal(
            f"A campaign's tables hold {MAX_ROWS_IN_ALL:,} rows in all, and that makes {count:,}."
        )
