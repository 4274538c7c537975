"""The ways that a row's roll is written: 4, 1-3, 1,2, 1 à 3, -4 to -2, 96-00, 10+ or 6 or less."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from bot.rules.dice.letters import keyboard_marks

_NUMBER = r"[-+]?\d{1,5}(?!\d)"
_TO = (
    r" ?(?:-{1,2}?|[~〜ー…]|\.{2,3}|から) ?"
    r"| (?:to|through|thru|à|(?-i:a)|al|até|bis|tot|till|do|до) "
)
_AND = r" ?[,/&、] ?| (?:or|and|ou|et|oder|und|(?-i:[oy])|или|и) "
_UP = (
    r" ?\+(?! ?\d)| ?以上|이상|[~〜](?! ?\d)"
    r"| (?:or|and|&) (?:more|higher|greater|above|over|up|better)\b"
    r"| (?:ou|et) plus\b| oder (?:mehr|höher)\b| o más\b| (?:или|и) (?:больше|более|выше)\b"
)
_DOWN = (
    r" ?以下|이하| (?:or|and|&) (?:less|lower|fewer|below|under|worse)\b"
    r"| (?:ou|et) moins\b| oder weniger\b| o menos\b| (?:или|и) (?:меньше|менее|ниже)\b"
)
_BOUND = r"[<>≤≥]=? ?|up to |bis |ab |[~〜]"
SPAN = rf"(?:{_BOUND})?{_NUMBER}(?:(?:{_TO}){_NUMBER})?(?:{_UP}|{_DOWN})?"
# In 1,200 the comma sets off thousands.
ROLL = rf"{SPAN}(?:(?:{_AND})(?!(?<=,)(?!100\b)\d{{3}}){SPAN}){{0,19}}"

_PARTS = re.compile(
    rf"(?i)(?P<bound>{_BOUND})?(?P<low>{_NUMBER})(?:(?:{_TO})(?P<high>{_NUMBER}))?"
    rf"(?:(?P<up>{_UP})|(?P<down>{_DOWN}))?"
)
# A spreadsheet may have put marks around it, or a decimal point after it.
_CELL = re.compile(rf"(?i)[(\['=\"]{{0,2}}(?P<roll>{ROLL}?)(?P<down>-)?[.:)\]\"]{{0,3}}")
_DECIMAL_ZERO = re.compile(r"(?<=\d)(?:\.00?|(?<!99),00)$")
_WEIGHT = re.compile(
    r"(?i)[x×]? ?(?P<number>\d{1,6}(?:[.,]\d{1,2}|\.\d{3,6}(?= ?%)|(?<=\b0)[.,]\d{3,6})?|\.\d{1,6})"
    r"(?:(?: ?/ ?| in |-in-)(?P<out_of>[1-9]\d{0,5}))? ?(?P<percent>%)?[x×]?"
)


@dataclass(frozen=True)
class Span:
    low: int
    high: int
    is_open_below: bool = False
    is_open_above: bool = False
    as_top: int = 0  # what it stands for if it is the 0 of a d10, or the 00 of a d100

    @property
    def is_open(self) -> bool:
        return self.is_open_below or self.is_open_above


Spans = tuple[Span, ...]


def spans_in(roll: str) -> Spans:
    """For text that `ROLL` matches."""
    return tuple(map(_span, _PARTS.finditer(roll)))


def _span(found: re.Match[str]) -> Span:
    low, last, bound = int(found["low"]), found["high"] or found["low"], found["bound"] or ""
    as_top = 0 if last.strip("0") else 10 ** len(last)
    if found["high"]:
        high = int(last) if low < 0 else as_top if as_top and low else abs(int(last))  # 1--3
        low, high = (high, low) if high < low < 0 else (low, high)  # -1 to -3 counts down
        return Span(low, high, bool(found["down"]), bool(found["up"]))
    low += {"<": -1, ">": 1}.get(bound.strip(), 0)
    is_below = bool(found["down"]) or bound[:1].lower() in tuple("<≤ub~〜")
    is_above = bool(found["up"]) or bound[:1].lower() in tuple(">≥a")
    return Span(low, low, is_below, is_above, as_top)


def roll_in(cell: str) -> Spans:
    """Empty unless the whole cell is a roll."""
    if len(cell) > 100 or not (
        found := _CELL.fullmatch(_DECIMAL_ZERO.sub("", keyboard_marks(cell)))
    ):
        return ()
    spans = spans_in(found["roll"])
    return (replace(spans[0], is_open_below=True), *spans[1:]) if found["down"] else spans


def with_zero_on_top(spans: list[Span]) -> list[Span]:
    """A lone 0 that comes after 9, or 00 after 99, is the highest face."""
    highs = {span.high for span in spans}

    def is_on_top(span: Span) -> bool:
        follows_the_nines = span.as_top - 1 in highs and span.as_top not in highs
        return bool(span.as_top) and follows_the_nines and not span.is_open

    return [
        Span(span.as_top, span.as_top) if place and is_on_top(span) else span
        for place, span in enumerate(spans)
    ]


def next_after(high: int) -> set[int]:
    """On d66, 21 comes after 16."""
    return {high + 1, *([high + 5] if high > 10 and high % 10 == 6 else [])}


def run_on(spans: list[Span]) -> bool:
    """Whether, once in order, they have no gap and no overlap."""
    ordered = sorted(with_zero_on_top(spans), key=lambda span: span.low)
    return all(below.low in next_after(above.high) for above, below in pairwise(ordered))


@dataclass(frozen=True)
class Weight:
    amount: Fraction
    is_share: bool  # of a whole, as 60% and 1 in 6 are
    rounding: Fraction = Fraction()  # how far from the true share it may have been rounded


def weight_in(cell: str) -> Weight | None:
    if not (found := _WEIGHT.fullmatch(keyboard_marks(cell))):
        return None
    number = found["number"].replace(",", ".")
    amount = Fraction(number) / int(found["out_of"] or 1)
    if found["percent"]:
        return Weight(amount / 100, True, Fraction(1, 200 * 10 ** len(number.partition(".")[2])))
    return Weight(amount, bool(found["out_of"]))


def make_a_whole(weights: list[Weight]) -> bool:
    """As shares, give or take what rounding them explains, as in three times 33%."""
    slack = min(sum((weight.rounding for weight in weights), Fraction()), Fraction(2, 100))
    total = sum((weight.amount for weight in weights), Fraction())
    return all(weight.is_share for weight in weights) and abs(total - 1) <= slack
