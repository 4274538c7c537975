"""Plain dice, and opposed checks."""

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.requests import opposed_checks
from bot.game.rolls import free_dice
from bot.rules.dice.limits import MAX_LENGTH
from bot.ui import fields
from bot.ui.actions import action
from bot.ui.card import Option
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Toggle


@action("dice")
async def dice(
    table: Table, key: str, *, dice: str = "", reason: str = "", secret: bool = False
) -> Report:
    return await free_dice.roll_here(table, dice, reason, secret, key or None)


@dice.form
async def _ask_dice(table: Table, key: str) -> Asked:
    roster.controlled(table, key)
    secret = Toggle("secret", "Secret", hint="Only you and the GMs see it")
    notation = Field("dice", "Dice", MAX_LENGTH, "2d6", "Such as 3d6kh2 or 2d6+1 vs 8", True)
    return "Roll dice", [notation, fields.REASON, secret]


@action("oppose")
async def oppose(
    table: Table,
    key: str,
    *,
    against: str = "",
    skill: str = "",
    effort: int = 0,
    their_skill: str | None = None,
    reason: str = "",
) -> Report:
    options = opposed_checks.Opposing(
        skill=skill,
        effort=effort,
        against=against,
        their_skill=their_skill,
        reason=reason,
        character=key,
    )
    return await opposed_checks.challenge(table, options)


@oppose.form
async def _ask_opposition(table: Table, key: str) -> Asked:
    character, game = roster.controlled(table, key), table.ruleset
    efforts = [Option(str(n), n, game.effort_notes.get(n, "")) for n in game.efforts]
    theirs = [Option(skill, skill) for skill in roster.party_skills(table)]
    return f"{character.name} against someone", [
        Choice("against", "Against", fields.others(table, character)),
        Choice("skill", "Your skill", fields.skills(character)),
        Choice("effort", "Effort", efforts, 1, bool(efforts), "Sealed until they answer"),
        Choice("their_skill", "Their skill", theirs, 1, False, "The same, if you pick none"),
        fields.REASON,
    ]
