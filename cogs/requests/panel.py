"""A GM asks the table for a roll."""

from dataclasses import replace

from bot.common.model import MAX_NAME
from bot.game.core import roster
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.requests import requests
from bot.game.requests.requests import Asking
from bot.ui import fields
from bot.ui.actions import action
from bot.ui.answers import Chosen, Names
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question, Toggle

_HIDDEN = " hidden"


@action("request")
async def request(
    table: Table,
    key: str = "",
    *,
    skill: Chosen = (),
    stat: str | None = None,
    diff: str = "",
    hidden: bool = False,
    who: Names = None,
    reason: str = "",
) -> Report:
    """With the key "typed", the form has a text box for the skill."""
    first, *second = skill or [""]
    asking = Asking(
        skill=first,
        or_skill=next(iter(second), None),
        stat=stat,
        diff=diff.removesuffix(_HIDDEN) or None,
        hidden=diff.endswith(_HIDDEN) or hidden,
        who=who,
        reason=reason,
    )
    return await requests.ask(table, asking)


@request.form
async def _ask_request(table: Table, key: str) -> Asked:
    table.require_gm("request a roll")
    game, levels = table.ruleset, fields.difficulties(table.ruleset)
    asked: list[Question] = [_skill(table, typed=bool(key))]
    if game.check_stats:  # which leaves no room for a box to tick
        stats = [Option(stat, stat) for stat in game.check_stats]
        asked.append(Choice("stat", "Stat", stats, required=False))
        levels += [Option(f"{o.label}, but hidden", f"{o.value}{_HIDDEN}") for o in levels]
    who = fields.who(table, roster.in_play(table), here=True)
    asked += [
        Choice("diff", "Difficulty", levels, required=False),
        replace(who, options=[Option("Anyone: one roll will do", "anyone"), *who.options]),
        replace(fields.REASON, label="What it is for"),
    ]
    if not game.check_stats:
        asked.append(Toggle("hidden", "Hide the difficulty"))
    return "Ask for a roll", asked


def _skill(table: Table, typed: bool) -> Question:
    game = table.ruleset
    if not game.has_checks:
        return Field("skill", "The job", MAX_NAME, example="Disarm the trap", required=True)
    if typed:
        return Field("skill", "Skill", MAX_NAME, required=True)
    stats = [Option(f"{stat} alone", stat) for stat in game.check_stats]
    skills = [Option(name, name) for name in roster.party_skills(table)]
    options = skills[: MAX_OPTIONS - len(stats)] + stats
    if "or_skill" in game.check_options:
        return Choice("skill", "Skill", options, 2, hint="Pick two if either will do")
    return Choice("skill", "Skill", options)


def _may_request(table: Table) -> bool:
    return bool(roster.in_play(table)) and table.ruleset.takes_requests


def gm_buttons(table: Table) -> list[Button]:
    return [request.button("Ask for a roll", "main")] if _may_request(table) else []


def rarer_gm_buttons(table: Table) -> list[Button]:
    if _may_request(table) and table.ruleset.has_checks and not table.ruleset.fixed_skills:
        return [request.to("typed").button("Ask for a skill that nobody has")]
    return []
