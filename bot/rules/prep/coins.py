"""What a list's coins are worth in one another, and what its numbers mean."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules.prep.costs import KNOWN_COIN, Cost, meanings, read_cost
from bot.rules.prep.prices import MAX_RATES, RATES_EXAMPLE, shown

Rates = dict[str, Fraction]  # coins that can be changed for one another, the main one first

_USUAL: list[Rates] = [
    {coin: Fraction(worth) for coin, worth in family.items()}
    for family in (
        {"gp": 100, "sp": 10, "cp": 1, "ep": 50, "pp": 1000},
        {"£": 1200, "s": 60, "d": 5, "p": 12},
        {"g": 100, "s": 10, "c": 1},
        {"$": 100, "¢": 1},
    )
]
_SUM = r"(?:[£$] ?\d{1,6}|\d{1,3}(?:,\d{3})+ ?[^\W\d]+|\d{1,6} ?[^\W\d]+(?: (?:piece|coin)s?)?)"
_EQUALS = r"\.? ?= ?| (?:is worth|are worth|is|equals?|makes?) "
_STATED = re.compile(rf"(?<![\w/])(?<!\d[.,]){_SUM}(?:(?:{_EQUALS}){_SUM})+")


def read_rates(text: str) -> Rates:
    """From equal sums, such as 1 gp = 20 sp = 240 cp."""
    if not fold(text):
        return {}
    sums = [read_cost(each) for each in text[: MAX_RATES + 1].split("=")]
    parts = [part for cost in sums if cost for part in cost.parts]
    rates = {
        unit.coin: Fraction(1, int(number) * unit.scale)
        for number, unit in parts
        if unit.coin and re.fullmatch(r"[1-9]\d{0,5}", number)
    }
    if len(text) > MAX_RATES or not all(sums) or not 1 < len(rates) == len(sums) == len(parts):
        raise Refusal(
            f"I could not read {quoted(text)} as what the coins are worth. Write equal sums in"
            f" whole numbers, like this: {RATES_EXAMPLE}"
        )
    return rates


def stated_in(words: str) -> list[Rates]:
    """Each run of equal sums among other words."""
    stated = []
    for found in _STATED.finditer(fold(words)):
        with suppress(Refusal):
            stated.append(read_rates(re.sub(_EQUALS, "=", found[0]).replace(",", "")))
    return stated


def is_known(coin: str) -> bool:
    return bool(re.fullmatch(KNOWN_COIN, coin))


def own_rates(stated: Iterable[Rates], used: set[str]) -> Rates:
    """What a list says of the coins that it `used`. Sums of other things are passed over."""
    waiting = [_as_shortened(rates, used) for rates in stated]
    waiting = [r for r in waiting if sum(c in used or is_known(c) for c in r) > 1]
    own = next((rates for rates in waiting if used & rates.keys()), {})
    while linked := next((rates for rates in waiting if rates.keys() & own.keys()), None):
        waiting.remove(linked)
        joined = _joined(own, linked)
        if any(joined[coin] != worth for coin, worth in own.items()):
            raise Refusal(
                "That list gives two different rates for its coins. Load it again, and say in"
                " coins what they are worth."
            )
        own = joined
    return dict(sorted(own.items(), key=lambda each: -each[1]))


def _as_shortened(rates: Rates, used: set[str]) -> Rates:
    """A list may state 1 Gold = 10 Silber, and then write GM and SM."""
    short = {coin[0]: coin for coin in used if len(coin) <= 2 and not is_known(coin)}
    initials = {coin[0] for coin in rates}
    if len(short) == len(used) > 1 and len(initials) == len(rates) and short.keys() <= initials:
        return {short.get(coin[0], coin): worth for coin, worth in rates.items()}
    return rates


def _joined(first: Rates, second: Rates) -> Rates:
    """By a coin that they share. The second overrules the first."""
    shared = next(coin for coin in first if coin in second)
    ratio = first[shared] / second[shared]
    return first | {coin: worth * ratio for coin, worth in second.items()}


def families_of(costs: Iterable[Cost], given: Rates) -> list[Rates]:
    """One for each kind of money, the most used first. What was `given` overrules the usual."""
    used = Counter(coin for cost in costs for coin in sorted(cost.coins) if coin)
    given = next((_joined(usual, given) for usual in _USUAL if usual.keys() & given.keys()), given)
    families = [given, *_USUAL, *({coin: Fraction(1)} for coin in used)]
    found = []
    while used:
        found.append(max(families, key=lambda family: sum(used[coin] for coin in family)))
        used = Counter({coin: count for coin, count in used.items() if coin not in found[-1]})
    return found


def label(coin: str) -> str:
    return "Cr" if coin == "cr" else coin


def exchange(rates: Rates, coins: Collection[str]) -> str:
    """As `read_rates` reads it."""
    ordered = sorted(coins, key=lambda coin: -rates[coin])
    return " = ".join(f"{shown(rates[ordered[0]] / rates[c])} {label(c)}" for c in ordered)


def numbers_in_doubt(costs: Iterable[Cost]) -> dict[str, str]:
    """By its mark, a number such as 1.500 that the rest of the list does not explain."""
    numbers = {number: meanings(number) for cost in costs for number, _ in cost.parts}
    proven = {mark for values in numbers.values() if len(values) == 1 for mark in values}
    has_two = [number for number, values in numbers.items() if len(set(values.values())) > 1]
    doubted = {".": proven != {","}, ",": "," in proven}
    return {mark: n for n in reversed(has_two) for mark in ".," if mark in n and doubted[mark]}


def worth(cost: Cost, rates: Mapping[str, Fraction], decimal_marks: Collection[str]) -> Fraction:
    """Of one. A mark before three digits parts thousands, unless it is a decimal mark."""
    total = Fraction()
    for number, unit in cost.parts:
        values = meanings(number).values()
        is_decimal = any(mark in number for mark in decimal_marks)
        total += (min if is_decimal else max)(values) * unit.scale * rates[unit.coin]
    return total / cost.lot
