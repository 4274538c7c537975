"""Reading a random table as it is pasted from a book or a blog, or saved from a spreadsheet."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from bot.common.display import counted, listed
from bot.common.errors import Refusal
from bot.common.text import fold, quoted, tidy
from bot.formats import spreadsheets
from bot.rules.prep._table_dice import die_for, named_die
from bot.rules.prep._table_layouts import in_one_column, with_numbers_first
from bot.rules.prep._table_lines import RANGE, Line
from bot.rules.prep.tables import (
    MAX_FACE,
    MAX_ROW,
    MAX_ROWS,
    Chart,
    Reading,
    Row,
    faces_of,
    require_few_rolls,
    require_whole,
)

MAX_TEXT = 100_000  # characters
_MAX_HEADINGS = 5  # lines above the first row

_NUMBERED = re.compile(
    rf"[(\[*_]{{0,2}}{RANGE}[*_]{{0,2}}"
    r"(?:(?P<mark>[.:)\]][*_]{0,2}(?!\d)| ?[-−–—:=→](?= ))|(?= |$)) ?(?P<text>.*)"
)
_CELL = re.compile(rf"[(*_'=\"]{{0,2}}{RANGE}(?:[.,]00?)?[.)*_\"]{{0,3}}")
_BULLET = re.compile(r"[-*+–—] +|[•·▪◦●‣] *")
_RULE = re.compile(r"[-=_*:|+ ]+|```\w*")
_COLUMN = re.compile(r"\**(?:roll|result|entry|text|outcome|description|name|item|event)s?\**")
_HEADING = re.compile(rf"#+ .*|.*:|{_COLUMN.pattern}")
_SEPARATOR_LINE = re.compile(r"(?i)\Asep=.(?=[\r\n])")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(rf"\d\d?[-. ]+{_MONTH}|{_MONTH}-\d\d|\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}")
_LOOSE_DICE = re.compile(r"(?<![\w\[])\d*d\d+\b(?![^\[]*\]\])")
_AS_A_LIST = "If those numbers are part of the results, begin each row with a dash."


def read(text: str, *, is_spreadsheet: bool = False) -> Reading:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That table has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    require_few_rolls(text)
    text = _SEPARATOR_LINE.sub("", text.replace("\ufeff", "").replace("\u200b", ""))
    found = _lines(text, is_spreadsheet)
    if not (lines := [line for line in found if not line.is_heading]):
        raise Refusal("That table has no rows. Write one on each line, such as: 1-3 Dust")
    is_list = _is_numbered(lines) or any(_BULLET.match(each.strip()) for each in text.splitlines())
    turned = None if is_list else with_numbers_first(lines, "\t" in text, _MAX_HEADINGS)
    is_numbered = _is_numbered(lines := turned or lines)
    headings, rows, joined = _arranged(lines, is_numbered)
    headings[:0] = [line for line in found if line.is_heading]
    die, count = None, len(rows)
    if is_numbered:
        die = named_die(headings, int(rows[0].low))
        rows = in_one_column(rows, max(faces_of(die)) if die else None)
    _require_fitting(rows, is_numbered)
    chart = _numbered(rows, headings) if is_numbered else _even(rows)
    is_doubtful = bool(turned) or (is_numbered and not any(row.is_marked for row in rows))
    try:
        require_whole(chart)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_AS_A_LIST}" if is_doubtful else str(refusal)) from None
    notes = _notes(chart, headings, joined)
    if turned or (is_doubtful and not die and _read_like_counts(rows)):
        first = f"{quoted(rows[0].whole)} is the result {quoted(rows[0].text)}"
        notes.append(f"Its numbers were taken for rolls, so {first}. {_AS_A_LIST}")
    if len(rows) > count:
        notes.append("Rows that stood side by side were put one under another.")
    if is_spreadsheet and not (is_numbered or headings):
        notes.append(f"Its first row, {quoted(rows[0].whole)}, is a result and not a heading.")
    if any(row.columns > 1 for row in rows):
        notes.append("Where a row has several columns, they are joined with commas.")
    return Reading(chart, notes)


def _require_fitting(rows: list[Line], is_numbered: bool) -> None:
    if len(rows) == 1 and not is_numbered and "[[" not in rows[0].text:
        raise Refusal(
            "That is one row. Put each on a line of its own or, in a command, put ; between them."
        )
    if len(rows) > MAX_ROWS:
        raise Refusal(f"That table has {len(rows):,} rows; the limit is {MAX_ROWS:,}.")


def _read_like_counts(rows: list[Line]) -> bool:
    """As "3 goblins" does, and "3 Goblins" if it comes before 2."""
    lows = [int(row.low) for row in rows]
    return lows != sorted(lows) or all(row.text[:1].islower() for row in rows)


def _notes(chart: Chart, headings: list[Line], joined: list[Line]) -> list[str]:
    notes = []
    if titles := [quoted(line.whole) for line in headings if line.whole != chart.die]:
        notes.append(f"Taken for a heading, and left out: {listed(titles)}.")
    if joined:
        first = f"line {joined[0].number}, {quoted(joined[0].whole)}"
        notes.append(f"{counted(len(joined), 'line')} joined to the row above, such as {first}.")
    if loose := next(filter(None, (_LOOSE_DICE.search(row.text) for row in chart.rows)), None):
        notes.append(f"{loose[0]} stays as text. To have it rolled, write [[{loose[0]}]].")
    return notes


def _lines(text: str, is_spreadsheet: bool) -> list[Line]:
    if not is_spreadsheet and len(text.strip().splitlines()) == 1:
        text = "\n".join(_unflattened(tidy(text)))
    if len(text.splitlines()) > 5 * MAX_ROWS:
        raise Refusal(f"That table has far too many rows; the limit is {MAX_ROWS:,}.")
    found = _from_grid(text, is_spreadsheet) or [
        _from_prose(number, tidy(line)) for number, line in enumerate(text.splitlines(), 1)
    ]
    lines, after_gap = [], False
    for line in found:
        if is_row := bool(line.whole) and not _RULE.fullmatch(line.whole):
            lines.append(replace(line, may_continue=False) if after_gap else line)
        after_gap = not is_row
    return lines


def _unflattened(line: str) -> list[str]:
    """A command's option holds one line, so Discord runs pasted rows together."""
    if "| |" in line:
        return line.replace("| |", "|\n|").splitlines()
    if not _NUMBERED.fullmatch(line):
        marks = (r"^[-*•] | [-*•] ", ";", r"\|", r",(?![^\[]{0,100}\]\])")
        first = next((mark for mark in marks[line[0] not in "-*•" :] if re.search(mark, line)), "")
        return [f"- {part.rstrip(';')}" for part in (re.split(first, line) if first else [line])]
    if ";" in line and all(_NUMBERED.fullmatch(p.strip()) for p in line.strip(";").split(";")):
        return line.split(";")
    starts = list(re.finditer(rf"(?<![^ ]){RANGE}(?=[ .:)])", line))
    uses, cuts, wanted = Counter(int(each["low"]) for each in starts), [0], set[int]()
    for start in starts:
        if not start.start() or int(start["low"]) in wanted:
            if uses[int(start["low"])] > 1 and start.start():
                break
            cuts.append(start.start())
            last = int(start["high"] or start["low"])
            wanted = {last + 1, *([last + 5] if int(starts[0]["low"]) == 11 else [])}
    else:
        rows = [line[a:b].rstrip(" ,;|") for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
        # A range that is left over is probably a row that follows a gap or overlaps.
        if {each.start() for each in starts if each["high"]} <= set(cuts):
            return rows
    raise Refusal(
        "On one line, I cannot tell where each row begins: its numbers repeat, overlap or leave a"
        " gap. Put ; between rows, or leave rows out to get a form."
    )


def _from_prose(number: int, whole: str) -> Line:
    bullet = _BULLET.match(whole)
    text = whole[bullet.end() :] if bullet else whole
    found = _NUMBERED.fullmatch(text)
    is_marked = bool(found and (found["mark"] or (found["high"] and not bullet)))
    if not found or (bullet and not is_marked):
        return Line(number, whole, text, is_bullet=bool(bullet))
    return Line(number, whole, found["text"], found["low"], found["high"] or "", is_marked)


def _from_grid(text: str, is_spreadsheet: bool) -> list[Line]:
    """The lines of a table that has columns, or nothing if it has none."""
    grids = {mark: _cells(text, mark) for mark in "\t|;,"}
    columns = Counter(
        (mark, place)
        for mark, grid in grids.items()
        for cells in grid
        if sum(map(bool, cells)) > 1
        for place, cell in enumerate(cells)
        if (_CELL.fullmatch(cell) and (is_spreadsheet or not any(cells[:place])))
        or (not place and (is_spreadsheet or mark == "\t") and _DATE.fullmatch(fold(cell)))
    )
    filled = sum(map(any, grids["\t"]))
    for (mark, column), count in columns.most_common(1):
        if 2 * count >= filled - _MAX_HEADINGS and (count > 1 or filled < 3):
            return _with_numbers(grids[mark], column, may_wrap=mark == "\t" and not is_spreadsheet)
    if sum(line.lstrip().startswith("|") for line in text.splitlines()) > 1:
        return _without_numbers(grids["|"])
    if not is_spreadsheet:
        return []
    between_columns = (m for m in "\t;" if 2 * sum(len(c) > 1 for c in grids[m]) > filled)
    return _without_numbers(grids[next(between_columns, ",")])


def _without_numbers(grid: list[list[str]]) -> list[Line]:
    """Its heading is above a Markdown rule, or is a row such as "Result"."""
    rows, above = [", ".join(filter(None, cells)) for cells in grid], 0
    for number, cells in enumerate(grid[: _MAX_HEADINGS + 2], 1):
        if any(_COLUMN.fullmatch(fold(cell)) for cell in cells) and not above:
            above = number
            if any(fold(cell) in ("roll", "die", "dice") for cell in cells) and any(rows[number:]):
                raise Refusal("Each row needs a roll, such as 4 or 1-3, and a result beside it.")
        if re.fullmatch(r"[-:, ]+", rows[number - 1]):
            rows[number - 1], above = "", number
    return [
        Line(number, row, row, is_heading=True)
        if number <= above
        else replace(_from_prose(number, row), may_continue=False, columns=sum(map(bool, cells)))
        for number, (row, cells) in enumerate(zip(rows, grid, strict=True), 1)
    ]


def _cells(text: str, mark: str) -> list[list[str]]:
    rows = [line.split(mark) for line in text.splitlines()]
    if mark != "|":
        with suppress(Refusal):  # then the quotation marks are the text's own
            rows = [row.cells for row in spreadsheets.rows_in(text, mark)]
    return [[tidy(cell) for cell in cells] for cells in rows]


def _with_numbers(grid: list[list[str]], column: int, *, may_wrap: bool) -> list[Line]:
    """A row that is pasted from a page may run on to the next line, where a file's cannot."""
    rows = [cells + [""] * (column + 2 - len(cells)) for cells in grid]
    numbered = [cells for cells in rows if _CELL.fullmatch(cells[column])]
    has_two = _has_from_and_to([cells[column:] for cells in numbered])
    lines = []
    for number, cells in enumerate(rows, 1):
        whole = ", ".join(filter(None, cells))
        if _DATE.fullmatch(fold(cells[column])):
            raise Refusal(
                f"Row {number} has {quoted(cells[column])} for its numbers. A spreadsheet turns a"
                " range such as 1-3 into a date. Format that column as text, and type it again."
            )
        if found := _CELL.fullmatch(cells[column]):
            texts = [*filter(None, cells[:column] + cells[column + 1 + has_two :])]
            high = cells[column + 1] if has_two else found["high"] or ""
            lines.append(
                Line(number, whole, ", ".join(texts), found["low"], high, True, columns=len(texts))
            )
        else:
            rule = re.fullmatch(r"[-:, ]*", whole)
            line = _from_prose(number, "" if rule else whole)
            is_wrapped = may_wrap and not column and len(grid[number - 1]) == 1
            lines.append(replace(line, may_continue=is_wrapped))
    return lines


def _has_from_and_to(rows: list[list[str]]) -> bool:
    """Whether the first two columns hold the ends of each range."""
    if not all(re.fullmatch(r"\d{1,5} \d{1,5}", f"{a} {b}") and any(rest) for a, b, *rest in rows):
        return False
    return any(int(above[1]) + 1 == int(below[0]) for above, below in pairwise(rows))


def _is_numbered(lines: list[Line]) -> bool:
    numbered = [line for line in lines if line.low]
    lows = [int(line.low) for line in numbered]
    if len(lows) > 1 and set(lows) == {1} and not any(line.high for line in numbered):
        return False  # Markdown numbers such a list by itself
    if len(numbered) < sum(line.is_bullet for line in lines):
        return False
    set_apart = sum(line.is_marked for line in numbered)
    return 2 * len(numbered) >= len(lines) or set_apart > 1 or lows[:3] == [1, 2, 3]


def _arranged(lines: list[Line], numbered: bool) -> tuple[list[Line], list[Line], list[Line]]:
    """The headings, the rows, and the lines that were joined to the row above."""
    has_bullets = 2 * sum(line.is_bullet for line in lines) >= len(lines) - _MAX_HEADINGS > -4
    has_bullets = has_bullets and any(line.is_bullet for line in lines)
    if not (numbered or has_bullets):
        count = int(len(lines) > 1 and _is_heading(lines))
        return lines[:count], lines[count:], []
    headings: list[Line] = []
    rows: list[Line] = []
    joined = []
    for line in lines:
        if line.low if numbered else line.is_bullet:
            rows.append(line)
        elif not rows and len(headings) < _MAX_HEADINGS:
            headings.append(line)
        elif rows and (line.may_continue or not rows[-1].text):
            joined += [line] if rows[-1].text else []
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.whole}".strip())
        elif line.whole not in (heading.whole for heading in headings):  # again, on a new page
            mark = "number" if numbered else "bullet"
            raise Refusal(
                f"Line {line.number}, {quoted(line.whole)}, has no {mark}, and other rows do."
                " Give it one, or take it out."
            )
    return headings, rows, joined


def _is_heading(lines: list[Line]) -> bool:
    """Whether the first line of a plain list says what the list is."""
    first = fold(lines[0].whole)
    if lines[2:] and not lines[1].may_continue and all(line.may_continue for line in lines[2:]):
        return True  # the only blank line is under it
    return bool(_HEADING.fullmatch(first) or re.search(rf"(?<![\w\[])d{len(lines) - 1}\b", first))


def _row(line: Line, low: int, high: int, text: str) -> Row:
    if not text:
        raise Refusal(f"Line {line.number} has a number and no result. Write one after it.")
    if len(text) > MAX_ROW or max(low, high) > MAX_FACE:
        raise Refusal(
            f"Line {line.number} is past a limit: a row has up to {MAX_ROW:,} characters, and"
            f" numbers up to {MAX_FACE:,}."
        )
    return Row(low=low, high=high, text=text)


def _even(lines: list[Line]) -> Chart:
    all_ones = all(line.low for line in lines) and all(line.is_marked for line in lines)
    texts = [line.text if all_ones or not line.low else line.whole for line in lines]
    rows = [_row(line, n, n, texts[n - 1]) for n, line in enumerate(lines, 1)]
    return Chart(die=f"1d{len(rows)}", rows=tuple(rows))


def _numbered(lines: list[Line], headings: list[Line]) -> Chart:
    rows = []
    for place, line in enumerate(lines):
        low, high = int(line.low), int(last := line.high or line.low)
        if not high and (low or place):  # a d10 or a d100 shows its highest face as 0 or 00
            high = 10 ** len(last)
        rows.append(_row(line, low if low or not place else high, high, line.text))
    rows.sort(key=lambda row: row.low)
    return Chart(die=die_for(rows, headings), rows=tuple(rows))
