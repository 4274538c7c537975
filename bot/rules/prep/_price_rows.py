"""What is gathered from a price list as it is read, and what a row says of arms."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules.arms import read_damage
from bot.rules.dice.letters import D
from bot.rules.prep.coins import Rates, stated_in
from bot.rules.prep.costs import KNOWN_COIN, Cost, Unit, read_unit, varies

_DICE = r"\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?|\d{1,2}d(?: ?[-+] ?\d{1,3})?"
_DIE_LETTER = re.compile(rf"(?<![^\W\d]){D}(?=\d)")
_KINDS = r"damage|dmg|slashing|piercing|bludgeoning"
_DAMAGE_CELL = re.compile(rf"({_DICE}|\d{{1,3}})(?: (?!x\b|or\b)[^\W\d][^\d]*)?(?: ?\(.*\))?\**")
_DAMAGE_SAID = re.compile(
    rf"(?:damage|dmg):? ({_DICE}|\d{{1,3}})(?: (?:{_KINDS}))?|({_DICE}) (?:{_KINDS})(?: damage)?"
)
_ARMOUR = r"(?:ar|dr|armou?r|protection)"
_ARMOUR_SAID = re.compile(rf"(?:ar|dr):? ?\+?(\d\d?)|{_ARMOUR}:? \+?(\d)|\+?(\d) {_ARMOUR}")
_UNIT = rf"((?:thousand|million)s(?: of {KNOWN_COIN})?|{KNOWN_COIN})"
_UNIT_SAID = re.compile(rf"\b(?:prices|costs)\b[^.]{{0,40}}?\bin {_UNIT}")
_UNIT_IN_A_TITLE = re.compile(rf"\((?:in )?{_UNIT}\.?\)")

NO_PRICE = "no price"
VARIES = "the price varies"
UNREAD = "I could not read the price"


@dataclass
class Good:
    line: int
    name: str
    buy: Cost | None
    sell: Cost | None = None
    stock: int | None = None
    count: int = 0  # any number that the list does not explain: a bundle, or the stock
    group: str = ""
    text: str = ""
    damage: str = ""
    armour: int = 0
    is_plain: bool = True  # no column gives its damage or armour, so its words may
    kinds: dict[str, str] = field(default_factory=dict)  # what may tell it from a namesake

    @property
    def costs(self) -> list[Cost]:
        return [cost for cost in (self.buy, self.sell) if cost]


@dataclass
class Gathered:
    goods: list[Good] = field(default_factory=list)
    # Names, by the reason why they were left out, and by what was done to them.
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    passed_over: list[str] = field(default_factory=list)  # headings and prose
    rates: list[Rates] = field(default_factory=list)  # as in "1 gp = 20 sp"
    group: str = ""
    _unit_said: Unit | None = None  # as in "Prices are in gold pieces"
    _unit_of_group: Unit | None = None  # as in "Lodging (sp)"

    @property
    def unit(self) -> Unit:
        return self._unit_of_group or self._unit_said or Unit()

    def note_money(self, words: str) -> None:
        self.rates += stated_in(words)
        if said := _UNIT_SAID.search(fold(words)):
            self._unit_said = read_unit(said[1])

    def begin_group(self, *titles: str) -> None:
        """The outermost title comes first."""
        self.note_money(". ".join(titles))
        units = _UNIT_IN_A_TITLE.findall(fold(" ".join(titles)))
        self._unit_of_group = read_unit(units[-1]) if units else None
        self.group = re.sub(r"(?i)^table[ \d.-]*: *", "", titles[-1]).strip(": ")

    def pass_over(self, words: str) -> None:
        self.note_money(words)
        self.passed_over.append(quoted(words))

    def leave_out_for_price(self, name: str, cell: str) -> None:
        if not re.search(r"\w", cell) or fold(cell) in ("n/a", "na", "none"):
            self.left_out[NO_PRICE].append(name)
        else:
            self.left_out[VARIES if varies(cell) else UNREAD].append(f"{name} {quoted(cell)}")


def with_plain_dice(words: str) -> str:
    return _DIE_LETTER.sub("d", fold(words))


def damage_in(cell: str) -> str:
    """From a cell such as 1d8 slashing. Nothing if Arbiter cannot roll it."""
    with suppress(Refusal):
        if found := _DAMAGE_CELL.fullmatch(with_plain_dice(cell)):
            return read_damage(found[1])
    return ""


def armour_in(cell: str) -> int | None:
    found = re.fullmatch(rf"(?:{_ARMOUR}:? ?)?\+?(\d\d?)\**", fold(cell))
    return int(found[1]) if found else None


def arms_among(words: str, group: str) -> tuple[str, int]:
    """From remarks such as "d8 damage, bulky". Dice alone are damage only among weapons."""
    damage, armour = "", 0
    for remark in map(str.strip, re.split(r"[,;()]", with_plain_dice(words))):
        if said := _DAMAGE_SAID.fullmatch(remark) or re.match(
            rf"({_DICE}) (?:{_KINDS}) \d", remark
        ):
            damage = damage or damage_in(said[said.lastindex or 0])
        elif "weapon" in fold(group) and re.fullmatch(_DICE, remark):
            damage = damage or damage_in(remark)
        elif said := _ARMOUR_SAID.fullmatch(remark):
            armour = armour or int(said[said.lastindex or 0])
    return damage, armour
