"""Conditions: a name on a sheet, what it adds to rolls, what it changes, and how long it lasts."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from bot.common.display import counted, signed
from bot.common.model import Count, Frozen, Name
from bot.common.text import fold
from bot.rules.arms import Damage
from bot.rules.rolls import MAX_MODIFIER

MAX_CONDITIONS = 10
MAX_LASTING = 999
OWN_TURN = 0  # in place of a character's id, so that a copy's condition waits for the copy

Terms = tuple[tuple[str, int], ...]
Period = Literal["round", "day"]
_Lasting = Annotated[int, Field(ge=1, le=MAX_LASTING)]


class Change(Frozen):
    """What a condition does to a number, again and again."""

    size: Annotated[Damage, Field(min_length=1)]
    is_gain: bool = False
    stat: Name | None = None  # with none, it is damage or healing
    period: Period = "round"

    def __str__(self) -> str:
        if self.stat:
            size = self.size if self.size.isalnum() else f"({self.size})"
            return f"{'+' if self.is_gain else '−'}{size} {self.stat} each {self.period}"
        what = f"heals {self.size}" if self.is_gain else f"{self.size} damage"
        return f"{what} each {self.period}"


class Condition(Frozen):
    name: Name
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    skill: Name | None = None  # with none, it touches every roll
    each: Change | None = None
    rounds: _Lasting | None = None
    days: _Lasting | None = None
    turn_of: Count | None = None  # the character whose turn ends it, in the round that counts
    for_the_fight: bool = False
    from_next_round: bool = False  # it came after their turn, so this round does not count
    by_gm: bool = False  # then only a GM may remove it
    stance: bool = False  # a way of fighting, which ends with the fight
    secret: bool = False  # given out of some players' sight, so no roll or notice names it

    @property
    def effect(self) -> str:
        if not self.modifier:
            return self.name
        return f"{self.name} {signed(self.modifier)}" + (f" to {self.skill}" if self.skill else "")

    def text(self, whose_turn: str = "", *, numbers: bool = True) -> str:
        """`whose_turn` names the character in `turn_of`."""
        notes = [str(self.each or "") if numbers else "", self._time_left(whose_turn)]
        start, noted = self.effect if numbers else self.name, ", ".join(filter(None, notes))
        return f"{start} ({noted})" if noted else start

    def _time_left(self, whose_turn: str) -> str:
        if self.turn_of == OWN_TURN or whose_turn:
            whose = f"{whose_turn}'s" if whose_turn else "their"
            return f"until the end of {whose} next turn"
        if self.for_the_fight:
            return "until the fight ends"
        if self.rounds:
            return counted(self.rounds, "round")
        return counted(self.days, "day") if self.days else ""

    def acts_each(self, period: Period) -> bool:
        is_early = period == "round" and self.from_next_round
        return self.each is not None and self.each.period == period and not is_early

    def touches(self, skill: str) -> bool:
        """One for Pilot also touches Pilot (Small Craft)."""
        own, other = fold(self.skill or skill), fold(skill)
        return own in (other, other.partition("(")[0].strip())


_Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)]
# Those of both sides when a roll was called for, which it is made with however long it waits.
ConditionsThen = tuple[_Conditions, _Conditions]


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
    return tuple(
        each for each in conditions if not (each.rounds or each.for_the_fight or each.stance)
    )


def after_days(conditions: Iterable[Condition], days: int) -> tuple[Condition, ...]:
    by_days = (each for each in conditions if not (each.rounds or each.for_the_fight))
    lasting = (each for each in by_days if (each.days or days + 1) > days)
    return tuple(each.replace(days=each.days - days) if each.days else each for each in lasting)


def ended(before: Iterable[Condition], after: Iterable[Condition]) -> list[str]:
    left = {each.name for each in after}
    return [each.name for each in before if each.name not in left and not each.secret]
