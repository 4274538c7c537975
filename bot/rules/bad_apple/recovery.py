"""What a character who has run out of Health or Effort can do about it."""

from bot.rules.bad_apple import days
from bot.rules.bad_apple.state import WAKING_HOURS, State
from bot.rules.ruleset import Readiness, Remedy, Situation

HOURLY: tuple[days.Rest, ...] = ("recreation", "entertainment")


def readiness(sheet: State, situation: Situation) -> Readiness:
    trouble = sheet.incapacity()
    if not sheet.health:
        return Readiness(trouble, helpless="needs a hospital")
    if sheet.effort:
        return Readiness()
    if obstacles := _obstacles_to_rest(sheet, situation):
        return Readiness(" ".join([trouble, *obstacles]))
    advice = "Rest with a button, or choose the hours with /rest kind:recreation."
    return Readiness(f"{trouble} {advice}", tuple(_remedy(sheet, kind) for kind in HOURLY))


def _obstacles_to_rest(sheet: State, situation: Situation) -> list[str]:
    obstacles = []
    if not situation.may_rest:
        obstacles.append("Resting must wait until a GM opens downtime: /time downtime open:True.")
    if sheet.hours_used == WAKING_HOURS:
        midnight = ", or it comes at midnight" if situation.real_time else ""
        obstacles.append(
            f"No hours are left today. A GM starts the next day with /time advance{midnight}."
        )
    return obstacles


def _remedy(sheet: State, kind: days.Rest) -> Remedy:
    hours = days.useful_hours(sheet, kind)
    gain = days.rest(sheet, kind, hours).effort - sheet.effort
    return Remedy(f"{kind.capitalize()}, {hours} h: +{gain} Effort", kind, hours)
