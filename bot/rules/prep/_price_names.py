"""Giving each good of a price list a name of its own, and words that fit a market."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

from bot.common.model import MAX_NAME
from bot.common.text import clipped, fold, tidy
from bot.rules.prep._price_rows import Gathered, Good, arms_among
from bot.rules.prep.costs import read_cost
from bot.rules.prep.measures import count_in, lot_in

_BRACKETS = re.compile(r" ?\(([^()]*)\)")


def settle(gathered: Gathered) -> Iterator[None]:
    namesakes: dict[str, list[Good]] = defaultdict(list)
    rated = {coin for rates in gathered.rates for coin in rates}
    coins = rated & {coin for good in gathered.goods for cost in good.costs for coin in cost.coins}
    for good in gathered.goods:
        yield
        if coins and (money := read_cost(good.name)) and money.coins <= coins:
            gathered.pass_over(good.name)  # as in "1 crown = 12 bits"
            continue
        _tidy_up(good, gathered)
        if any(_terms(good) == _terms(other) for other in namesakes[fold(good.name)]):
            gathered.left_out["listed twice"].append(good.name)
        else:
            namesakes[fold(good.name)].append(good)
    kept = {id(good) for goods in namesakes.values() for good in goods}
    gathered.goods = [good for good in gathered.goods if id(good) in kept]
    taken = set(namesakes)
    for goods in (each for each in namesakes.values() if len(each) > 1):
        yield
        for good, label in zip(goods, _labels(goods), strict=True):
            if label is not None:
                good.name = next(n for n in _names(good.name, label) if fold(n) not in taken)
                taken.add(fold(good.name))
                gathered.remarks["Named apart from another of the same name"].append(good.name)


def _terms(good: Good) -> object:
    return good.buy, good.sell, good.damage, good.armour, good.text, good.count


def _tidy_up(good: Good, gathered: Gathered) -> None:
    """Brackets that give its damage or armour, or make its name too long, become its text."""
    name, notes = good.name.rstrip("*†‡, ") or good.name, [cost.note for cost in good.costs[:1]]
    lots = (lot_in(remark) for remark in re.split("[,;] ", good.text))
    good.count = count_in("".join(notes)) or good.count or next(filter(None, lots), 0)
    if good.count > 1 and re.search(
        rf"(?<!\d){good.count}(?!\d)", name
    ):  # Arrows (20) is one item already
        good.count = 0
    for brackets in reversed(list(_BRACKETS.finditer(name))):
        if brackets.start() and (len(name) > MAX_NAME or any(arms_among(brackets[1], good.group))):
            name = name[: brackets.start()] + name[brackets.end() :]
            notes.append(brackets[1])
    good.name, good.group = clipped(tidy(name), MAX_NAME), clipped(good.group, MAX_NAME)
    if len(name) > MAX_NAME:
        gathered.remarks[f"Names cut to {MAX_NAME} characters"].append(good.name)
        notes.append(name)
    good.text = "; ".join(filter(None, [*notes, good.text]))
    damage, armour = arms_among(good.text, good.group) if good.is_plain else ("", 0)
    good.damage, good.armour = good.damage or damage, good.armour or armour


def _labels(goods: list[Good]) -> list[str | None]:
    """What tells each from the others: its group, a column such as TL, or else a number."""
    labels: dict[int, str | None] = {}
    by_group: dict[str, list[Good]] = defaultdict(list)
    for good in goods:
        by_group[good.group].append(good)
    for place, (group, some) in enumerate(by_group.items()):
        if len(some) == 1:
            labels[id(some[0])] = group if place else None
        elif tell := _telling(some):
            labels |= {id(good): tell(good) for good in some}
        else:
            labels |= {id(good): "" if place or n else None for n, good in enumerate(some)}
    return [labels[id(good)] for good in goods]


def _telling(goods: list[Good]) -> Callable[[Good], str] | None:
    for kind in goods[0].kinds:
        if len({good.kinds.get(kind) for good in goods} - {None}) == len(goods):
            return lambda good: good.kinds[kind]
    return None


def _names(name: str, label: str) -> Iterator[str]:
    if label:
        tail = f" ({clipped(label, max(MAX_NAME - len(name) - 3, 15))})"
        yield clipped(name, MAX_NAME - len(tail)) + tail
    yield from (f"{clipped(name, MAX_NAME - 9)} no. {n}" for n in count(2))
