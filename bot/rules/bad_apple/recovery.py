"""What a character who has run out of Health or Effort can do about it."""

from bot.common.errors import Remedy
from bot.rules.bad_apple import days
from bot.rules.bad_apple.state import WAKING_HOURS, State
from bot.rules.ruleset import Readiness, RestOption, Situation

HOURLY: tuple[days.Rest, ...] = ("recreation", "entertainment")
_SHORT_REST = 3  # hours


def readiness(sheet: State, situation: Situation) -> Readiness:
    trouble = sheet.incapacity()
    if not sheet.health:
        return Readiness(trouble, helpless="needs a hospital", remedies=sheet.remedies)
    if sheet.effort:
        return Readiness()
    if obstacles := _obstacles_to_rest(sheet, situation):
        needs_time = sheet.hours_used == WAKING_HOURS or not situation.fighting
        return Readiness(
            " ".join([trouble, *obstacles]), remedies=(Remedy.TIME,) if needs_time else ()
        )
    advice = "Rest to get some back."
    return Readiness(f"{trouble} {advice}", tuple(_rest_option(sheet, kind) for kind in HOURLY))


def rests(sheet: State, situation: Situation) -> list[RestOption]:
    """Each kind of rest that would do some good now: a short one, and one that does the most."""
    if not situation.may_rest:
        return []
    found = []
    for kind in HOURLY:
        most = days.useful_hours(sheet, kind)
        found += [_rest_option(sheet, kind, n) for n in sorted({min(_SHORT_REST, most), most}) if n]
    if 0 < sheet.health < sheet.max_health and not sheet.slept:
        gain = days.rest(sheet, "sleep").health - sheet.health
        found.append(RestOption(f"Sleep: +{gain} Health", "sleep", 0))
    return found


def _obstacles_to_rest(sheet: State, situation: Situation) -> list[str]:
    obstacles = []
    if situation.fighting:
        obstacles.append("Resting must wait until the fight is over.")
    elif not situation.may_rest:
        obstacles.append("Resting must wait until a GM opens downtime.")
    if sheet.hours_used == WAKING_HOURS:
        midnight = ", or it comes at midnight" if situation.real_time else ""
        obstacles.append(f"No hours are left today. A GM starts the next day{midnight}.")
    return obstacles


def _rest_option(sheet: State, kind: days.Rest, hours: int = 0) -> RestOption:
    hours = hours or days.useful_hours(sheet, kind)
    gain = days.rest(sheet, kind, hours).effort - sheet.effort
    return RestOption(f"{kind.capitalize()}, {hours} h: +{gain} Effort", kind, hours)
