"""The dice that a table can be rolled on: sums such as 2d6 or d8+d12, Fate dice, and d66."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import product

from bot.common.display import number
from bot.rules.dice import Dice
from bot.rules.dice.expression import Value
from bot.rules.dice.notation import parse

MAX_FACE = 10_000

Faces = range | tuple[int, ...]

_DIGITS = re.compile(r"d[2-9]{2,3}")  # a die for each digit. 1d66 is one die with 66 sides
_POOL = r"\d{0,2}d(?:\d{1,5}|F)"
_SUM = re.compile(rf"{_POOL}(?:[-+]{_POOL}){{0,2}}(?:[-+]\d{{1,3}})?")
_TERM = re.compile(r"([-+]?)(\d*)(?:d(\d+|F))?")


def is_read_as_digits(die: str) -> bool:
    return bool(_DIGITS.fullmatch(die))


@lru_cache
def faces_of(die: str) -> Faces:
    """All that it can show, in order. Empty if no table can be rolled on it."""
    if is_read_as_digits(die):
        each = (range(1, int(sides) + 1) for sides in die[1:])
        return tuple(int("".join(map(str, digits))) for digits in product(*each))
    if not _SUM.fullmatch(die):
        return ()
    lowest = highest = 0
    for sign, count, sides in filter(any, _TERM.findall(die)):
        times = int(count or 1)
        low, high = (-1, 1) if sides == "F" else (1, int(sides or 1))
        if sides and not (times and high):
            return ()
        lowest += -times * high if sign == "-" else times * low
        highest += -times * low if sign == "-" else times * high
    return range(lowest, highest + 1) if max(-lowest, highest) <= MAX_FACE else ()


@lru_cache
def thrower(die: str) -> Callable[[Dice], Value]:
    if is_read_as_digits(die):
        return partial(_throw_digits, die)
    return parse(die, {})[0].expression.roll


def _throw_digits(die: str, dice: Dice) -> Value:
    digits = [number(dice.randint(1, int(sides))) for sides in die[1:]]
    return Value(int("".join(digits)), f"{die} ({', '.join(digits)})")
