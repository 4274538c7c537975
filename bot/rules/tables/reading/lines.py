"""One line of a list: its bullet, its roll or its chance, and its text."""

import re
from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.text import quoted, tidy
from bot.formats.markdown_text import plain
from bot.rules.dice.letters import keyboard_marks
from bot.rules.tables.reading.headings import die_in
from bot.rules.tables.reading.spans import ROLL, Spans, next_after, spans_in

MAX_HEADINGS = 5  # lines above the first row

_MARK = r"(?P<mark> ?[)\]】、]| ?:(?![0-5]\d\b)|\.(?!\d)| ?(?:->|=>|[-=→|])(?= |$)|-(?=[^\W\d]{2}))"
_AFTER_THE_ROLL = rf"(?:{_MARK}|(?= |$)) ?(?P<text>.*)"
NUMBERED = re.compile(rf"(?i)[(\[【]?(?P<roll>{ROLL}){_AFTER_THE_ROLL}")
_FIRST_NUMBER = re.compile(
    r"(?i)(?P<roll>\d{1,5})(?P<mark> - |, | (?=-\d|(?:a|o|y|do) ))(?P<text>.*)"
)
_BULLET = re.compile(r"[-*+–—] +(?:\[[ x]\] )?|[•·▪◦●‣・] *")
_RULE = re.compile(r"[-=_*:|+ ]+")


@dataclass(frozen=True)
class Line:
    number: int
    whole: str
    text: str  # less its roll or its bullet
    spans: Spans = ()
    is_marked: bool = False  # its roll is set apart, and so is no part of its text
    mark: str = ""  # between its roll and its text
    is_bullet: bool = False
    is_bold: bool = False
    indent: int = 0
    columns: int = 1  # of text
    may_continue: bool = True  # the row above, as a line that was wrapped does
    # As it reads if its second number is a count, as in "2 - 2 torches".
    with_a_count: "Line | None" = None

    @property
    def ends_with_a_colon(self) -> bool:
        return keyboard_marks(self.whole[-1:]) == ":"


def has_none(number: int, whole: str, mark: str) -> Refusal:
    return Refusal(
        f"Line {number}, {quoted(whole)}, has no {mark}, and other rows do. Give it one, or take"
        " it out."
    )


def is_blank(raw: str) -> bool:
    return not raw.strip() or bool(_RULE.fullmatch(raw.strip()))


def line_of(number: int, raw: str, *, is_plain: bool = False) -> Line:
    """`is_plain` if its Markdown has been read already."""
    bullet = _BULLET.match(written := tidy(raw))
    rest = written[bullet.end() :] if bullet else written
    text = rest if is_plain else plain(rest)
    line = Line(
        number,
        f"{bullet[0]}{text}" if bullet else text,
        text,
        is_bullet=bool(bullet),
        is_bold=bool(re.fullmatch(r"(\*\*|__)[^*_]+\1:?", rest)),
        indent=len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()),
    )
    marks = keyboard_marks(text)
    if not (found := NUMBERED.fullmatch(marks)):
        return line
    numbered = _with_roll(line, found)
    is_set_apart = bool(found["mark"]) or bool(re.match(r"(\*\*|__)[^*_a-z]+\1 ", rest))
    if bullet and not is_set_apart:
        return line
    is_signed = marks[0] in "+-"  # as a result such as "+1 Strength" is
    is_range = numbered.spans[0].low != numbered.spans[-1].high or numbered.spans[0].is_open
    first = None if found["mark"] else _FIRST_NUMBER.fullmatch(marks)
    may_be_a_count = first and first.end("mark") < found.end("roll")
    return replace(
        numbered,
        is_marked=is_set_apart or (is_range and not (is_signed and " " not in found["roll"])),
        with_a_count=_with_roll(line, first) if first and may_be_a_count else None,
    )


def _with_roll(line: Line, found: re.Match[str]) -> Line:
    return replace(
        line,
        text=line.text[found.start("text") :],
        spans=spans_in(found["roll"]),
        is_marked=True,
        mark=found["mark"] or "",
        is_bullet=False,
    )


def as_meant(lines: list[Line], top: int | None) -> list[Line]:
    """In "6 - 50 gold pieces", only the other rows can tell whether 50 is the end of a range.

    `top` is the highest face of the die, if one is named.
    """
    lows = {line.spans[0].low for line in lines if line.spans}
    first, last = min(lows, default=0), max(lows, default=0)
    lines = [
        line.with_a_count if line.with_a_count and _has_a_count(line, lows) else line
        for line in lines
    ]
    meant = []
    for line in lines:
        low = line.spans[0].low if line.spans else None
        if line.with_a_count and low == last:
            meant.append(line.with_a_count if _ends_in_a_count(line, lines, top) else line)
        elif (
            line.mark == "-"
            and low == first
            and sum("-" in n.mark for n in lines) == 1
            and lows != {low}
        ):
            meant.append(replace(line, spans=(replace(line.spans[0], is_open_below=first > 1),)))
        else:
            meant.append(line)
    return meant


def _ends_in_a_count(last: Line, lines: list[Line], top: int | None) -> bool:
    count, others = last.with_a_count or last, [line for line in lines if line is not last]
    if top in (last.spans[0].low, last.spans[-1].high):
        return top == last.spans[0].low
    if any(line.with_a_count and line.with_a_count.mark == count.mark for line in others):
        return False
    if count.text[0] in "-−–" or any("-" in count.mark and "-" in line.mark for line in others):
        return True
    low, high = last.spans[0].low, last.spans[-1].high
    raise Refusal(
        f"Line {last.number}, {quoted(last.whole)}, could be for {low} alone or for {low} to"
        f" {high}. Begin it with “{low}:” or with “{low}-{high}:”."
    )


def _has_a_count(line: Line, lows: set[int]) -> bool:
    if line.with_a_count is None:
        return False
    first, last = line.spans[0].low, line.spans[-1].high
    return last <= first or not lows.isdisjoint(next_after(first))


def unflattened(line: str) -> list[str]:
    """A command's option holds one line, so Discord runs pasted rows together."""
    if "| |" in line:
        return line.replace("| |", "|\n|").splitlines()
    head, _, rest = re.sub(r"^(\S+?)[;:]? ", r"\1;", line, count=1).partition(";")
    if (named := die_in(head)) and named.is_alone and NUMBERED.fullmatch(keyboard_marks(rest)):
        return [head, *unflattened(rest)]
    title, _, rest = line.partition(": ")
    if title[:1].isalpha() and ";" not in title and re.match(r"[12]\b.* \d", rest):
        return [f"{title}:", *unflattened(rest)]
    marks, line = keyboard_marks(line), re.sub("[\uff1b\u061b]", ";", line)
    parts = [part.strip() for part in line.strip(";").split(";")]
    if parts[1:] and any(
        all(re.search(number, keyboard_marks(part)) for part in parts)
        for number in (r"^[-+(<>≤≥]?\d", r"^[^-*•].*\d[%)]*$")
    ):
        return parts
    if not NUMBERED.fullmatch(marks):
        between = (r"^[-*•] | [-*•] ", ";", r"\|", r",(?![^\[]{0,100}\]\])")
        first = next(
            (each for each in between[line[0] not in "-*•" :] if re.search(each, line)), ""
        )
        parts = [part.rstrip(";") for part in (re.split(first, line) if first else [line])]
        has_rolls = line[0] not in "-*•" and any(re.match(r"\D{0,12}\d+-\d", p) for p in parts)
        return parts if has_rolls else [f"- {part}" for part in parts]
    cuts = _row_starts(marks)
    return [line[a:b].rstrip(" ,;|") for a, b in zip(cuts, [*cuts[1:], None], strict=True)]


def _row_starts(line: str) -> list[int]:
    found = re.finditer(rf"(?i)(?<![^ ])(?![-+]){ROLL}(?=[ .:)])", line)
    starts = [(each.start(), spans_in(each[0])) for each in found]
    lows, cuts, wanted = [spans[0].low for _, spans in starts], [0], set[int]()
    for at, spans in starts:
        if not at or spans[0].low in wanted:
            if at and lows.count(spans[0].low) > 1:
                break
            cuts += [at] if at else []
            last = spans[-1].high
            wanted = next_after(last) if lows[0] == 11 else {last + 1}
    else:
        # A range that is left over is probably a row that follows a gap or overlaps.
        if {at for at, spans in starts if spans[0].low != spans[-1].high} <= set(cuts):
            return cuts
    raise Refusal(
        "On one line, I cannot tell where each row begins: its numbers repeat, overlap or leave a"
        " gap. Put ; between rows, or leave rows out to get a form."
    )
