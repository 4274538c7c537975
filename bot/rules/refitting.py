"""Carrying the parts that every sheet has over to a campaign's new rules."""

from typing import TypeVar

from bot.rules.ruleset import Ruleset
from bot.rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)


def with_new_names(sheet: S, game: Ruleset) -> S:
    """A condition on a skill that is gone stays, and touches no roll."""
    conditions = [
        each.replace(skill=game.skill_now(each.skill) or each.skill) if each.skill else each
        for each in sheet.conditions
    ]
    tried = [game.skill_now(name) or name for name in sheet.window.tried] if sheet.window else ()
    return sheet.replace(
        conditions=conditions, window=sheet.window and sheet.window.replace(tried=tried)
    )
