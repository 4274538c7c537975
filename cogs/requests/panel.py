"""A GM asks the table for a roll, or for a post."""

from dataclasses import replace

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts import prompts
from bot.game.requests import requests
from bot.game.requests.requests import Asking
from bot.rules.model import MAX_NAME
from bot.ui import fields
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.form import Choice, Field, Question, Toggle
from bot.ui.panel import Answers, Asked, action

_HIDDEN = " hidden"
_DEADLINES = ("12 hours", "1 day", "2 days", "4 days", "1 week")


@action("request")
async def request(table: Table, key: str, answers: Answers) -> Report:
    """With the key "typed", the form has a text box for the skill."""
    skill, *second = answers["skill"].splitlines() or [""]
    diff = answers.get("diff", "")
    asking = Asking(
        skill=skill,
        or_skill=next(iter(second), None),
        stat=answers.get("stat") or None,
        diff=diff.removesuffix(_HIDDEN) or None,
        hidden=diff.endswith(_HIDDEN) or bool(answers.get("hidden")),
        who=fields.named(answers),
        reason=answers["reason"],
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
    asked += [
        Choice("diff", "Difficulty", levels, required=False),
        fields.who(table, roster.in_play(table)),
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


@action("prompt")
async def prompt(table: Table, key: str, answers: Answers) -> Report:
    deadline = answers["deadline"] or None
    return await prompts.ask(table, answers["text"], fields.named(answers), deadline)


@prompt.form
async def _ask_prompt(table: Table, key: str) -> Asked:
    table.require_gm("prompt the players")
    spans = [*(Option(span, span) for span in _DEADLINES), Option("No deadline", "off")]
    return prompts.QUESTION, [
        Field("text", "What they face", prompts.MAX_TEXT, lines=True),
        fields.who(table, roster.party(table)),
        Choice("deadline", "Deadline", spans, 1, False, "The campaign's usual, if you pick none"),
    ]
