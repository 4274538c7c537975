"""Conditions: a name on a sheet, what it adds to rolls, and how long it lasts."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from bot.common.display import counted, signed
from bot.common.errors import Refusal
from bot.common.model import Frozen, Name
from bot.common.text import fold, quoted
from bot.rules.rolls import MAX_MODIFIER

MAX_CONDITIONS = 10
MAX_LASTING = 999

Terms = tuple[tuple[str, int], ...]
_Lasting = Annotated[int, Field(ge=1, le=MAX_LASTING)]

_UNTIL_REMOVED = ("", "until removed", "removed", "forever", "for ever", "permanent", "none")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
LASTING = (  # as it stands among other words
    rf"(?:for )?(?:\d{{1,9}} ?|(?:a|{'|'.join(_NUMBERS)}) )(?:rounds?|rds?|turns?|days?|weeks?)"
)
_LASTING = re.compile(
    rf"(?:for )?(?P<count>\d{{1,9}}|a|{'|'.join(_NUMBERS)}) ?"
    r"(?:(?P<rounds>r|rds?|rnds?|rounds?|turns?)|(?P<days>d|days?)|w|wks?|weeks?)\.?"
)


class Condition(Frozen):
    name: Name
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    skill: Name | None = None  # with none, it touches every roll
    rounds: _Lasting | None = None
    days: _Lasting | None = None
    from_next_round: bool = False  # it came after their turn, so this round does not count
    by_gm: bool = False  # then only a GM may remove it
    stance: bool = False  # a way of fighting, which ends with the fight
    secret: bool = False  # given out of some players' sight, so no roll or notice names it

    @property
    def effect(self) -> str:
        if not self.modifier:
            return self.name
        return f"{self.name} {signed(self.modifier)}" + (f" to {self.skill}" if self.skill else "")

    @property
    def time_left(self) -> str:
        if self.rounds:
            return counted(self.rounds, "round")
        return counted(self.days, "day") if self.days else ""

    def text(self, *, numbers: bool = True) -> str:
        start = self.effect if numbers else self.name
        return f"{start} ({self.time_left})" if self.time_left else start

    def touches(self, skill: str) -> bool:
        """One for Pilot also touches Pilot (Small Craft)."""
        own, other = fold(self.skill or skill), fold(skill)
        return own in (other, other.partition("(")[0].strip())


_Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)]
# Those of both sides when a roll was called for, which it is made with however long it waits.
ConditionsThen = tuple[_Conditions, _Conditions]


def read_lasting(text: str | None) -> tuple[int | None, int | None]:
    """Rounds and days. With neither, it lasts until it is removed."""
    typed = fold(text or "")
    if typed in _UNTIL_REMOVED:
        return None, None
    if not (found := _LASTING.fullmatch(typed)):
        raise Refusal(
            f"I could not tell how long {quoted(typed)} is. Try 3 rounds or 2 days, or leave it"
            " out for a condition that lasts until it is removed."
        )
    word = found["count"]
    count = int(word) if word.isdecimal() else 1 if word == "a" else _NUMBERS.index(word) + 1
    count *= 1 if found["rounds"] or found["days"] else 7
    if not 1 <= count <= MAX_LASTING:
        raise Refusal(f"A condition lasts 1 to {MAX_LASTING} rounds or days.")
    return (count, None) if found["rounds"] else (None, count)


def terms(conditions: Iterable[Condition], skill: str) -> Terms:
    """What they add to a roll of this skill, each by name."""
    found = (each for each in conditions if each.modifier and each.touches(skill))
    return tuple(("condition" if each.secret else each.name, each.modifier) for each in found)


def after_round(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    def older(condition: Condition) -> Condition:
        if condition.from_next_round or not condition.rounds:
            return condition.replace(from_next_round=False)
        return condition.replace(rounds=condition.rounds - 1)

    return tuple(older(c) for c in conditions if c.rounds != 1 or c.from_next_round)


def after_fight(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if not (each.rounds or each.stance))


def after_days(conditions: Iterable[Condition], days: int) -> tuple[Condition, ...]:
    lasting = (each for each in conditions if not each.rounds and (each.days or days + 1) > days)
    return tuple(each.replace(days=each.days - days) if each.days else each for each in lasting)


def ended(before: Iterable[Condition], after: Iterable[Condition]) -> list[str]:
    left = {each.name for each in after}
    return [each.name for each in before if each.name not in left and not each.secret]
