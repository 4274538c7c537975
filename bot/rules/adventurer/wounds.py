"""Damage to Str, Dex and End, and the ways of getting it back."""

from dataclasses import replace

from bot.common.display import counted, term
from bot.common.errors import Refusal, Remedy
from bot.common.text import fold
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.adventurer.skills import parent
from bot.rules.adventurer.stats import PHYSICAL, StatName
from bot.rules.combat import Care
from bot.rules.dice import Dice
from bot.rules.rolls import Challenge

_MEDICINE = ("medicine", "medic", "medical", "healing", "first aid")
_MENTAL: tuple[StatName, ...] = ("Int", "Edu")
_ON_ONESELF = -2
_DAYS_SHOWN = 5
_CARE = 2  # points a day under medical care, before End's modifier and the doctor's skill


def places(sheet: AdventurerSheet) -> dict[str, int]:
    return {name: left for name in PHYSICAL if (left := sheet.stats[name].current)}


def up_to_a_choice(sheet: AdventurerSheet, amount: int) -> tuple[AdventurerSheet, int]:
    if amount and not sheet.wounds:
        sheet, amount = _taken(sheet, "End", amount)
    room = places(sheet)
    if len(room) > 1 and amount < sum(room.values()):
        return sheet, amount
    return on_the_highest(sheet, amount), 0


def on_the_highest(sheet: AdventurerSheet, amount: int) -> AdventurerSheet:
    while amount and (room := places(sheet)):
        sheet, amount = _taken(sheet, max(room, key=room.__getitem__), amount)
    return sheet


def _taken(sheet: AdventurerSheet, name: str, amount: int) -> tuple[AdventurerSheet, int]:
    room = places(sheet).get(name, 0)
    return sheet.with_stat(name, max(0, room - amount)), max(0, amount - room)


def healed(sheet: AdventurerSheet, points: int) -> AdventurerSheet:
    """A point at a time to the lowest damaged stat, which brings the unconscious round soonest."""
    for _ in range(min(points, sheet.wounds)):
        damaged = [name for name in reversed(PHYSICAL) if sheet.stats[name].lost]
        lowest = min(damaged, key=lambda name: sheet.stats[name].current)
        sheet = sheet.with_stat(lowest, sheet.stats[lowest].current + 1)
    return sheet


def differences(before: AdventurerSheet, after: AdventurerSheet) -> str:
    pairs = ((name, before.stats[name].current, s.current) for name, s in after.stats.items())
    return ", ".join(f"{name} {old} → {new}" for name, old, new in pairs if old != new)


def medicine(sheet: AdventurerSheet) -> str:
    """Their best skill at healing, by whichever name it goes."""
    return next((skill for skill in sheet.levels() if fold(parent(skill)) in _MEDICINE), "Medicine")


def first_aid(healer: AdventurerSheet, patient: AdventurerSheet, dice: Dice, on_self: bool) -> Care:
    _require_wounded(patient)
    if patient.past_aid:
        raise Refusal("First aid helps once, on the day of the wounds. These need rest or care.")
    difficulty = _ON_ONESELF if on_self else 0
    challenge = Challenge(skill=medicine(healer), stat="Edu", difficulty=difficulty)
    roll = healer.task(challenge).roll(dice)
    sheet = healed(patient, 2 * max(0, roll.margin or 0)).replace(past_aid=True)
    return Care(sheet, "First aid", differences(patient, sheet) or "It restores nothing.", roll)


def wake(sheet: AdventurerSheet, dice: Dice) -> Care:
    if not sheet.unconscious:
        raise Refusal(sheet.incapacity() or "They are awake already.")
    task = sheet.task(Challenge(skill="End"))
    tries = (("earlier tries", sheet.failed_wakings),) if sheet.failed_wakings else ()
    roll = replace(task, extras=(*task.extras, *tries)).roll(dice)
    if (roll.margin or 0) >= 0:
        return Care(sheet.replace(awake=True, failed_wakings=0), "Comes round", roll=roll)
    later = sheet.replace(failed_wakings=sheet.failed_wakings + 1)
    return Care(later, "Still unconscious", "A minute passes. The next try adds 1 more.", roll)


def full_rest(sheet: AdventurerSheet, dice: Dice) -> Care:
    _require_wounded(sheet)
    if sheet.rested:
        raise Refusal(
            "Today's rest is taken. The next day comes when a GM passes time.", Remedy.TIME
        )
    if needs_a_doctor(sheet):
        raise Refusal(
            "Rest does not heal someone this seriously wounded. They need first aid, or a GM's"
            " /rest kind:treatment.",
            Remedy.REST,
        )
    points, working = _days_healing(sheet, dice, rested=True)
    later = healed(sheet, points).replace(rested=True)
    outcome = differences(sheet, later) or "It restores nothing"
    return Care(later, "A day of full rest", f"{working}. {outcome}", rolled=True)


def needs_a_doctor(sheet: AdventurerSheet) -> bool:
    return sheet.seriously_wounded and sheet.stats["End"].modifier <= 0


def treatment(sheet: AdventurerSheet, skill: int) -> Care:
    _require_wounded(sheet)
    modifier = sheet.stats["End"].modifier
    points = max(1, _CARE + modifier + skill)
    later = healed(sheet, points)
    working = f"{_CARE}{term('End', modifier)}{term('the doctor', skill)}"
    outcome = f"{counted(points, 'point')}: {differences(sheet, later)}"
    return Care(later, "A day of medical care", f"{working}. {outcome}")


def after_days(
    sheet: AdventurerSheet, days: int, dice: Dice, rested: bool
) -> tuple[AdventurerSheet, str]:
    """With the working of the days' healing."""
    if sheet.dead:
        return sheet, ""
    workings = []
    for _ in range(days - sheet.rested):
        if not sheet.wounds or needs_a_doctor(sheet):
            break
        points, working = _days_healing(sheet, dice, rested)
        sheet = healed(sheet, points)
        workings.append(working)
    for name in _MENTAL:
        if (stat := sheet.stats[name]).lost:
            sheet = sheet.with_stat(name, min(stat.full, stat.current + days))
    if workings[_DAYS_SHOWN:]:
        workings[_DAYS_SHOWN:] = [f"{counted(len(workings) - _DAYS_SHOWN, 'day')} more"]
    if days and needs_a_doctor(sheet):
        workings.append("seriously wounded, and needs medical care")
    return sheet.replace(rested=False, past_aid=bool(sheet.wounds)), "; ".join(workings)


def _days_healing(sheet: AdventurerSheet, dice: Dice, rested: bool) -> tuple[int, str]:
    modifier = sheet.stats["End"].modifier
    if sheet.seriously_wounded:
        points = modifier if rested else 0
        return points, f"Seriously wounded, so only End's {modifier}" if rested else "no rest"
    face = dice.randint(1, 6) if rested else 1
    start = f"1d6 ({face})" if rested else "1 without rest"
    return max(0, face + modifier), f"{start}{term('End', modifier)}"


def _require_wounded(sheet: AdventurerSheet) -> None:
    if sheet.dead:
        raise Refusal(sheet.incapacity())
    if not sheet.wounds:
        raise Refusal("Str, Dex and End are full, so there is nothing to heal.")
