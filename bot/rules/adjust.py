"""Changing one number on any sheet."""

from dataclasses import dataclass

from bot.common.display import number, signed
from bot.common.errors import Refusal, Remedy
from bot.rules.conditions import Condition
from bot.rules.sheet import Sheet, Stat


@dataclass(frozen=True)
class Adjustment:
    sheet: Sheet
    stat: str
    before: int
    after: int

    def __str__(self) -> str:
        change = signed(self.after - self.before)
        return f"{self.stat} {change} ({number(self.before)} → {number(self.after)})"


def adjust(sheet: Sheet, query: str, amount: int, *, may_improve: bool) -> Adjustment:
    stat = sheet.stat_named(query)
    adjustable = sheet.adjustable_stats()[stat]
    changed = sheet.with_stat(stat, moved(stat, adjustable, amount, may_improve=may_improve))
    # A skill may have no level at just that number.
    return Adjustment(changed, stat, adjustable.value, changed.adjustable_stats()[stat].value)


def moved(stat: str, adjustable: Stat, amount: int, *, may_improve: bool) -> int:
    if not amount:
        raise Refusal("An amount of 0 changes nothing. Use a minus sign to lower a number.")
    if not (may_improve or adjustable.is_marked) and (amount > 0) != adjustable.more_is_worse:
        direction = "lower" if adjustable.more_is_worse else "raise"
        raise Refusal(f"Only a GM can {direction} {stat}. You can undo your own slip.", Remedy.UNDO)
    after = adjustable.within(adjustable.value + amount)
    if after == adjustable.value:
        limit = "highest" if amount > 0 else "lowest"
        raise Refusal(f"{stat} is already at its {limit}, {number(adjustable.value)}.")
    return after


def helps(condition: Condition, sheet: Sheet) -> bool:
    """Whether it does anything that only a GM may do to a sheet."""
    if condition.modifier > 0 or not (change := condition.each):
        return condition.modifier > 0
    stat = sheet.adjustable(change.stat) if change.stat else None
    if stat is None:
        return change.is_gain
    return not stat.is_marked and change.is_gain != stat.more_is_worse
