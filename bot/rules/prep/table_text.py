"""Reading a random table as it is pasted from a book or a blog, or saved from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.rules.display import counted, listed
from bot.rules.errors import Refusal
from bot.rules.prep.tables import (
    D66,
    MAX_FACE,
    MAX_ROW,
    MAX_ROWS,
    Chart,
    Reading,
    Row,
    faces_of,
    require_whole,
)
from bot.rules.text import fold, quoted, tidy

MAX_TEXT = 100_000  # characters
_MAX_HEADINGS = 5  # lines above the first row
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)

_RANGE = (
    r"(?P<low>\d{1,5})(?:(?: ?[-−–—‐‑‒] ?| to | or |\.\.)(?P<high>\d{1,5})(?![\dd])"
    r"|\+| or (?:more|less|higher|lower)\b)?"
)
_NUMBERED = re.compile(
    rf"[(\[*_]{{0,2}}{_RANGE}[*_]{{0,2}}"
    r"(?:(?P<mark>[.:)\]][*_]{0,2}(?!\d)| ?[-−–—:=→](?= ))|(?= |$)) ?(?P<text>.*)"
)
_CELL = re.compile(rf"[(*_'=\"]{{0,2}}{_RANGE}(?:[.,]00?)?[.)*_\"]{{0,3}}")
_BULLET = re.compile(r"[-*+–—] +|[•·▪◦●‣] *")
_RULE = re.compile(r"[-=_*:|+ ]+|```\w*")
_DIE = re.compile(r"(?<![\w\[])\d{0,2}d(?:\d{1,5}|%)(?:\+\d{0,2}d\d{1,3})?(?:[-+]\d{1,3})?(?!\w)")
_COLUMN = re.compile(r"\**(?:roll|result|entry|text|outcome|description|name|item|event)s?\**")
_HEADING = re.compile(rf"#+ .*|.*:|{_COLUMN.pattern}")
_SEPARATOR_LINE = re.compile(r"(?i)\Asep=.(?=[\r\n])")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(rf"\d\d?[-. ]+{_MONTH}|{_MONTH}-\d\d|\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}")
_LOOSE_DICE = re.compile(r"(?<![\w\[])\d*d\d+\b(?![^\[]*\]\])")
_AS_A_LIST = "If those numbers are part of the results, begin each row with a dash."


@dataclass(frozen=True)
class _Line:
    number: int
    whole: str
    text: str  # less its numbers or its bullet
    low: str = ""  # as written, since 00 is not 0
    high: str = ""
    is_marked: bool = False  # its number is set apart, and so is no part of its text
    is_bullet: bool = False
    is_heading: bool = False
    columns: int = 1  # of text
    may_continue: bool = True  # the row above, as a line that was wrapped does


def read(text: str, *, is_spreadsheet: bool = False) -> Reading:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That table has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    text = _SEPARATOR_LINE.sub("", text.replace("\ufeff", "").replace("\u200b", ""))
    found = _lines(text, is_spreadsheet)
    if not (lines := [line for line in found if not line.is_heading]):
        raise Refusal("That table has no rows. Write one on each line, such as: 1-3 Dust")
    is_numbered = _is_numbered(lines)
    headings, rows, joined = _arranged(lines, is_numbered)
    headings[:0] = [line for line in found if line.is_heading]
    if len(rows) == 1 and not is_numbered and "[[" not in rows[0].text:
        raise Refusal(
            "That is one row. Put each on a line of its own or, in a command, put ; between them."
        )
    if len(rows) > MAX_ROWS:
        raise Refusal(f"That table has {len(rows):,} rows; the limit is {MAX_ROWS:,}.")
    chart = _numbered(rows, headings) if is_numbered else _even(rows)
    try:
        require_whole(chart)
    except Refusal as refusal:
        is_doubtful = is_numbered and not any(row.is_marked for row in rows)
        raise Refusal(f"{refusal} {_AS_A_LIST}" if is_doubtful else str(refusal)) from None
    notes = _notes(chart, headings, joined)
    if is_spreadsheet and not (is_numbered or headings):
        notes.append(f"Its first row, {quoted(rows[0].whole)}, is a result and not a heading.")
    if any(row.columns > 1 for row in rows):
        notes.append("Where a row has several columns, they are joined with commas.")
    return Reading(chart, notes)


def _notes(chart: Chart, headings: list[_Line], joined: list[_Line]) -> list[str]:
    notes = []
    if titles := [quoted(line.whole) for line in headings if line.whole != chart.die]:
        notes.append(f"Taken for a heading, and left out: {listed(titles)}.")
    if joined:
        first = f"line {joined[0].number}, {quoted(joined[0].whole)}"
        notes.append(f"{counted(len(joined), 'line')} joined to the row above, such as {first}.")
    if loose := next(filter(None, (_LOOSE_DICE.search(row.text) for row in chart.rows)), None):
        notes.append(f"{loose[0]} stays as text. To have it rolled, write [[{loose[0]}]].")
    return notes


def _lines(text: str, is_spreadsheet: bool) -> list[_Line]:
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
        return [f"- {part}" for part in (re.split(first, line) if first else [line])]
    if ";" in line and all(_NUMBERED.fullmatch(p.strip()) for p in line.strip(";").split(";")):
        return line.split(";")
    starts = list(re.finditer(rf"(?<![^ ]){_RANGE}(?=[ .:)])", line))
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


def _from_prose(number: int, whole: str) -> _Line:
    bullet = _BULLET.match(whole)
    text = whole[bullet.end() :] if bullet else whole
    found = _NUMBERED.fullmatch(text)
    is_marked = bool(found and (found["mark"] or (found["high"] and not bullet)))
    if not found or (bullet and not is_marked):
        return _Line(number, whole, text, is_bullet=bool(bullet))
    return _Line(number, whole, found["text"], found["low"], found["high"] or "", is_marked)


def _from_grid(text: str, is_spreadsheet: bool) -> list[_Line]:
    """The lines of a table that has columns, or nothing if it has none."""
    grids = {mark: _cells(text, mark) for mark in "\t|;,"}
    columns = Counter(
        (mark, place)
        for mark, grid in grids.items()
        for cells in grid
        if sum(map(bool, cells)) > 1
        for place, cell in enumerate(cells)
        if _CELL.fullmatch(cell) and (is_spreadsheet or not any(cells[:place]))
    )
    filled = sum(map(any, grids["\t"]))
    for (mark, column), count in columns.most_common(1):
        if 2 * count >= filled - _MAX_HEADINGS and (count > 1 or filled < 3):
            return _with_numbers(grids[mark], column)
    if sum(line.lstrip().startswith("|") for line in text.splitlines()) > 1:
        return _without_numbers(grids["|"])
    if not is_spreadsheet:
        return []
    between_columns = (m for m in "\t;" if 2 * sum(len(c) > 1 for c in grids[m]) > filled)
    return _without_numbers(grids[next(between_columns, ",")])


def _without_numbers(grid: list[list[str]]) -> list[_Line]:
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
        _Line(number, row, row, is_heading=True)
        if number <= above
        else replace(_from_prose(number, row), may_continue=False, columns=sum(map(bool, cells)))
        for number, (row, cells) in enumerate(zip(rows, grid, strict=True), 1)
    ]


def _cells(text: str, mark: str) -> list[list[str]]:
    rows = [line.split(mark) for line in text.splitlines()]
    if mark != "|":
        with suppress(csv.Error):  # then the quotation marks are the text's own
            lines = io.StringIO(text, newline="")
            rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    return [[tidy(cell) for cell in cells] for cells in rows]


def _with_numbers(grid: list[list[str]], column: int) -> list[_Line]:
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
                _Line(number, whole, ", ".join(texts), found["low"], high, True, columns=len(texts))
            )
        else:
            rule = re.fullmatch(r"[-:, ]*", whole)
            lines.append(replace(_from_prose(number, "" if rule else whole), may_continue=False))
    return lines


def _has_from_and_to(rows: list[list[str]]) -> bool:
    """Whether the first two columns hold the ends of each range."""
    if not all(re.fullmatch(r"\d{1,5} \d{1,5}", f"{a} {b}") and any(rest) for a, b, *rest in rows):
        return False
    return any(int(above[1]) + 1 == int(below[0]) for above, below in pairwise(rows))


def _is_numbered(lines: list[_Line]) -> bool:
    numbered = [line for line in lines if line.low]
    lows = [int(line.low) for line in numbered]
    if len(lows) > 1 and set(lows) == {1} and not any(line.high for line in numbered):
        return False  # Markdown numbers such a list by itself
    if len(numbered) < sum(line.is_bullet for line in lines):
        return False
    set_apart = sum(line.is_marked for line in numbered)
    return 2 * len(numbered) >= len(lines) or set_apart > 1 or lows[:3] == [1, 2, 3]


def _arranged(lines: list[_Line], numbered: bool) -> tuple[list[_Line], list[_Line], list[_Line]]:
    """The headings, the rows, and the lines that were joined to the row above."""
    has_bullets = 2 * sum(line.is_bullet for line in lines) >= len(lines) - _MAX_HEADINGS > -4
    has_bullets = has_bullets and any(line.is_bullet for line in lines)
    if not (numbered or has_bullets):
        count = int(len(lines) > 1 and _is_heading(lines))
        return lines[:count], lines[count:], []
    headings: list[_Line] = []
    rows: list[_Line] = []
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


def _is_heading(lines: list[_Line]) -> bool:
    """Whether the first line of a plain list says what the list is."""
    first = fold(lines[0].whole)
    return bool(_HEADING.fullmatch(first) or re.search(rf"(?<![\w\[])d{len(lines) - 1}\b", first))


def _row(line: _Line, low: int, high: int, text: str) -> Row:
    if not text:
        raise Refusal(f"Line {line.number} has a number and no result. Write one after it.")
    if len(text) > MAX_ROW or max(low, high) > MAX_FACE:
        raise Refusal(
            f"Line {line.number} is past a limit: a row has up to {MAX_ROW:,} characters, and"
            f" numbers up to {MAX_FACE:,}."
        )
    return Row(low=low, high=high, text=text)


def _even(lines: list[_Line]) -> Chart:
    all_ones = all(line.low for line in lines) and all(line.is_marked for line in lines)
    texts = [line.text if all_ones or not line.low else line.whole for line in lines]
    rows = [_row(line, n, n, texts[n - 1]) for n, line in enumerate(lines, 1)]
    return Chart(die=f"1d{len(rows)}", rows=tuple(rows))


def _numbered(lines: list[_Line], headings: list[_Line]) -> Chart:
    rows = []
    for place, line in enumerate(lines):
        low, high = int(line.low), int(last := line.high or line.low)
        if not high and (low or place):  # a d10 or a d100 shows its highest face as 0 or 00
            high = 10 ** len(last)
        rows.append(_row(line, low if low or not place else high, high, line.text))
    rows.sort(key=lambda row: row.low)
    return Chart(die=_die_for(rows, headings), rows=tuple(rows))


def _die_for(rows: list[Row], headings: list[_Line]) -> str:
    """The one that a heading names, or else the usual one for these numbers."""
    low, high = rows[0].low, max(row.high for row in rows)
    named = [die for line in headings for die in _DIE.findall(fold(line.whole))]
    for die in (each.replace("%", "100") for each in reversed(named)):
        if (low, die) == (0, "d100") or (low, die) == (1, "d66") or not faces_of(die):
            continue
        return f"1{die}" if die[0] == "d" and die != "d66" else die
    if low <= 1:
        return f"1d{high}" if low else f"1d{high + 1}-1"
    if low >= 11 and high > 16 and all(row.low in D66 and row.high in D66 for row in rows):
        return "d66"
    is_usual = low <= 4 and high % low == 0 and high // low in _USUAL_SIDES
    return f"{low}d{high // low}" if is_usual else f"1d{high}"
