"""Carrying the parts that every sheet has over to a campaign's new rules."""

from typing import TypeVar

from bot.rules.conditions import Condition
from bot.rules.ruleset import Ruleset
from bot.rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)


def with_new_names(sheet: S, game: Ruleset) -> S:
    """A condition on a skill or a number that is gone stays, and does nothing to it."""
    conditions = [_renamed(each, game) for each in sheet.conditions]
    tried = [game.skill_now(name) or name for name in sheet.window.tried] if sheet.window else ()
    return sheet.replace(
        conditions=conditions, window=sheet.window and sheet.window.replace(tried=tried)
    )


def _renamed(condition: Condition, game: Ruleset) -> Condition:
    if skill := condition.skill:
        condition = condition.replace(skill=game.skill_now(skill) or skill)
    if (change := condition.each) and change.stat:
        condition = condition.replace(each=change.replace(stat=game.name_now(change.stat)))
    return condition
