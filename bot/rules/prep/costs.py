"""One price as a list writes it: Cr1,500, 1 gp 5 sp, 2.5 MCr, $3 per day."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.common.text import fold
from bot.rules.prep.measures import is_a_measure, lot_in

_LONGEST = 60  # characters of a price
_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_SPELLINGS = _METALS | {
    "credit": "cr",
    "cred": "cr",
    "dollar": "$",
    "usd": "$",
    "euro": "€",
    "eur": "€",
    "gbp": "£",
    "cent": "¢",
    "shilling": "s",
    "pence": "d",
    "penny": "d",
    **{f"{coin}s": coin for coin in _METALS.values()},
}
_SCALES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "b": 10**9, "g": 10**9}
_SCALES |= {"千": 10**3, "万": 10**4}

_SIGN = r"(?:[kmbg]?cr\.?|[$£€¥₡¤₽₹])"
_NAMED = (
    rf"(?:[pgesc](?:ps?|\.p)|(?:{'|'.join(_METALS)})(?: (?:piece|coin)s?)?|[kmbg]?cr|cred(?:it)?s?"
    r"|dollars?|euros?|cents?|shillings?|pence|usd|eur|gbp)(?!\w)"
)
KNOWN_COIN = rf"(?:{_NAMED}|[$£€¥₡¤₽₹¢])"
NUMBER = (
    r"(?:(?:\d{1,9} )?(?:1/2|1/4|3/4)(?!\d)|\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?(?!\d)"
    r"|\d+(?:[.,]\d+)*|\.\d+)"
)
_SCALE = r"(?:(?:k|m|thousand|million)s?(?!\w)|[千万])"
_WORD = r"(?!(?:per|each|ea|for|and|to|or|x|an?(?= \w))\b)[^\W\d_]{1,20}(?: (?:piece|coin)s?)?\b"
_PART = re.compile(
    rf"(?P<sign>{_SIGN})? ?(?P<number>{NUMBER}) ?(?P<scale>{_SCALE})? ?"
    rf"(?P<coin>{KNOWN_COIN}|{_WORD})?\.?"
)
_BETWEEN_PARTS = re.compile(r"(?:,? and |, | \+ | )?(?=\d)")
_REMARK = re.compile(
    r" ?(?:each|ea\.?|(?:/ ?|per |for )(?P<lot>[1-9]\d{0,3})"
    r"|(?P<note>(?:/ ?|per |an? |for )\S.*)|\((?P<aside>[^()]*)\))?"
)
_ONE_WITH_A_COIN = rf"(?:{_SIGN} ?{NUMBER}(?: ?{_SCALE})?|{NUMBER} ?(?:{_SCALE} ?)?{KNOWN_COIN})"
# For finding prices among other words, where only a well-known coin tells one from a measure.
IN_A_LINE = re.compile(
    rf"(?i)(?<![\w,])(?<!\d[./])(?!(?<=\+)\d \d{{3}}){_ONE_WITH_A_COIN}"
    r"(?:(?:,? and |, | )?\d+ ?(?:[esc]p|silver|copper|[sd¢])(?!\w))*"
)
_VARIES = re.compile(
    r"\d[^\d]{0,12}(?:-|/|\bto\b|\bor\b)[^\d]{0,5}\d|\+$|\dd\d|[%×~<>]|\bx ?\d|\d ?x\b|^\+"
    r"|\b(?:var|special|see\b|negotia|from\b|min(?:imum)?\b|up\b|more\b)"
)
_POINTED = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
_SWAPPED = str.maketrans(",.", ".,")


@dataclass(frozen=True)
class Unit:
    coin: str = ""
    scale: int = 1  # 1,000 for KCr


@dataclass(frozen=True)
class Cost:
    parts: tuple[tuple[str, Unit], ...]  # each number as it is written
    lot: int = 1  # how many it is the price of
    note: str = ""

    @property
    def coins(self) -> set[str]:
        return {unit.coin for _, unit in self.parts}

    @property
    def is_money(self) -> bool:
        return not any(map(is_a_measure, self.coins))

    def for_a_lot_of(self, count: int) -> "Cost":
        """A lot that the price itself names comes first."""
        return replace(self, lot=count) if self.lot == 1 else self

    def counted_in(self, usual: Unit) -> "Cost":
        """A bare number takes the unit that stands over it."""
        (number, unit), *others = self.parts
        if unit.coin or others:
            return self
        unit = usual if unit.scale == 1 else Unit(usual.coin, unit.scale)
        return Cost(((number, unit),), self.lot, self.note)


FREE = Cost((("0", Unit()),))


def coin_called(word: str) -> str:
    """The form in which two names for a coin are the same."""
    word = re.sub(r" (?:piece|coin)s?$", "", fold(word).replace(".", "").strip())
    word = word.removesuffix("s") if len(word) > 3 else word
    return _SPELLINGS.get(word, word)


def _unit(coin: str, scale: str) -> Unit:
    coin, times = coin_called(coin), _SCALES[scale.removesuffix("s")] if scale else 1
    if re.fullmatch("[kmbg]cr", coin):
        return Unit("cr", times * _SCALES[coin[0]])
    return Unit(coin, times)


def read_unit(text: str) -> Unit | None:
    """As a heading names one: gp, KCr, thousands of credits."""
    if re.fullmatch(rf"{KNOWN_COIN}\.?(?:[/ ]{KNOWN_COIN}\.?)+", fold(text)):
        return Unit()  # each price names its own
    found = re.fullmatch(rf"({_SCALE})?(?: of)? ?({KNOWN_COIN}|{_WORD})?\.?", fold(text))
    return _unit(found[2] or "", found[1] or "") if found else None


def with_plain_digits(text: str) -> str:
    """Folding would otherwise make 102 of 10², and 11/2 of 1½."""
    if text.isascii():
        return text
    text = re.sub("[⁰¹²³⁴-⁹†‡]", "", text).replace("\N{ARABIC THOUSANDS SEPARATOR}", "'")
    return re.sub(
        " ?([¼½¾])", lambda half: " " + unicodedata.normalize("NFKC", half[1]), text
    ).replace("\N{FRACTION SLASH}", "/")


def read_cost(cell: str) -> Cost | None:
    """None unless all of it is one price."""
    text = fold(with_plain_digits(cell)).strip("* ").removesuffix(",-")
    if text == "free":
        return FREE
    parts, at = [], 0
    while len(text) <= _LONGEST and (found := _PART.match(text, at)):
        sign, coin = found["sign"] or "", found["coin"] or ""
        if not meanings(found["number"]) or (sign and coin and _unit(sign, "") != _unit(coin, "")):
            return None
        parts.append((found["number"], _unit(sign or coin, found["scale"] or "")))
        at = len(found[0].rstrip()) + found.start()
        if not (gap := _BETWEEN_PARTS.match(text, at)):
            break
        at = gap.end()
    remark, coins = _REMARK.fullmatch(text, at), [unit.coin for _, unit in parts]
    if not (parts and remark) or len(set(coins)) < len(coins):
        return None
    is_a_pair = remark["lot"] and not coins[0] and "/" in remark[0]  # 5/10 may be two prices
    if is_a_pair or (len(coins) > 1 and "" in coins):
        return None
    note = remark["note"] or remark["aside"] or ""
    if re.match(r"/ ?\d", note) or IN_A_LINE.search(note):
        return None
    if lot := lot_in(note):
        return Cost(tuple(parts), lot)
    return Cost(tuple(parts), int(remark["lot"] or 1), re.sub(r"^/ ?", "per ", note))


def varies(cell: str) -> bool:
    return bool(_VARIES.search(fold(cell)[:_LONGEST]))


def meanings(number: str) -> dict[str, Fraction]:
    """Its value with each decimal mark that it could have been written with."""
    if "/" in number:
        return dict.fromkeys(".,", sum(map(Fraction, number.split()), Fraction()))
    number = re.sub("[ ']", "", number)
    pointed = {".": number, ",": number.translate(_SWAPPED)}
    return {
        mark: Fraction(text.replace(",", ""))
        for mark, text in pointed.items()
        if _POINTED.fullmatch(text)
    }
