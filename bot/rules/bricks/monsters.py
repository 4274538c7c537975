"""Monsters: NPCs with four numbers in place of gear."""

import re
from collections.abc import Mapping
from typing import get_args

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.text import fold, once_each, pick, pick_word, read_numbered, split_list
from bot.rules.bricks.figure import Look, Monster

LOOKS: tuple[Look, ...] = get_args(Look)
_ALSO_CALLED: dict[Look, str] = {
    "orc": "ork hobgoblin bugbear uruk gnoll",
    "goblin": "kobold imp gremlin",
    "troll": "ogre giant cyclops minotaur yeti",
    "skeleton": "zombie ghoul lich mummy wight undead bones",
    "ghost": "wraith spectre specter phantom banshee shade",
    "golem": "statue stone gargoyle robot automaton elemental",
    "wolf": "wolves warg hound dog rat bear boar lion werewolf",
    "spider": "scorpion beetle crab ant",
    "serpent": "snake basilisk cobra viper worm hydra lizard",
    "slime": "ooze blob jelly mould",
    "dragon": "drake wyrm wyvern",
}
_BY_WORD = {word: look for look, words in _ALSO_CALLED.items() for word in (look, *words.split())}
EXAMPLE = "monster, cr 4, hits 2, blocks 3, move 8"
BOUNDS = {"cr": (0, 20), "hits": (1, 9), "blocks": (0, 20), "move": (0, 48), "reach": (2, 48)}


def is_monster(stats: str) -> bool:
    return fold(next(iter(split_list(stats)), "")).partition(" ")[0] == "monster"


def look_of(monster: Monster, name: str) -> Look:
    """The one that was chosen, or else that of the last word of its name that suggests one."""
    words = reversed(re.findall(r"\w+", fold(name)))
    found = (_BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s")) for word in words)
    return monster.look or next(filter(None, found), None) or "troll"


def look_named(text: str) -> Look:
    return pick(text, _BY_WORD, "look", f"Choose {listed(list(LOOKS), 'or')}.")


def read(stats: str, start: Monster) -> Monster:
    """What is left out stays as it is in `start`."""
    text = fold(stats).removeprefix("monster")
    if found := re.search(r"\blook[ :=]+([^\W\d]+)", text):
        start, text = start.replace(look=look_named(found[1])), text.replace(found[0], "")
    pairs = read_numbered(", ".join(split_list(text.lstrip(" :"))), EXAMPLE)
    named = ((pick_word(name, BOUNDS, "number of a monster"), int(n)) for name, n in pairs)
    return changed(start, once_each(named))


def changed(monster: Monster, numbers: Mapping[str, int]) -> Monster:
    for name, value in numbers.items():
        lowest, highest = BOUNDS[name]
        if not lowest <= value <= highest:
            raise Refusal(f"A monster's {name} is {lowest} to {highest}.")
    return monster.replace(**numbers)
