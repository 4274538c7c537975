"""From rows as they were written to a chart, on the die that their headings or numbers give."""

import re
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from math import gcd, lcm

from bot.common.display import counted
from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.rules.tables.charts import (
    MAX_ROWS,
    Chart,
    Row,
    cannot_come_up,
    require_whole,
    row_of,
    span_of,
)
from bot.rules.tables.reading.headings import NamedDie, die_in, require_readable, says_how_to_roll
from bot.rules.tables.reading.spans import (
    Span,
    Spans,
    Weight,
    make_a_whole,
    next_after,
    with_zero_on_top,
)
from bot.rules.tables.table_dice import MAX_FACE, faces_of, is_read_as_digits

AS_A_LIST = "If those numbers are part of the results, begin each row with a dash."
_NAME_THE_DIE = "Name its die in the die option, or on a line above its rows."
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_TOTAL = re.compile(r"(?i)(?:\w+: )?(?:grand )?(?:total|sum|summe|gesamt|итого|合計)\b.*")
_LOOSE_DICE = re.compile(r"(?i)(?<![\w\[])\d*d\d+\b(?![^\[]*\]\])")


@dataclass(frozen=True)
class Entry:
    """A row as it was written. All of a table's have spans, or all a weight, or all neither."""

    number: int  # of its line
    text: str
    spans: Spans = ()
    weight: Weight | None = None


@dataclass
class Draft:
    entries: list[Entry]
    headings: list[str] = field(default_factory=list)  # that may name its die, the nearest first
    mentions: list[str] = field(default_factory=list)  # whose die counts only if it fits the rows
    path: tuple[str, ...] = ()  # what it is called, below the headings of its note
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # advice for a refusal, if its numbers may be no rolls at all
    question: str = ""  # which only naming its die can settle
    is_like_a_lookup: bool = False  # it has columns and no rolls, as one to look things up in has
    column: str = ""  # the heading over its numbers, if that does not say that they are rolls


@dataclass(frozen=True)
class Reading:
    chart: Chart
    notes: list[str]  # what was passed over or joined, for the GM to check


def finished(draft: Draft) -> Reading:
    entries = draft.entries
    if not entries:
        raise Refusal("That table has no rows. Write one on each line, such as: 1-3 Dust")
    if (count := sum(len(each.spans) or 1 for each in entries)) > MAX_ROWS:
        raise Refusal(f"That table has {count:,} rows; the limit is {MAX_ROWS:,}.")
    if blank := next((each for each in entries if not each.text), None):
        raise Refusal(f"Line {blank.number} has a number and no result. Write one after it.")
    notes = list(draft.notes)
    try:
        way = _numbered if entries[0].spans else _weighted if entries[0].weight else _in_order
        require_whole(chart := way(draft, notes))
    except Refusal as refusal:
        raise Refusal(f"{refusal} {draft.doubt}".strip()) from None
    if loose := next(filter(None, (_LOOSE_DICE.search(row.text) for row in chart.rows)), None):
        notes.append(f"{loose[0]} stays as text. To have it rolled, write [[{loose[0]}]].")
    return Reading(chart, notes)


def _row(entry: Entry, low: int, high: int) -> Row:
    return row_of(low, high, entry.text, f"Line {entry.number}")


def _dice_named(draft: Draft) -> tuple[NamedDie | None, list[str]]:
    """The die that its headings give it, and any others that are mentioned near it."""
    named = []
    for sentence in filter(says_how_to_roll, draft.mentions):
        require_readable(sentence)
    for heading in draft.headings:
        require_readable(heading)
        named.append(die_in(heading))
        if named[-1] and named[-1].is_firm:
            return named[-1], []
    return None, [each.die for each in (*named, *map(die_in, draft.mentions)) if each]


def _with_count(die: str) -> str:
    return f"1{die}" if die[0] == "d" else die


def _in_order(draft: Draft, notes: list[str]) -> Chart:
    """Rows with no numbers take the faces of their die in turn."""
    count, (firm, mentioned) = len(draft.entries), _dice_named(draft)
    if not (firm or any(len(faces_of(_with_count(each))) == count for each in mentioned)):
        _require_no_other_way(draft, f"For equal odds, give d{count} in the die option.")
    dice = [firm.die] if firm else [*mentioned, f"d{count}"]
    ways = (way for die in dice for way in (_with_count(die), die))
    if (die := next((each for each in ways if len(faces_of(each)) == count), None)) is None:
        raise Refusal(
            f"Its heading names {dice[0]}, and it has {counted(count, 'row')} with no numbers."
            " Number them, or take the die out to make them equally likely."
        )
    pairs = zip(draft.entries, faces_of(die), strict=True)
    return Chart(die=die, rows=tuple(_row(entry, face, face) for entry, face in pairs))


def _require_no_other_way(draft: Draft, advice: str) -> None:
    """Before its die is worked out from its rows alone."""
    if draft.question:
        raise Refusal(f"{draft.question} {advice}")
    if said := next(filter(says_how_to_roll, (*draft.headings, *draft.mentions)), None):
        raise Refusal(f"The text near it says {quoted(said)}, which its rows do not fit. {advice}")


def _weighted(draft: Draft, notes: list[str]) -> Chart:
    *entries, last = draft.entries
    weights = [entry.weight for entry in entries if entry.weight]
    is_their_sum = last.weight and last.weight.amount == sum(each.amount for each in weights)
    if is_their_sum and _TOTAL.fullmatch(last.text):
        notes.append(
            f"Its last row, {quoted(last.text)}, only adds up the others, and is left out."
        )
    elif last.weight:
        entries, weights = draft.entries, [*weights, last.weight]
    total = sum(weight.amount for weight in weights)
    if any(weight.is_share for weight in weights) and not make_a_whole(weights):
        raise Refusal(f"Its chances add up to {float(total):.1%}, and must make 100%.")
    scale = lcm(*(weight.amount.denominator for weight in weights))
    scale = lcm(scale, 100) if total == 1 and 100 % scale == 0 else scale
    widths = [int(weight.amount * scale) for weight in weights]
    if sum(widths) > MAX_FACE:
        common = gcd(*widths)
        widths = [width // common for width in widths]
    if not 0 < sum(widths) <= MAX_FACE:
        raise Refusal(f"Its weights, as whole numbers, must add up to between 1 and {MAX_FACE:,}.")
    if never := widths.count(0):
        notes.append(f"Left out, for a weight of 0: {counted(never, 'row')}.")
    notes.append("Its rows are as likely as their weights say.")
    triples = zip(entries, widths, accumulate(widths), strict=True)
    rows = (_row(entry, top - width + 1, top) for entry, width, top in triples if width)
    return Chart(die=f"1d{sum(widths)}", rows=tuple(rows))


def _numbered(draft: Draft, notes: list[str]) -> Chart:
    owners = [entry for entry in draft.entries for _ in entry.spans]
    spans = with_zero_on_top([span for entry in draft.entries for span in entry.spans])
    pairs = sorted(zip(spans, owners, strict=True), key=lambda pair: pair[0].low)
    firm, mentioned = _dice_named(draft)
    ordered = [span for span, _ in pairs]
    die = _as_rolled(firm.die, ordered) if firm else _implied(draft, spans, mentioned, notes)
    rows: list[Row] = []
    for place, (span, entry) in enumerate(pairs):
        if (span.is_open_below and place) or (span.is_open_above and pairs[place + 1 :]):
            raise Refusal(f"Line {entry.number} has an open end, and other rows lie beyond it.")
        low = min(span.low, faces_of(die)[0]) if span.is_open_below else span.low
        high = max(span.high, faces_of(die)[-1]) if span.is_open_above else span.high
        if place and entry is pairs[place - 1][1] and rows[-1].high + 1 == low:
            low = rows.pop().low
        rows.append(_row(entry, low, high))
    _note_rows_beyond(die, rows, ordered, firm, notes)
    return Chart(die=die, rows=tuple(rows))


def _as_rolled(die: str, spans: list[Span]) -> str:
    """The rows tell whether d66 is two digits, and whether a d100 counts from 00."""
    if is_read_as_digits(digits := die.removeprefix("1")) and spans[0].low >= faces_of(digits)[0]:
        return digits
    die, faces = _with_count(die), faces_of(_with_count(die))
    counts_from_zero = re.fullmatch(r"1d10+", die) and not any(span.is_open for span in spans)
    return (
        f"{die}-1" if counts_from_zero and (spans[0].low, spans[-1].high) == (0, faces[-2]) else die
    )


def _implied(draft: Draft, spans: list[Span], mentioned: list[str], notes: list[str]) -> str:
    """With no die named, only the usual one for these very numbers will do."""
    if open_end := next((span for span in spans if span.is_open), None):
        end = f"{open_end.low}+" if open_end.is_open_above else f"{open_end.high} or less"
        raise Refusal(f"Row {end} has an open end, so I cannot tell its die. {_NAME_THE_DIE}")
    ordered = sorted(spans, key=lambda span: span.low)
    low, high = ordered[0].low, max(span.high for span in spans)
    for die in (_as_rolled(each, ordered) for each in mentioned):
        if (faces_of(die)[0], faces_of(die)[-1]) == (low, high):
            return die
    _require_no_other_way(draft, _NAME_THE_DIE)
    is_jumbled = any(a.low > b.low for a, b in pairwise(spans))
    if (
        is_jumbled
        and all(span.low == span.high for span in spans)
        and (draft.doubt or draft.column)
    ):
        raise Refusal(
            "Its numbers are out of order. If they are rolls, name the die in the die option. If"
            " they are weights, put the word Weight above them."
        )
    if low == high:
        raise Refusal("That is one row. Put each on a line of its own.")
    usual = _usual_die(low, high, ordered)
    if usual is None or (draft.column and low == 1 and high not in _USUAL_SIDES):
        raise Refusal(f"Its rows run from {low} to {high}, as no usual die does. {_NAME_THE_DIE}")
    if draft.column:
        notes.append(f"The numbers under {quoted(draft.column)} were taken for rolls.")
    return usual


def _usual_die(low: int, high: int, spans: list[Span]) -> str | None:
    if low == 1:
        return f"1d{high}"
    if low == 0 and high in (9, 99, 999):
        return f"1d{high + 1}-1"
    for die in (f"d{high}", "d66"):
        ends = (end for span in spans for end in (span.low, span.high))
        if is_read_as_digits(die) and high > 16 and all(end in faces_of(die) for end in ends):
            return die
    is_usual = 1 < low <= 4 and high % low == 0 and high // low in _USUAL_SIDES[2:8]
    return f"{low}d{high // low}" if is_usual else None


def _note_rows_beyond(
    die: str, rows: list[Row], spans: list[Span], named: NamedDie | None, notes: list[str]
) -> None:
    """Rows past the die's ends are kept for a modifier, unless they look like a slip."""
    faces, is_open = faces_of(die), any(span.is_open for span in spans)
    below = [row for row in rows if row.low < faces[0]]
    above = [row for row in rows if row.high > faces[-1]]
    for end in (*below[:1], *above[-1:]):
        is_astride = end.high >= faces[0] and end.low <= faces[-1]
        is_meant = named and (named.has_modifier or (named.is_alone and not is_astride))
        if not (is_open or is_meant):
            written = f"{end.high} or less" if end in below else f"{end.low}+"
            raise cannot_come_up(end.span, die, f", or write {written} if a modifier reaches it")
    reached = [
        *([span_of(below[0].low, faces[0] - 1)] if below else []),
        *([span_of(faces[-1] + 1, above[-1].high)] if above else []),
    ]
    if reached:
        notes.append(f"Only a modifier reaches {' and '.join(reached)}.")


def with_die(draft: Draft, die: str, *, overriding: bool) -> Draft:
    """One that the GM has given."""
    if overriding and draft.entries and draft.entries[0].weight:
        raise Refusal("Its rows have weights, which give its die. Leave the die out.")
    headings = [die, *draft.headings] if overriding else [*draft.headings, die]
    return replace(draft, headings=headings, mentions=[])


def goes_on_from(above: Draft, draft: Draft) -> bool:
    """As a table does that has a heading, or a page's end, in the middle of it."""
    if not (above.entries and draft.entries and above.entries[-1].spans and draft.entries[0].spans):
        return False
    low, last = draft.entries[0].spans[0].low, above.entries[-1].spans[-1]
    dice = {named.die for named in map(die_in, draft.headings) if named and named.is_firm}
    is_alike = dice <= {named.die for named in map(die_in, above.headings) if named}
    return is_alike and not last.is_open and low in next_after(last.high)
