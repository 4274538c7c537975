"""The forms in which a player asks a GM for study XP or for a favour."""

from bot.common.display import number
from bot.game.bad_apple import favours, xp_claims
from bot.game.core.report import Report
from bot.game.core.routing import Handle
from bot.game.core.table import Table, sheet_as
from bot.rules.bad_apple.experience import MAX_AWARD
from bot.rules.bad_apple.favours import PRICES
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.ui.card import Option
from bot.ui.controls import Asked, control
from bot.ui.form import Choice, Field


@control("study-typed")
async def study(table: Table, who: Handle, *, skill: str = "", text: str = "") -> Report:
    return await xp_claims.study(table, skill, text, who)


@study.form_opened_by("study-ask")
async def _ask_study(table: Table, who: str) -> Asked:
    table.require_unarchived()
    character = xp_claims.claimant(table, who)
    levels = character.sheet.levels()
    uses = table.ruleset.builder().skills(levels)
    skills = [Option(f"{skill} {number(levels[skill])}", skill, use) for skill, use in uses.items()]
    hint = f"A GM gives up to {MAX_AWARD} XP, for how new the idea is and how well you took it in."
    example = "What you read, heard or worked out, and what you make of it"
    insight = Field(
        "text", "What did you learn?", xp_claims.MAX_INSIGHT, "", example, required=True, lines=True
    )
    return f"Study: {character.name}", [Choice("skill", "Skill", skills, hint=hint), insight]


@control("favour-typed")
async def favour(table: Table, who: Handle, *, text: str = "") -> Report:
    return await favours.ask(table, text, who)


@favour.form_opened_by("favour-ask")
async def _ask_favour(table: Table, who: str) -> Asked:
    table.require_unarchived()
    character = favours.asker(table, who)
    sheet = sheet_as(character, BadAppleSheet)
    prices = f"{PRICES[0]} to {PRICES[-1]} {sheet.setting.reputation}"
    terms = f"A GM sets the price, {prices}. You have {sheet.reputation}."
    label = "Whom do you ask, and for what?"
    wanted = Field("text", label, favours.MAX_FAVOUR, "", terms, required=True, lines=True)
    return f"A favour for {character.name}", [wanted]
