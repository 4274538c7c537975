"""The exact odds of any dice expression, worked out by icepool."""

import importlib
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING

from bot.rules.dice import expression as ex

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

# A way that a pool can end: its weight, and how many of its dice exploded, how many could have
# and did not, and how many were never able to.
_Hand = tuple[int, int, int, int]

LOADED = threading.Event()


def load() -> None:
    """Import icepool, which takes too long for the event loop."""
    importlib.import_module("icepool")
    LOADED.set()


@lru_cache(maxsize=128)
def totals(node: ex.Node) -> "Die[int]":
    """In how many ways the dice give each total."""
    from icepool import Die  # it takes 2 MB, which a bot with no such game need not carry

    match node:
        case ex.Constant(value=value):
            return Die([value])
        case ex.Written(inner=inner):
            return totals(inner)
        case ex.Negative(inner=inner):
            return -totals(inner)
        case ex.Operation(left=left, symbol=symbol, right=right):
            return totals(left).binary_operator(totals(right), ex.OPERATORS[symbol])
        case ex.Fate(count=count):
            return count @ Die([-1, 0, 1])
        case ex.Flux():
            return Die(range(1, 7)) - Die(range(1, 7))
        case ex.TensAndUnits():
            return Die(range(10, 61, 10)) + Die(range(1, 7))
    assert isinstance(node, ex.Pool)
    # How its number of dice came about makes no difference, so many checks share one answer.
    return totals(replace(node, count_from=None)) if node.count_from else _of_pool(node)


def kept(pool: ex.Pool, thrown: int) -> int:
    return min(pool.amount, thrown) if pool.rule.startswith("k") else thrown - pool.amount


def saturates(pool: ex.Pool) -> bool:
    """Whether exploded dice are all alike, so that more of them than are kept change nothing."""
    return pool.rule.startswith("k") and len(pool.exploding) == 1


def worth(pool: ex.Pool, face: int) -> int:
    """What a die that is kept adds to the total."""
    face = min(max(face, pool.minimum or 1), pool.maximum or pool.sides)
    return (face in pool.successes) - (face in pool.failures) if pool.successes else face


def _of_pool(pool: ex.Pool) -> "Die[int]":
    from icepool import Die

    die: Die[int] = Die(range(1, pool.sides + 1))
    if pool.reroll:
        faces = [face for face in die.outcomes() if face in pool.reroll]
        die = die.reroll(faces, depth=1 if pool.reroll_once else "inf")
    hot = {face: ways for face, ways in die.items() if face in pool.exploding}
    cold = {face: ways for face, ways in die.items() if face not in hot}
    if not (hot and pool.count):
        return _of_dice(pool, [(die, pool.count)])
    hands = _hands(pool, sum(hot.values()), sum(cold.values()))
    kinds = Die(hot), Die(cold), die
    return _keeping(pool, kinds, hands) if pool.rule else _adding(pool, kinds, hands)


def _hands(pool: ex.Pool, hot: int, cold: int) -> Iterator[_Hand]:
    """`hot` and `cold` are the ways in which one die does and does not explode."""
    count, most = pool.count, ex.MAX_EXPLOSIONS
    if pool.explode_once:
        for burst in range(0 if cold else count, count + 1):
            weight = comb(count, burst) * hot**burst * cold ** (count - burst)
            yield weight, burst, count - burst, min(burst, most)
        return
    # Dice are thrown until `count` of them have not exploded, or the extra dice run out.
    for burst in range(most + 1):
        orders, unthrown = comb(count + burst - 1, burst), (hot + cold) ** (most - burst)
        yield orders * hot**burst * cold**count * unthrown, burst, count, 0
    for calm in range(count):
        burst = count + most - calm
        yield comb(count + most, calm) * hot**burst * cold**calm, burst, calm, 0


def _adding(pool: ex.Pool, kinds: Sequence["Die[int]"], hands: Iterator[_Hand]) -> "Die[int]":
    """Hands that differ only in their exploded dice are mixed first, and added to the rest once."""
    hot = kinds[0].map(lambda face: worth(pool, face))
    weighed: defaultdict[tuple[int, ...], list[tuple[Die[int], int]]] = defaultdict(list)
    for weight, burst, *rest in hands:
        weighed[tuple(rest)].append((burst @ hot, weight))
    return _mixed(
        [
            (
                _mixed(bursts) + _of_dice(pool, list(zip(kinds[1:], rest, strict=True))),
                sum(weight for _, weight in bursts),
            )
            for rest, bursts in weighed.items()
        ]
    )


def _keeping(pool: ex.Pool, kinds: Sequence["Die[int]"], hands: Iterator[_Hand]) -> "Die[int]":
    weights: defaultdict[tuple[int, ...], int] = defaultdict(int)
    for weight, burst, *rest in hands:
        weights[(min(burst, pool.amount) if saturates(pool) else burst, *rest)] += weight
    return _mixed(
        [
            (_of_dice(pool, list(zip(kinds, counts, strict=True))), weight)
            for counts, weight in weights.items()
        ]
    )


def _of_dice(pool: ex.Pool, groups: Sequence[tuple["Die[int]", int]]) -> "Die[int]":
    """The total of so many of each of these dice, once the pool's rule has chosen among them."""
    from icepool import Die, Pool

    total: Die[int] = Die([0])
    if not pool.rule:
        for die, count in groups:
            if count:
                total += count @ die.map(lambda face: worth(pool, face))
        return total
    dice = [die for die, count in groups for _ in range(count)]
    if (keep := kept(pool, len(dice))) <= 0:
        return total
    thrown = Pool(dice)
    chosen = thrown.highest(keep) if pool.rule in ("kh", "dl") else thrown.lowest(keep)
    return chosen.sum(map=lambda face: worth(pool, face))


def _mixed(weighed: Sequence[tuple["Die[int]", int]]) -> "Die[int]":
    from icepool import Die

    return Die([die for die, _ in weighed], times=[weight for _, weight in weighed])
