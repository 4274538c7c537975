"""Which column of a price table is which."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from bot.common.text import fold
from bot.formats.spreadsheets import Row, heading
from bot.rules.prep.costs import IN_A_LINE, KNOWN_COIN, Unit, read_cost, read_unit
from bot.rules.prep.measures import MEASURE, PACK, count_in

_SAMPLE = 60  # rows that are looked at, to tell what a column holds


class Role(Enum):
    NAME = auto()
    BUY = auto()
    SELL = auto()
    COIN = auto()
    COUNT = auto()
    STOCK = auto()
    DAMAGE = auto()
    ARMOUR = auto()
    TEXT = auto()
    GROUP = auto()
    LEVEL = auto()
    MEASURE = auto()
    INDEX = auto()
    OTHER = auto()


_COST = (
    r"(?:(?:base|list|unit|item|market|average|avg\.?|typical|buy|buying|purchase|retail) )?"
    r"(?:costs?|prices?|preise?|kosten|prix|co[uû]t|precio|coste|costo|prezzo|preço|custo|prijs"
    r"|pris|cena|цена|стоимость|価格|値段|价格|價格|السعر)"
    rf"|(?:buy|purchase)(?=$| ?\(| {KNOWN_COIN})"
)
_PRICED = {
    Role.BUY: re.compile(rf"(?:(?P<before>{KNOWN_COIN}) )?(?:{_COST})\b(?P<after>.*)"),
    Role.SELL: re.compile(
        r"(?P<before>)(?:sell(?:s|ing)?|resale)\b(?: price| for| value)?(?P<after>.*)"
    ),
}
# These head the price only in a table that has no plainer heading for it.
_WORTH = re.compile(rf"(?:(?P<before>{KNOWN_COIN}) )?(?:value|worth)\b(?P<after>.*)")
_COIN_ALONE = re.compile(rf"(?P<before>{KNOWN_COIN})\.?(?P<after>)")
_HEADINGS = {
    Role.NAME: r"(?:\w+ )?name|items?|goods?|gear|equipment|article|product",
    Role.COUNT: r"qty\.?|quantity|count|amount|per|units?|bundle|pack|anzahl|menge"
    r"|кол(?:ичест| )во",
    Role.STOCK: r"(?:in )?stock",
    Role.DAMAGE: r"(?:base |weapon )?(?:damage|dmg|dam)\.?(?: dic?e)?|schaden|dégâts|daño|урон"
    r"|ダメージ",
    Role.ARMOUR: r"ar|dr|armou?r(?: rating| value| points)?|protection|soak|damage reduction",
    Role.TEXT: r"desc(?:ription)?|notes?|details|effects?|properties|qualities|traits|special|text",
    Role.GROUP: r"category|group|section",
    Role.LEVEL: r"(?:\w+ )?tl|tech(?: level)?",
    Role.MEASURE: r"weight|wgt\.?|wt\.?|mass|enc\.?|encumbrance|slots?|bulk|kg|lbs?\.?",
    Role.INDEX: r"#|no\.?|id|roll|\d?d\d+|d%",
}
_OF_COINS = re.compile(r"currency|coins?|denomination|währung|münze|monnaie|moneda|валюта")
_SOLD_BY = re.compile(rf"each|ea\b|per\b|item|piece|pcs?\.|pair|{PACK}|{MEASURE}")
_OF_VEHICLES = {"hull", "speed", "spd", "crew"}  # whose armour is not worn


class Unclear(Exception):
    """Says why a table's columns cannot be told apart."""


@dataclass
class Column:
    index: int
    title: str
    cells: list[str]  # some of those that are filled
    role: Role = Role.OTHER
    unit: Unit | None = None
    note: str = ""  # as in "Cost per day"

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) > len(self.cells)

    @property
    def is_of_arms(self) -> bool:
        words = f"{_HEADINGS[Role.DAMAGE]}|{_HEADINGS[Role.ARMOUR]}"
        return self.role is not Role.NAME and bool(re.fullmatch(words, heading(self.title)))

    @property
    def could_name(self) -> bool:
        roles = (Role.NAME, Role.OTHER, Role.COUNT, Role.ARMOUR, Role.TEXT)
        return self.role in roles and self.mostly(_is_words)


def _is_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}|[^\x00-\u2e7f]|^[^\W\d]", cell)) and not read_cost(cell)


def names_a_price(row: Row) -> bool:
    """Whether it is a row of headings, with one for the price."""
    heads = [heading(cell) for cell in row.cells if len(cell) < 40]
    has_one = any(_PRICED[Role.BUY].match(head) or _WORTH.match(head) for head in heads)
    return has_one and row.width > 1 and not any(map(read_cost, row.cells))


def parts_of(head: Row | None, rows: Sequence[Row]) -> list[list[Column]]:
    """The columns of each list, where several are printed side by side."""
    titles, sample = head.cells if head else [], [r.cells for r in rows if r.width > 1][:_SAMPLE]
    columns = [
        Column(n, "".join(titles[n : n + 1]), [c for r in sample for c in r[n : n + 1] if _says(c)])
        for n in range(len(titles) or max(map(len, sample), default=0))
    ]
    for column in columns:
        _read_heading(column)
    prices = _price_columns(columns, is_headed=head is not None)
    starts = [0, *(_start(columns, prices[0], *pair) for pair in pairwise(prices)), len(columns)]
    return [_settled(columns[start:end]) for start, end in pairwise(starts)]


def _says(cell: str) -> bool:
    return bool(re.search(r"\w", cell))


def _read_heading(column: Column) -> None:
    title = heading(re.sub(r"\(.*\)", "", column.title))
    column.role = next(
        (r for r, words in _HEADINGS.items() if re.fullmatch(words, title)), Role.OTHER
    )
    if _holds_coins(column, title):
        column.role = Role.COIN
    for role, pattern in _PRICED.items():
        _take_as_price(column, pattern, role)


def _holds_coins(column: Column, title: str) -> bool:
    """Under Unit may stand the coin, or else what the goods are sold by."""
    cells = [fold(cell) for cell in column.cells]
    if column.role not in (Role.OTHER, Role.COUNT) or column.mostly(read_cost):
        return False
    if title in ("unit", "einheit") and not any(_SOLD_BY.match(c) or count_in(c) for c in cells):
        return True
    is_a_coin = re.compile(rf"(?i){KNOWN_COIN}\.?").fullmatch
    # Under another heading, Gold and Silver may be what a thing is made of.
    is_plain = column.mostly(lambda c: is_a_coin(c) and not (title and re.match(r"\w{4}", c)))
    return bool(_OF_COINS.fullmatch(title)) or (is_plain and column.index > 0)


def _take_as_price(column: Column, pattern: re.Pattern[str], role: Role = Role.BUY) -> bool:
    if not (found := pattern.fullmatch(heading(column.title))):
        return False
    words = " ".join(re.sub(r"[()\[\],]|\b(?:in|en|each)\b", " ", found["after"]).split())
    unit, *per = re.split(rf"(?:^| )per |^/|/(?!{KNOWN_COIN})", words, maxsplit=1)
    if per and not unit and re.fullmatch(KNOWN_COIN, per[0].strip()):  # as in "Cost/gp"
        unit, per = per[0], []
    column.role, column.unit = role, read_unit(found["before"] or unit)
    column.note = f"per {per[0].strip()}" if per else ""
    if column.unit is None:
        raise Unclear("I could not read the unit in the price's heading")
    return True


def _price_columns(columns: list[Column], is_headed: bool) -> list[Column]:
    """By their headings or, failing that, by what they hold."""
    found = [each for each in columns if each.role is Role.BUY]
    for pattern in (_WORTH, _COIN_ALONE):
        found = found or [c for c in columns if c.mostly(read_cost) and _take_as_price(c, pattern)]
    others = [each for each in columns if each.role is Role.OTHER]
    unnamed = [each for each in columns if each.role in (Role.OTHER, Role.COUNT)]
    found = found or [each for each in unnamed if each.mostly(_is_in_coins)]
    if not (found or is_headed):  # with nothing else to go by, a number after a name is its price
        found = [each for each in others[1:] if each.mostly(read_cost)]
        if any(each.mostly(_is_a_measure) for each in found):
            found = []
    if not found:
        raise Unclear("no column is headed Cost or Price")
    for column in found:
        column.role = Role.BUY
    return found


def _is_in_coins(cell: str) -> bool:
    return bool(IN_A_LINE.match(cell) and read_cost(cell))


def _is_a_measure(cell: str) -> bool:
    return bool(re.search(rf"\d ?(?:{MEASURE}|k?m\b)", fold(cell)))


def _start(columns: list[Column], first: Column, before: Column, price: Column) -> int:
    """Where the list that has this `price` begins."""
    repeat = price.index - first.index
    if repeat > before.index and columns[0].title and columns[repeat].title == columns[0].title:
        return repeat
    between = [each for each in columns[before.index + 1 : price.index] if each.could_name]
    named = [each for each in between if each.role is Role.NAME] or between
    if not named or named[0].role is Role.TEXT:
        raise Unclear("several columns could be the price, so head just one of them Cost")
    return named[0].index


def _settled(columns: list[Column]) -> list[Column]:
    """With one name, and with armour only where it is taken off each hit."""
    headed = [each for each in columns if each.role is Role.NAME]
    wordy = [each for each in columns if each.could_name]
    unlike = [each for each in wordy if 2 * len(set(each.cells)) > len(each.cells)]
    if not (names := headed or unlike or wordy):
        raise Unclear("no column is headed Item or Name")
    is_vehicle = any(heading(each.title) in _OF_VEHICLES for each in columns)
    for column in columns:
        if column is names[0]:
            column.role = Role.NAME
        elif column.role is Role.NAME or (
            column.role is Role.ARMOUR and (is_vehicle or _is_a_class(column))
        ):
            column.role = Role.OTHER
    return columns


def _is_a_class(column: Column) -> bool:
    if any(re.search(r"\b(?:dex|ac\b)|\[", fold(cell)) for cell in column.cells):
        return True
    is_vague = heading(column.title) in ("armor", "armour")
    return is_vague and column.mostly(re.compile(r"1\d").fullmatch)
