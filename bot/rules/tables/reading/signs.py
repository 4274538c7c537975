"""Signs that a list whose rolls were not read has some after all."""

import re
from itertools import pairwise

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.rules.dice.letters import keyboard_marks
from bot.rules.tables.reading.drafts import AS_A_LIST
from bot.rules.tables.reading.lines import Line
from bot.rules.tables.reading.spans import SPAN, run_on, spans_in

_LEADING_RANGE = re.compile(r"\d+[-~]\d+\b|[⚀-⚅]")
_RANGE = re.compile(r"\b\d\d-\d\d")
_ROLL_INSIDE = re.compile(rf"(?i)\D{{0,40}}(?P<roll>{SPAN})(?P<rest>.*)")
_NUMBER_APART = re.compile(r"(?:[,:] ?| \()\d{1,3}\)?$")
_LEADING_NUMBER = re.compile(r"(?i)[(\[#<>≤≥]?\d+(?!\d|d\d|st\b|nd\b|rd\b|th\b)")
_TIMES_AT_THE_END = re.compile(r"(?i) \(?[x×*] ?\d+\)?$")
_CODE = re.compile(
    r"(?i)^[{\[] ?[\"{]|^[{}\[\]],?$|\{[^{}]*(?:\||\d)[^{}]*\}|</?t[rdh]\b|^\"[\w ]+\": "
    r"|^(?:roll|range|weight|min|max|chance)s? ?[:=] ?[\[\"']?\d"
)


def require_none(lines: list[Line], rows: list[Line]) -> None:
    """Equal odds would be a guess."""
    for line in lines:
        if _CODE.search(line.text) and not (line.is_bullet and "{" in line.text):
            raise Refusal(
                f"Line {line.number}, {quoted(line.whole)}, looks like another program's code, and"
                " I cannot tell its odds. Paste the table as it is shown, or upload it as CSV."
            )
    if inner := next((row for row in rows if row.indent > rows[0].indent + 1), None):
        raise Refusal(
            f"Line {inner.number}, {quoted(inner.whole)}, is an item inside another. Put each"
            " list under a heading of its own, or line them up."
        )
    bare = [row for row in rows if not row.is_bullet and not (row.spans and row.is_marked)]
    bare += [row for row in rows if row.spans and row.spans[0].low != row.spans[0].high]
    for sign in (_LEADING_NUMBER.match, _TIMES_AT_THE_END.search, _LEADING_RANGE.match):
        signs = [row for row in bare if sign(keyboard_marks(row.whole))]
        if (signs and sign == _LEADING_RANGE.match) or 2 * len(signs) > len(rows) > 1:
            raise Refusal(
                f"I cannot read the number in line {signs[0].number}, {quoted(signs[0].whole)}, as"
                " a roll such as 1-3 or a chance such as 25%. " + AS_A_LIST
            )
    crowded = [row for row in rows if len(_RANGE.findall(keyboard_marks(row.text))) > 1]
    if crowded[1:] and 2 * len(crowded) >= len(rows) and not crowded[0].is_bullet:
        raise Refusal(
            f"Line {crowded[0].number}, {quoted(crowded[0].whole)}, has several ranges. I cannot"
            " tell which result each is for. Give each result a row, with its roll first."
        )
    if len(rows) == 1 and "[[" not in rows[0].text:
        raise Refusal(
            "That is one row. Put each on a line of its own or, in a command, put ; between them."
        )


def question_about(rows: list[Line]) -> str:
    """What leaves it in doubt whether these are one list, with equal odds."""
    inside = [_ROLL_INSIDE.match(keyboard_marks(row.text)) for row in rows]
    spans = [span for found in inside if found for span in spans_in(found["roll"])]
    has_ranges = any(span.low != span.high or span.is_open for span in spans)
    if all(inside) and has_ranges and run_on(spans) and any(m and m["rest"] for m in inside):
        return "Its rows have numbers like rolls inside them. If so, put each first on its line."
    if any(row.is_bullet or row.spans for row in rows):
        return ""
    if all(_NUMBER_APART.search(row.whole) for row in rows[len(rows) > 2 :]):
        return "Each row ends with a number. If those are weights, head them with the word Weight."
    starts = [0, *(at for at, row in enumerate(rows) if at and not row.may_continue), len(rows)]
    if starts[2:] and all(end - start > 2 for start, end in pairwise(starts)):
        return "It has groups of lines. If each is a table, end its title with a colon."
    return ""
