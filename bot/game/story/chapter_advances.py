"""Spending skill points in a chapter's window."""

from bot.common.display import Tone, counted, number
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_reason
from bot.game.core import roster, routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import RefusalWithButtons, Report
from bot.game.core.table import Table
from bot.game.story.sessions import ADVANCE, inviting_to_advance
from bot.game.story.skill_points import points_held
from bot.rules import chapters
from bot.rules.chapters import Attempt
from bot.rules.dice import show_pair
from bot.rules.sheet import Window

MAX_BONUS = 100


def _players(table: Table, who: str) -> list[Character]:
    characters = roster.several(table, who)
    if npcs := [character for character in characters if character.npc]:
        raise Refusal(
            f"NPCs have no skill points: change {roster.names(npcs)} with /adjust.", Remedy.CORRECT
        )
    return characters


async def bonus(table: Table, who: str, points: int, reason: str | None = None) -> Report:
    table.require_gm("give bonus points")
    require_advances(table)
    if not 1 <= points <= MAX_BONUS:
        raise Refusal(
            f"A bonus is 1 to {MAX_BONUS} points. To take some away, use /adjust.", Remedy.CORRECT
        )
    reason = clean_reason(reason)
    paid = [
        table.save_sheet(c, c.sheet.replace(skill_points=c.sheet.skill_points + points))
        for c in _players(table, who)
    ]
    report = record_and_report(
        table,
        EntryKind.REWARD,
        f"+{counted(points, 'skill point')}",
        reason and f"“{reason}”",
        *(f"{c.name} now has {held}" for c in paid if (held := points_held(table, c))),
        about=paid,
        tone=Tone.GOOD,
    )
    return inviting_to_advance(report, paid)


async def reopen(table: Table, who: str) -> Report:
    table.require_gm("reopen a window")
    require_advances(table)
    characters = _players(table, who)
    closed = [character for character in characters if character.sheet.window is None]
    if not closed:
        raise Refusal(
            f"{roster.names(characters)}: the window is still open, or has had its one advance."
            " To take an advance back, use /undo.",
            Remedy.UNDO,
        )
    reopened = [c.replace(sheet=c.sheet.replace(window=Window())) for c in closed]
    table.save(*reopened)
    short = [c for c in reopened if not chapters.can_advance_now(c.sheet)]
    notes = [f"Nothing is in reach for {roster.names(short)} yet."] if short else []
    line = f"For {roster.names(closed)}, until the next session ends"
    report = record_and_report(
        table, EntryKind.STORY, "Window reopened", line, about=closed, tone=Tone.GOOD, notes=notes
    )
    return inviting_to_advance(report, reopened)


def require_advances(table: Table) -> None:
    if not table.ruleset.has_chapter_advances:
        raise Refusal(f"{table.ruleset.title} characters do not advance by chapter.")


def advancing(table: Table, query: str | None) -> Character:
    require_advances(table)
    character = roster.controlled(table, query)
    if character.sheet.dead:
        raise Refusal(character.sheet.incapacity(), *character.sheet.remedies)
    return character


def raising(table: Table, skill: str, query: str | None) -> Character:
    """Who is to raise this skill, once it is clear which skill that is."""
    character = advancing(table, query)
    table.ruleset.require_clear_skill(skill, character.sheet.levels(), roster.skills_in_view(table))
    return character


async def roll_as_shown(
    table: Table, skill: str, boost: int, query: str, level: int, fee: int
) -> Report:
    """Roll from a button, unless the cost or the odds have changed since its card was drawn."""
    sheet = advancing(table, query).sheet
    prospect = chapters.within_reach(sheet, skill, boost)
    if (prospect.new_level, chapters.fee(sheet)) != (level, fee):
        again = routes.look.to("advance", query).button(ADVANCE.label, "main")
        raise RefusalWithButtons("The cost or the odds have changed since that card.", again)
    return await roll(table, skill, boost, query)


async def roll(table: Table, skill: str, boost: int = 0, query: str | None = None) -> Report:
    character = raising(table, skill, query)
    attempt = chapters.roll_to_raise(character.sheet, skill, boost, table.dice)
    return _record(table, character, attempt)


async def learn(table: Table, skill: str, query: str | None = None) -> Report:
    character = advancing(table, query)
    return _record(table, character, chapters.learn(character.sheet, skill))


def _record(table: Table, character: Character, attempt: Attempt) -> Report:
    report = record_and_report(
        table,
        EntryKind.ADVANCE,
        _title(attempt),
        _working(attempt),
        _bill(table, character, attempt),
        about=[table.save_sheet(character, attempt.sheet)],
        tone=Tone.TRIUMPH if attempt.succeeded else Tone.MIXED,
        dice=((character.id, *attempt.dice),) if attempt.dice else (),
        rolled=bool(attempt.working),
    )
    if attempt.succeeded:
        return report
    if not chapters.can_advance(attempt.sheet):
        return report.replace(hints=["Nothing else is in reach this time. The points keep."])
    again = routes.look.to("advance", character.handle).button("Try something else")
    hint = "Another try, at something else, costs a 1-point fee."
    return report.replace(hints=[hint], offers=[again])


def _title(attempt: Attempt) -> str:
    goal = attempt.prospect
    if attempt.learnt:
        return f"Learns {goal.name} {number(attempt.sheet.learnt_level)}"
    if attempt.succeeded:
        return f"Success: {goal.name} {number(goal.value)} → {number(goal.value + goal.step)}"
    return f"Failure: {goal.name} stays at {number(goal.value)}"


def _working(attempt: Attempt) -> str:
    if attempt.dice is None:
        return attempt.working
    boost = f" + boost {attempt.boost}" if attempt.boost else ""
    total, target = sum(attempt.dice) + attempt.boost, attempt.prospect.new_level
    return f"{show_pair(attempt.dice)}{boost} = {total}, needing more than {target}"


def _bill(table: Table, character: Character, attempt: Attempt) -> str:
    spent = character.sheet.skill_points - attempt.sheet.skill_points
    paid = f"{counted(spent, 'point')} spent" if spent else "Nothing spent"
    if attempt.fee:
        paid += ", with the retry fee" if attempt.succeeded else " on the retry fee"
    left = points_held(table, character.replace(sheet=attempt.sheet))
    return f"{paid}; {left} left" if left else paid
