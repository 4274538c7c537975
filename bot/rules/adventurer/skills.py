"""What a character's skills come to: spellings, specialities and Jack-of-all-Trades."""

import re
from collections.abc import Iterable, Mapping

from bot.common.model import MAX_NAME
from bot.common.text import fold

_JOINERS = re.compile(r"[\s_.-]+")
_SPECIALITY = re.compile(r"([^()]+)\(([^()]+)\)")
_WITH_STAT = re.compile(r"(?i)\((str|dex|end|int|edu|soc)\)$")
_JACK_OF_ALL_TRADES = re.compile(r"jack'?o[f']?(all)?t(rades?)?|joa?t")


def spelling(name: str) -> str:
    """The form in which Vacc Suit and VaccSuit are one skill. Brackets count."""
    joined = _JOINERS.sub("", fold(name)) or fold(name)
    return "jackofalltrades" if _JACK_OF_ALL_TRADES.fullmatch(joined) else joined


def same_skill(query: str, names: Iterable[str]) -> str | None:
    """An older sheet may hold two spellings, so the very one that was typed comes first."""
    wanted = spelling(query)
    alike = [name for name in names if spelling(name) == wanted]
    return next((name for name in alike if fold(name) == fold(query)), alike[0] if alike else None)


def parent(name: str) -> str:
    """Pilot, for both Pilot (Spacecraft) and Pilot."""
    found = _SPECIALITY.fullmatch(name)
    return found[1].strip() if found else name


def _relative(name: str, names: Iterable[str]) -> str | None:
    """The skill's parent if that is among the names, or else a speciality of its parent."""
    wanted = spelling(parent(name))
    family = [other for other in names if spelling(parent(other)) == wanted]
    return same_skill(parent(name), family) or next(iter(family), None)


def _spelt_like(name: str, kin: str) -> str:
    """A speciality or parent, written as its relative is: "pilot(spacecraft)" made tidy."""
    found = _SPECIALITY.fullmatch(name)
    if not found:
        return parent(kin)
    speciality = found[2].strip()
    tidied = f"{parent(kin)} ({capitalised(speciality)})"
    return tidied if len(tidied) <= MAX_NAME else name


def capitalised(text: str) -> str:
    if not text.islower():
        return text
    return re.sub(r"(?<![\w'’])\w", lambda initial: initial[0].upper(), text)


def level_of(name: str, levels: Mapping[str, int]) -> tuple[str, int, str] | None:
    """A skill's tidy name, its level, and the skill on the sheet that gives it that level."""
    if len(name) > 2 * MAX_NAME:
        return None
    if own := same_skill(name, levels):
        return own, levels[own], own
    kin = _relative(name, levels)
    # "Bow (Dex)" is a skill and a stat run together, unless the skill has specialities.
    if kin and not (kin == parent(kin) and _WITH_STAT.search(name)):
        return _spelt_like(name, kin), levels[kin] if kin == parent(kin) else 0, kin
    return None


def is_jack_of_all_trades(name: str) -> bool:
    return spelling(name) == "jackofalltrades"


def jack_of_all_trades(levels: Mapping[str, int]) -> int:
    return max((level for name, level in levels.items() if is_jack_of_all_trades(name)), default=0)
