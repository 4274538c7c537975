"""Which die a pasted table is rolled on."""

import re

from bot.common.text import fold
from bot.rules.prep._table_lines import Line
from bot.rules.prep.tables import D66, Row, faces_of

_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_DIE = re.compile(r"(?<![\w\[])\d{0,2}d(?:\d{1,5}|%)(?:\+\d{0,2}d\d{1,3})?(?:[-+]\d{1,3})?(?!\w)")


def named_die(headings: list[Line], low: int) -> str | None:
    named = [die for line in headings for die in _DIE.findall(fold(line.whole))]
    for die in (each.replace("%", "100") for each in reversed(named)):
        if (low, die) != (0, "d100") and (low, die) != (1, "d66") and faces_of(die):
            return f"1{die}" if die[0] == "d" and die != "d66" else die
    return None


def die_for(rows: list[Row], headings: list[Line]) -> str:
    """The one that a heading names, or else the usual one for these numbers."""
    low, high = rows[0].low, max(row.high for row in rows)
    if named := named_die(headings, low):
        return named
    if low <= 1:
        return f"1d{high}" if low else f"1d{high + 1}-1"
    if low >= 11 and high > 16 and all(row.low in D66 and row.high in D66 for row in rows):
        return "d66"
    is_usual = low <= 4 and high % low == 0 and high // low in _USUAL_SIDES
    return f"{low}d{high // low}" if is_usual else f"1d{high}"
