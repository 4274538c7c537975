"""The day's hours: practice, rest, rewards, and the passing of days."""

import math
import re
from collections.abc import Sequence
from typing import Literal

from bot.common.display import counted, signed
from bot.common.errors import Refusal, Remedy
from bot.common.text import once_each, pick_word, read_numbered
from bot.rules.bad_apple.skills import SKILLS, Skill
from bot.rules.bad_apple.state import PRACTICE_HOURS, WAKING_HOURS, S, State
from bot.rules.sheet import Activity

Rest = Literal["sleep", "recreation", "entertainment", "treatment"]
Reward = Literal["pay", "bonus", "deed", "victory"]

PRACTICE_EFFORT = 3
SLEEP_HEALTH, TREATMENT_HEALTH = 2, 5
EFFORT_PER_HOUR = {"recreation": 2, "entertainment": 5}
REWARDS: dict[Reward, tuple[str, str, int]] = {
    "pay": ("A week's pay", "credits", 2),
    "bonus": ("A holiday bonus", "credits", 5),
    "deed": ("A good deed", "reputation", 1),
    "victory": ("A great victory", "fatigue", -1),
}
_NEXT_DAY = "The next day comes when a GM passes time or, in a real-time campaign, at midnight."


def practise(sheet: S, skill: Skill, hours: int, sealed_effort: int = 0) -> S:
    sheet.require_able()
    _require_hours(hours, sheet.hours_practised, PRACTICE_HOURS, "practice")
    sheet = _use_hours(sheet, hours).spend_effort(hours * PRACTICE_EFFORT, sealed_effort)
    return sheet.replace(hours_practised=sheet.hours_practised + hours).with_xp(skill, hours)


def rest(sheet: S, kind: Rest, hours: int = 1) -> S:
    """Rest that would restore nothing is refused, and it stops once the pool is full."""
    if kind == "treatment":
        _require_hurt(sheet)
        return _healed(sheet, TREATMENT_HEALTH)
    if kind != "sleep":
        if sheet.effort == sheet.max_effort:
            raise Refusal("Effort is already full, so no hours were used.")
        return _relax(sheet, kind, min(hours, _hours_to_fill(sheet, kind)))
    if not sheet.health:
        raise Refusal(sheet.incapacity(), *sheet.remedies)
    if sheet.slept:
        raise Refusal(f"Sleep heals once a day, and today's is taken. {_NEXT_DAY}", Remedy.TIME)
    _require_hurt(sheet)
    return _healed(sheet, SLEEP_HEALTH).replace(slept=True)


def useful_hours(sheet: State, kind: str) -> int:
    """The hours of this rest that would fill the pool or, if that is fewer, finish the day."""
    return min(_hours_to_fill(sheet, kind), WAKING_HOURS - sheet.hours_used)


def _hours_to_fill(sheet: State, kind: str) -> int:
    return math.ceil((sheet.max_effort - sheet.effort) / EFFORT_PER_HOUR[kind])


def _require_hurt(sheet: State) -> None:
    if sheet.health == sheet.max_health:
        raise Refusal("Health is already full, so there is nothing to heal.")


def reward(sheet: S, kind: Reward, count: int) -> S:
    _, stat, amount = REWARDS[kind]
    return sheet.replace(**{stat: max(0, getattr(sheet, stat) + amount * count)})


def read_routine(text: str, skills: Sequence[Skill] = SKILLS) -> list[Activity]:
    bare = re.sub(r"(?i)(?<=\d)\s*(h|hrs?|hours?)\b( of\b)?|\bpracti[sc](e|ing)\b", "", text)
    if "sleep" in text.lower() and not any("sleep" in skill.lower() for skill in skills):
        raise Refusal("Leave sleep out of a routine: each night's comes by itself.")
    names = [*skills, *EFFORT_PER_HOUR]
    example = f"{skills[-1].lower()} 3h, recreation 5h"
    hours = once_each(
        (pick_word(name, names, "skill or kind of rest"), int(count))
        for name, count in read_numbered(bare, example)
    )
    practice = sum(count for name, count in hours.items() if name in skills)
    if min(hours.values(), default=0) < 1:
        raise Refusal(f"Give each part of a routine at least 1 hour: {example}")
    if practice > PRACTICE_HOURS or sum(hours.values()) > WAKING_HOURS:
        raise Refusal(
            f"A day has {WAKING_HOURS} waking hours, at most {PRACTICE_HOURS} of them for practice."
            f" That routine has {sum(hours.values())}, with {practice} of practice."
        )
    return [Activity(name=name, hours=count) for name, count in hours.items()]


def pass_days(
    sheet: S, days: int, rested: bool, routine: Sequence[Activity], sealed_effort: int
) -> S:
    """Each day ends with what is left of its routine, then the night's sleep."""
    for _ in range(days):
        morning = sheet
        for activity in routine:
            sheet = _as_far_as_possible(sheet, activity, sealed_effort)
        if rested and sheet.health and not sheet.slept:
            sheet = _healed(sheet, SLEEP_HEALTH)
        fatigue = max(0, sheet.fatigue - 1)
        sheet = sheet.replace(fatigue=fatigue, hours_practised=0, hours_used=0, slept=False)
        if sheet == morning:
            break
    return sheet


def differences(before: State, after: State) -> str:
    changes = [
        f"{signed(gain)} {skill} XP"
        for skill in after.setting.skills
        if (gain := after.xp.get(skill, 0) - before.xp.get(skill, 0))
    ]
    changes += [
        f"{after.setting.label(stat)} {getattr(before, stat)} → {getattr(after, stat)}"
        for stat in ("health", "effort", "fatigue", "credits", "reputation")
        if getattr(before, stat) != getattr(after, stat)
    ]
    return ", ".join(changes)


def _as_far_as_possible(sheet: S, activity: Activity, sealed_effort: int) -> S:
    if activity.name in EFFORT_PER_HOUR:
        hours = min(activity.hours, useful_hours(sheet, activity.name))
        return _relax(sheet, activity.name, hours) if hours else sheet
    hours = min(activity.hours, WAKING_HOURS - sheet.hours_used)
    affordable = sheet.free_effort(sealed_effort) // PRACTICE_EFFORT if sheet.health else 0
    hours = min(hours, PRACTICE_HOURS - sheet.hours_practised, affordable)
    return (
        practise(sheet, sheet.skill_named(activity.name), hours, sealed_effort) if hours else sheet
    )


def _relax(sheet: S, kind: str, hours: int) -> S:
    effort = min(sheet.max_effort, sheet.effort + hours * EFFORT_PER_HOUR[kind])
    return _use_hours(sheet, hours).replace(effort=effort)


def _healed(sheet: S, health: int) -> S:
    return sheet.replace(health=min(sheet.max_health, sheet.health + health))


def _use_hours(sheet: S, hours: int) -> S:
    _require_hours(hours, sheet.hours_used, WAKING_HOURS, "practice and recreation")
    return sheet.replace(hours_used=sheet.hours_used + hours)


def _require_hours(hours: int, used: int, allowed: int, purpose: str) -> None:
    if hours < 1:
        raise Refusal("Give at least 1 hour.")
    if hours > (left := allowed - used):
        today = f"{counted(left, 'hour')} left. Give that or less" if left else "none left"
        raise Refusal(
            f"A day has {allowed} hours for {purpose}, and today has {today}. {_NEXT_DAY}",
            Remedy.TIME,
        )
