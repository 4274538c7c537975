"""Lists whose lines have a chance, as in "60% Nothing", or a weight."""

import re
from fractions import Fraction

from bot.common.errors import Refusal
from bot.common.text import fold
from bot.rules.dice.letters import keyboard_marks
from bot.rules.tables.charts import MAX_ROW
from bot.rules.tables.reading.drafts import AS_A_LIST, Entry
from bot.rules.tables.reading.headings import WEIGHT_WORD
from bot.rules.tables.reading.lines import MAX_HEADINGS, Line, has_none
from bot.rules.tables.reading.spans import Weight, make_a_whole, weight_in

_CHANCE = r"(?P<weight>\d{1,3}(?:[.,]\d{1,4})? ?%|\d{1,2}(?: in |-in-)\d{1,3})"
_CHANCE_FIRST = re.compile(
    rf"(?i)\(?{_CHANCE}\)?(?: chance(?: of)?)?(?: ?[:,] ?| - | )(?P<text>.+)"
)
_CHANCE_LAST = re.compile(rf"(?i)(?P<text>.+?)(?:[:,]| -)? \(?{_CHANCE}(?: chance)?\)?")
_WEIGHT = r"(?P<weight>[\d.]{1,6})"
_WEIGHT_FIRST = re.compile(rf"{_WEIGHT}[x×:,]? (?:- )?(?P<text>.+)")
_WEIGHT_LAST = re.compile(rf"(?P<text>.+?)[:,]? [x×(]?{_WEIGHT}\)?")
_WEIGHT_NAMED = re.compile(rf"(?i)(?P<text>.+?)(?:(?<!\d) ?\^|,? \(weight[:=]? ?){_WEIGHT}\)?")
_ONE = Weight(Fraction(1), is_share=False)


def entries_of(lines: list[Line], is_numbered: bool, has_title: bool) -> list[Entry]:
    """One for each line below any headings, or none if the list is of another kind."""
    words = re.split(r"[ ,:]+", fold(lines[0].whole).rstrip(":"))
    for pattern, word in ((_WEIGHT_FIRST, words[0]), (_WEIGHT_LAST, words[-1])):
        if WEIGHT_WORD.fullmatch(word) and (entries := _if_most(pattern, lines[1:], "weight")):
            return entries
    for pattern in (_CHANCE_FIRST, _CHANCE_LAST):
        weights = [e.weight for line in lines if (e := _entry(pattern, line)) and e.weight]
        # After a bullet or a roll, "10% off" is a result.
        is_meant = make_a_whole(weights) or not (is_numbered or any(n.is_bullet for n in lines))
        if is_meant and not _has_rolls(lines) and (entries := _if_most(pattern, lines, "chance")):
            return entries
    rows = [] if is_numbered else lines[has_title:]
    named = [_entry(_WEIGHT_NAMED, line) for line in rows]
    pairs = zip(named, rows, strict=True) if any(named) else ()
    return [entry or Entry(line.number, line.text, weight=_ONE) for entry, line in pairs]


def _has_rolls(lines: list[Line]) -> bool:
    return any(line.spans and not _entry(_CHANCE_FIRST, line) for line in lines[1:])


def _if_most(pattern: re.Pattern[str], lines: list[Line], noun: str) -> list[Entry]:
    """If most lines have one, all must."""
    found = [_entry(pattern, line) for line in lines]
    entries = [entry for entry in found if entry]
    start = found.index(entries[0]) if entries else 0
    if not entries[1:] or start > MAX_HEADINGS or 2 * len(entries) <= len(lines) - start:
        return []
    if None in found[start:]:
        bare = lines[found.index(None, start)]
        raise Refusal(f"{has_none(bare.number, bare.whole, noun)} {AS_A_LIST}")
    return entries


def _entry(pattern: re.Pattern[str], line: Line) -> Entry | None:
    text = line.text if line.is_bullet else line.whole
    if line.is_bullet and pattern is _CHANCE_LAST and re.search(r"\w [\d.]+ ?%$", text):
        return None  # as in "- Heal 25%"
    found = pattern.fullmatch(keyboard_marks(text)) if len(text) < 2 * MAX_ROW else None
    if not (found and (weight := weight_in(found["weight"]))):
        return None
    return Entry(line.number, text[found.start("text") : found.end("text")], weight=weight)
