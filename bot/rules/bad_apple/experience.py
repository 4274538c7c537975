"""Earning XP and cashing it in."""

from dataclasses import dataclass
from typing import Generic

from bot.common.display import listed, number
from bot.common.errors import Refusal, Remedy
from bot.rules.bad_apple.skills import GENERAL, Pile, Skill, step_cost, total_cost
from bot.rules.bad_apple.state import S, State

MAX_AWARD = 5


class ShortOfXP(Refusal):
    """The XP at hand does not pay for the advance."""


class NeedsBorrowing(ShortOfXP):
    """The advance is affordable only with other skills' XP."""


@dataclass(frozen=True)
class Advance(Generic[S]):
    sheet: S
    paid: dict[Pile, int]


def award(sheet: S, skill: Skill, xp: int) -> S:
    if not 1 <= xp <= MAX_AWARD:
        raise Refusal(
            f"An award is 1 to {MAX_AWARD} XP. For any other change, correct the sheet.",
            Remedy.CORRECT,
        )
    return sheet.with_xp(skill, xp)


def can_advance(sheet: State, skill: Skill) -> bool:
    """Whether the next level is affordable without borrowing."""
    own = sheet.xp.get(skill, 0)
    return own > 0 and own + sheet.xp.get(GENERAL, 0) >= step_cost(sheet.level(skill))


def affordable_note(sheet: State, skill: Skill) -> str:
    if not can_advance(sheet, skill):
        return ""
    return f"Enough to advance to {skill} {number(sheet.level(skill) + 1)}."


def xp_would_buy(sheet: State) -> str:
    """The levels that XP would pay for now or, failing that, the nearest one."""
    if ready := [
        _next_level(sheet, skill) for skill in sheet.setting.skills if can_advance(sheet, skill)
    ]:
        return f"XP is separate, and would buy {listed(ready, 'or')} now."
    begun = [skill for skill in sheet.setting.skills if sheet.xp.get(skill)]
    if not begun:
        return "XP also buys levels, with no roll. Earn some by practice, study or a trial."
    nearest = min(begun, key=lambda skill: step_cost(sheet.level(skill)) - sheet.xp[skill])
    goal, cost = _next_level(sheet, nearest), step_cost(sheet.level(nearest))
    if cost <= sum(sheet.xp.values()):
        return f"XP is separate, and would buy {goal} by borrowing from other skills."
    short = cost - sheet.xp[nearest] - sheet.xp.get(GENERAL, 0)
    return f"XP is separate: {short:,} more {nearest} XP would buy {goal}."


def _next_level(sheet: State, skill: Skill) -> str:
    return f"{skill} {number(sheet.level(skill) + 1)}"


def advance(sheet: S, skill: Skill, levels: int = 1, *, borrow: bool = False) -> Advance[S]:
    if levels < 1:
        raise Refusal("Advance by at least 1 level.")
    target = sheet.level(skill) + levels
    cost = total_cost(target) - total_cost(sheet.level(skill))
    goal = f"{skill} {number(target)} costs {cost:,} XP"
    if not sheet.xp.get(skill):
        raise ShortOfXP(
            f"{goal}, and at least 1 must be earned in {skill} itself."
            " Earn some by practice, study or a trial.",
            Remedy.TRAIN,
        )
    everything = sum(sheet.xp.values())
    at_hand = sheet.xp[skill] + sheet.xp.get(GENERAL, 0)
    if everything < cost:
        raise ShortOfXP(
            f"{goal} and there is {everything:,} in all. Earn {cost - everything:,} more."
        )
    if at_hand < cost and not borrow:
        raise NeedsBorrowing(
            f"{goal}. {skill} and general XP cover {at_hand:,};"
            f" the other {cost - at_hand:,} would be borrowed from your other skills."
        )
    others = sorted(
        (s for s in sheet.setting.skills if s != skill), key=lambda s: -sheet.xp.get(s, 0)
    )
    order: list[Pile] = [skill, GENERAL, *others]
    paid: dict[Pile, int] = {}
    for pile in order:
        if share := min(sheet.xp.get(pile, 0), cost - sum(paid.values())):
            paid[pile] = share
            sheet = sheet.with_xp(pile, -share)
    return Advance(sheet.with_level(skill, target), paid)
