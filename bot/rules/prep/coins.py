"""What a list's coins are worth in one another, and what its numbers mean."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules.prep.costs import Cost, meanings, read_cost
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


def rates_for(costs: Iterable[Cost], given: Rates) -> Rates:
    """Of the coins that most of the prices are in. What was `given` overrules the usual."""
    used = Counter(coin for cost in costs for coin in sorted(cost.coins) if coin)
    families = [given, *_USUAL]
    for usual in _USUAL:
        if shared := next((coin for coin in usual if coin in given), None):
            ratio = usual[shared] / given[shared]
            families[0] = usual | {coin: worth * ratio for coin, worth in given.items()}
            break
    families += [{coin: Fraction(1)} for coin in used]
    return max(families, key=lambda family: sum(used[coin] for coin in family)) if used else {}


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
