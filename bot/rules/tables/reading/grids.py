"""A table with columns, as Markdown, a spreadsheet or a page that was copied has them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.common.display import counted, listed
from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.formats.spreadsheets import Row
from bot.rules.tables.reading import columns, lists
from bot.rules.tables.reading.columns import Pairing
from bot.rules.tables.reading.drafts import AS_A_LIST, Draft, Entry
from bot.rules.tables.reading.grid import Grid, is_nothing, running_down
from bot.rules.tables.reading.headings import (
    BOTTOM_WORD,
    COUNTER_WORD,
    RESULT_WORD,
    WEIGHT_WORD,
    die_in,
    heads_rolls,
    less_its_die,
)
from bot.rules.tables.reading.lines import MAX_HEADINGS, Line, has_none, line_of
from bot.rules.tables.reading.spans import Span, Spans, Weight, roll_in, weight_in

_SAY_NO_MORE = (COUNTER_WORD, RESULT_WORD, WEIGHT_WORD)
_HEAD_WORDS = (WEIGHT_WORD, BOTTOM_WORD)
_JOINED = "Its columns are joined. For a table from each, use the columns option."


@dataclass
class _Run:
    """Rows that have rolls, under those that have none."""

    above: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    never: int = 0  # rows with a dash for a roll

    @property
    def head(self) -> Row | None:
        return next((row for row in reversed(self.above) if row.width > 1), None)


def drafts_of(grid: Grid, above: list[str], by_column: bool) -> list[Draft]:
    """`above` are headings that were found already, the nearest first."""
    grid, note = running_down(grid)
    tables = columns.tables_of(grid)
    if not tables:
        return _without_rolls(grid, above, by_column)
    drafts = []
    for parts in tables:
        grid.require_no_dates(parts[0].key)
        runs = _runs(grid, parts[0])
        for run in runs:
            for shown in _each_column(parts) if by_column else [parts]:
                draft = _draft(run, shown, above)
                path = _name(run, shown, is_stacked=bool(runs[1:]), has_others=len(tables) > 1)
                drafts.append(
                    replace(draft, path=path, notes=[*filter(None, [note]), *draft.notes])
                )
    return drafts


def _each_column(parts: list[Pairing]) -> Iterator[list[Pairing]]:
    for place in range(len(parts[0].results)):
        yield [replace(part, results=part.results[place : place + 1]) for part in parts]


def _name(
    run: _Run, parts: list[Pairing], *, is_stacked: bool, has_others: bool
) -> tuple[str, ...]:
    titles = [" ".join(filter(None, row.cells)) for row in run.above if row.width == 1][-1:]
    head, part = run.head.cells if run.head else None, parts[0]
    if head and (is_stacked or has_others):
        titles.append(head[part.key])
    if head and len(part.results) == 1 and not RESULT_WORD.fullmatch(fold(head[part.results[0]])):
        titles.append(head[part.results[0]])
    return tuple(filter(None, map(less_its_die, titles)))


def _key_of(row: Row, part: Pairing) -> Spans | Weight | None:
    cell = row.cells[part.key]
    if part.is_weights:
        return weight_in(cell)
    spans, top = roll_in(cell), roll_in(row.cells[part.top]) if part.top is not None else ()
    if spans and top:
        high = top[0].as_top if top[0].as_top and spans[0].low > 0 else top[0].high
        return (Span(spans[0].low, high, is_open_above=top[0].is_open_above),)
    return spans


def _runs(grid: Grid, part: Pairing) -> list[_Run]:
    """Another table begins under a heading, where the numbers start again."""
    runs, between = [_Run()], list[Row]()
    for row in grid.rows:
        run, cell = runs[-1], row.cells[part.key]
        if cell and is_nothing(cell):
            run.never += 1
        elif not _key_of(row, part):
            between.append(row)
        else:
            if not run.rows:
                run.above = between
            elif between and not part.is_weights and _starts_again(run, row, part.key):
                runs.append(_Run(between))
            else:
                _take_in(grid, run, between, part)
            runs[-1].rows.append(row)
            between = []
    if runs[-1].rows:
        _take_in(grid, runs[-1], between, part)
    elif between[1:]:
        raise _unread(between[1 if between[0].width > 1 or grid.has_head else -1], part)
    for run in runs:
        if slip := _slip_among(run.above, part):
            raise _unread(slip, part)
    return runs


def _starts_again(run: _Run, row: Row, column: int) -> bool:
    first, last = (roll_in(each.cells[column]) for each in (run.rows[0], run.rows[-1]))
    return roll_in(row.cells[column])[0].low <= min(first[0].low + 2, last[-1].high)


def _slip_among(above: list[Row], part: Pairing) -> Row | None:
    """A first row whose roll cannot be read must not pass for a heading."""
    is_under_the_head = False
    for row in (each for each in above if each.width > 1 or not each.cells[part.key]):
        cell = row.cells[part.key]
        if is_under_the_head or (row is not above[0] and cell[:1].isdigit() and not die_in(cell)):
            return row
        is_under_the_head = heads_rolls(cell) or any(w.fullmatch(fold(cell)) for w in _HEAD_WORDS)
    return None


def _take_in(grid: Grid, run: _Run, between: list[Row], part: Pairing) -> None:
    """Rows with no roll among those that have one."""
    for row in between:
        if grid.may_wrap and row.width == 1 and row.cells[0] and not part.key:
            last, at = run.rows[-1], max(at for at, cell in enumerate(run.rows[-1].cells) if cell)
            cells = [*last.cells]
            cells[max(at, 1)] = f"{cells[at] if at else ''} {row.cells[0]}".strip()
            run.rows[-1] = Row(last.number, cells)
        elif row.cells not in (each.cells for each in run.above):  # again, on a new page
            raise _unread(row, part)


def _unread(row: Row, part: Pairing) -> Refusal:
    if cell := row.cells[part.key] if row.width > 1 else "":
        wanted = "a weight such as 3 or 25%" if part.is_weights else "a roll such as 4 or 1-3"
        return Refusal(f"In line {row.number}, I cannot read {quoted(cell)} as {wanted}.")
    whole = ", ".join(filter(None, row.cells))
    return has_none(row.number, whole, "weight" if part.is_weights else "number")


def _draft(run: _Run, parts: list[Pairing], above: list[str]) -> Draft:
    head = run.head.cells if run.head else []
    titles = [", ".join(filter(None, row.cells)) for row in run.above if row is not run.head]
    over = head[parts[0].key] if head else ""
    draft = Draft([], [over, *reversed(titles[-MAX_HEADINGS:]), *above], mentions=head)
    for part in parts:
        for row in run.rows:
            key, text = _key_of(row, part), _text(row, part.results, head)
            if isinstance(key, Weight):
                draft.entries.append(Entry(row.number, text, weight=_as_headed(key, over)))
            elif key:
                draft.entries.append(Entry(row.number, text, key))
            elif not (is_nothing(text) and is_nothing(row.cells[part.key])):
                raise _unread(row, part)
    if parts[1:]:
        draft.entries.sort(key=lambda entry: entry.spans[0].as_top or entry.spans[0].low)
        draft.notes.append("Rows that stood side by side were put one under another.")
    if titles:
        shown = [quoted(title) for title in titles[:MAX_HEADINGS]]
        draft.notes.append(f"Taken for a heading, and left out: {listed(shown)}.")
    if run.never:
        draft.notes.append(f"Left out, for having no roll: {counted(run.never, 'row')}.")
    draft.notes += [_JOINED] if parts[0].results[1:] else []
    is_said = heads_rolls(over) or any(word.fullmatch(fold(over)) for word in _SAY_NO_MORE)
    draft.column = "" if is_said or parts[0].top is not None else over
    draft.doubt = "" if over else AS_A_LIST
    return draft


def _as_headed(weight: Weight, head: str) -> Weight:
    """Under "Chance (%)", 60 is 60%, and so must leave no gap."""
    is_percent = not weight.is_share and ("%" in head or fold(head).startswith("percent"))
    return (weight_in(f"{float(weight.amount):g}%") or weight) if is_percent else weight


def _text(row: Row, results: tuple[int, ...], head: list[str]) -> str:
    """Where there are several, each has its column's name, unless that is only "Result"."""
    shown = [at for at in results if not is_nothing(row.cells[at])]
    if not shown:
        return next((row.cells[at] for at in results if row.cells[at]), "")
    names = [head[at] if head and results[1:] else "" for at in shown]
    names = ["" if RESULT_WORD.fullmatch(fold(name)) else name for name in names]
    cells = (
        ": ".join(filter(None, (name, row.cells[at])))
        for name, at in zip(names, shown, strict=True)
    )
    return ("; " if any(names) else ", ").join(cells)


def _head_rows(grid: Grid) -> int:
    """Its head is above a Markdown rule, or is a row with a word such as "Result" or a die."""
    for place, row in enumerate(grid.rows[: MAX_HEADINGS + 2], 1):
        words = (cell for cell in row.cells if cell)
        is_head = any(RESULT_WORD.fullmatch(fold(cell)) for cell in words)
        if grid.has_head or is_head or (place == 1 and heads_rolls(row.cells[0])):
            return place
    return 0


def _without_rolls(grid: Grid, above: list[str], by_column: bool) -> list[Draft]:
    count = _head_rows(grid) or int(by_column)
    *titles, head = grid.rows[:count] or [Row(0, [""] * len(grid.columns))]
    above = [*(", ".join(filter(None, row.cells)) for row in reversed(titles)), *above]
    drafts = []
    for shown in [[at] for at in grid.columns] if by_column else [list(grid.columns)]:
        lines = [line for row in grid.rows[count:] if (line := _as_a_line(row, shown))]
        first, *others = (head.cells[at] for at in shown)
        draft = lists.draft_of(lines, [first, *above])
        draft.mentions += others
        is_plain = bool(draft.entries) and not (draft.entries[0].spans or draft.entries[0].weight)
        if is_plain and not count and len(draft.entries) == len(lines):
            whole = quoted(lines[0].whole)
            draft.notes.append(f"Its first row, {whole}, is a result and not a heading.")
        draft.notes += [_JOINED] if is_plain and others else []
        draft.is_like_a_lookup = is_plain and bool(others) and not any(map(die_in, [first, *above]))
        is_named = not others and not RESULT_WORD.fullmatch(fold(first))
        drafts.append(replace(draft, path=(less_its_die(first),)) if is_named else draft)
    return drafts


def _as_a_line(row: Row, shown: list[int]) -> Line | None:
    if not (texts := [row.cells[at] for at in shown if row.cells[at]]):
        return None
    line = line_of(row.number, ", ".join(texts), is_plain=True)
    return replace(line, may_continue=False, columns=len(texts))
