"""How much work a formula's odds can take, counted before any of it is done.

A step is about one pairing of two totals in icepool, and building a total is `_TOTAL` steps.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from bot.common.errors import Refusal
from bot.rules.custom import _formula as formula
from bot.rules.custom import _odds as odds
from bot.rules.dice import expression as ex
from bot.rules.dice.limits import MAX_NUMBER

MAX_STEPS = 200_000  # about a tenth of a second, once for each level of skill
MAX_DICE = 50
_MAX_SIDES = 1000
_MAX_SIDES_KEPT = 100  # icepool chooses among dice by recursion, one level for each side
_TOTAL = 20

Ranges = Mapping[str, tuple[int, int]]


@dataclass(frozen=True)
class _Bound:
    """The most that can be said of a node, over every value that its names may take."""

    lowest: int
    highest: int
    size: int = 1  # how many different totals one roll of it can have
    steps: int = 0
    dice: int = 0


def extremes(template: ex.Node, ranges: Ranges) -> tuple[int, int]:
    """No roll of it comes to less than the first, or to more than the second."""
    bound = _bound(template, ranges, {})
    return bound.lowest, bound.highest


def require_quick(template: ex.Node, ranges: Ranges, shown: Mapping[str, int]) -> None:
    """`ranges` has each name's least and greatest value.

    `shown` has how many of a name's values one card may show the odds for.
    """
    bound = _bound(template, ranges, shown)
    if bound.dice > MAX_DICE:
        raise Refusal(
            f"At the highest skill, with a modifier of +10, it rolls {bound.dice:,} dice. The limit"
            f" is {MAX_DICE}."
        )
    if bound.steps > MAX_STEPS:
        raise Refusal(
            "Its exact odds would take too long to work out. Use fewer or smaller dice, keep"
            " fewer, or lower “skills.highest”."
        )


def _bound(node: ex.Node, ranges: Ranges, shown: Mapping[str, int]) -> _Bound:
    repeats = max([1, *(times for name, times in shown.items() if formula.mentions(node, name))])
    match node:
        case ex.Constant(value=value, name=name):
            return _Bound(*ranges.get(name, (value, value)))
        case ex.Written(inner=inner):
            return _bound(inner, ranges, shown)
        case ex.Negative(inner=inner):
            node = ex.Operation(ex.Constant(0), "−", inner)
            return _bound(node, ranges, shown)
        case ex.Operation(left=left, symbol=symbol, right=right):
            sides = (_bound(side, ranges, shown) for side in (left, right))
            return _combined(symbol, repeats, *sides)
        case ex.Pool() | ex.Fate():
            source = node.count_from
            count = _bound(source, ranges, {}).highest if source else node.count
            return _of_dice(formula.counted_out(node, count), repeats, varies=bool(source))
    return _Bound(-5, 5, 11, dice=2) if isinstance(node, ex.Flux) else _Bound(11, 66, 36, dice=2)


def _combined(symbol: str, repeats: int, left: _Bound, right: _Bound) -> _Bound:
    if symbol == "÷" and right.lowest <= 0 <= right.highest:
        raise Refusal("It could divide by zero. Divide only by something that is never 0.")
    corners = product((left.lowest, left.highest), (right.lowest, right.highest))
    ends = [ex.OPERATORS[symbol](*corner) for corner in corners]
    if max(map(abs, ends)) > MAX_NUMBER:
        raise Refusal(f"It could come to more than {MAX_NUMBER:,}, which is the limit.")
    pairs = left.size * right.size
    size = min(pairs, max(ends) - min(ends) + 1)
    steps = left.steps + right.steps + repeats * (pairs + _TOTAL * (size + 5))
    return _Bound(min(ends), max(ends), size, steps, left.dice + right.dice)


def _of_dice(dice: ex.Pool | ex.Fate, repeats: int, *, varies: bool) -> _Bound:
    count = dice.count
    if isinstance(dice, ex.Fate):
        return _Bound(-count, count, 2 * count + 1, repeats * _adding(count, 2), count)
    if dice.sides > _MAX_SIDES:
        raise Refusal(f"A die in a game's formula has at most {_MAX_SIDES:,} sides.")
    if dice.rule and dice.sides > _MAX_SIDES_KEPT:
        raise Refusal(f"Dice that are kept or dropped have at most {_MAX_SIDES_KEPT} sides.")
    values = [odds.worth(dice, face) for face in range(1, dice.sides + 1)]
    low, high = min(values), max(values)
    extra = (count if dice.explode_once else ex.MAX_EXPLOSIONS) if dice.explode else 0
    fewest, most = 0 if varies else odds.kept(dice, count), odds.kept(dice, count + extra)
    lowest, highest = min(fewest * low, most * low), max(fewest * high, most * high)
    size = (highest - lowest if dice.explode else most * (high - low)) + 1
    steps = _TOTAL * 3 * dice.sides + _steps(dice, high - low, extra, size)
    return _Bound(lowest, highest, size, repeats * steps, count)


def _steps(pool: ex.Pool, width: int, extra: int, size: int) -> int:
    """`width` is from the least that one die is worth to the most."""
    count = pool.count
    if pool.rule:
        thrown = count + (min(extra, pool.amount) if odds.saturates(pool) else extra)
        one = _keeping(replace(pool, count=thrown), width)
        # The hands have half as many dice as the largest, on average.
        hands = (thrown + 2) // 2 if pool.explode else 1
        return one * hands * (1 + count // 2 if pool.explode_once else 1)
    if pool.explode_once:
        return (count + 1) * _adding(2 * count, width)
    if not pool.explode:
        return _adding(count, width)
    hot = [odds.worth(pool, face) for run in pool.exploding.runs for face in run]
    spread = max(hot) - min(hot)
    bursts = _adding(count + extra, spread)
    return bursts + (4 + count * spread) * _adding(count, width) + 2 * _TOTAL * size


def _adding(count: int, width: int) -> int:
    size = count * width + 1
    return size * (size - width) // 2 + _TOTAL * count * (size + 10) // 2


def _keeping(pool: ex.Pool, width: int) -> int:
    keep = odds.kept(pool, pool.count)
    return pool.sides * (8 * (width + 20) * keep * (keep - 1) + 80 * pool.count)
