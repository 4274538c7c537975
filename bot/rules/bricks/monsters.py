"""Monsters: NPCs with four numbers in place of gear."""

from collections.abc import Mapping

from bot.common.errors import Refusal
from bot.common.text import fold, once_each, pick_word, read_numbered, split_list
from bot.rules.bricks.figure import Monster

EXAMPLE = "monster, cr 4, hits 2, blocks 3, move 8"
BOUNDS = {"cr": (0, 20), "hits": (1, 9), "blocks": (0, 20), "move": (0, 48), "reach": (2, 48)}


def is_monster(stats: str) -> bool:
    return fold(next(iter(split_list(stats)), "")).partition(" ")[0] == "monster"


def read(stats: str, start: Monster) -> Monster:
    """Numbers that are left out stay as they are in `start`."""
    pairs = read_numbered(fold(stats).removeprefix("monster").lstrip(" ,;:"), EXAMPLE)
    named = ((pick_word(name, BOUNDS, "number of a monster"), int(n)) for name, n in pairs)
    return changed(start, once_each(named))


def changed(monster: Monster, numbers: Mapping[str, int]) -> Monster:
    for name, value in numbers.items():
        lowest, highest = BOUNDS[name]
        if not lowest <= value <= highest:
            raise Refusal(f"A monster's {name} is {lowest} to {highest}.")
    return monster.replace(**numbers)
