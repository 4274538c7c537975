"""Dice: the source of chance, exact 2d6 odds, and free notation."""

from functools import lru_cache
from typing import Protocol

Pair = tuple[int, int]


class Dice(Protocol):
    """`random.SystemRandom` in play; anything with `randint` in a test."""

    def randint(self, a: int, b: int, /) -> int: ...


def two_d6(dice: Dice) -> Pair:
    return dice.randint(1, 6), dice.randint(1, 6)


def show_pair(pair: Pair) -> str:
    return f"2d6 ({pair[0]}, {pair[1]})"


def ways_to_roll(total: int) -> int:
    """How many of the 36 outcomes of 2d6 give exactly this total."""
    return max(0, 6 - abs(total - 7))


@lru_cache
def ways_to_reach(total: int) -> int:
    return sum(ways_to_roll(roll) for roll in range(max(total, 2), 13))
