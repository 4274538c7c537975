"""Spending skill points in a chapter's window."""

from bot.game import roster
from bot.game.documents.characters import Character
from bot.game.report import Offer, Report
from bot.game.table import Table
from bot.game.telling import owners, tell
from bot.rules import chapters
from bot.rules.chapters import Attempt
from bot.rules.dice import show_pair
from bot.rules.display import Tone, counted, number
from bot.rules.errors import Refusal
from bot.rules.sheet import Window
from bot.rules.text import clean_reason

MAX_BONUS = 100


def _players(table: Table, who: str) -> list[Character]:
    characters = roster.several(table, who)
    if npcs := [character for character in characters if character.npc]:
        raise Refusal(f"NPCs have no skill points: change {roster.names(npcs)} with /adjust.")
    return characters


async def bonus(table: Table, who: str, points: int, reason: str | None = None) -> Report:
    table.require_gm("give bonus points")
    if not 1 <= points <= MAX_BONUS:
        raise Refusal(f"A bonus is 1 to {MAX_BONUS} points. To take some away, use /adjust.")
    reason = clean_reason(reason)
    paid = [
        table.play(c, c.sheet.replace(skill_points=c.sheet.skill_points + points))
        for c in _players(table, who)
    ]
    report = tell(
        table,
        "reward",
        f"+{counted(points, 'skill point')}",
        reason and f"“{reason}”",
        *(f"{character.name} now has {character.sheet.skill_points}" for character in paid),
        about=paid,
        tone=Tone.GOOD,
    )
    return report.replace(pings=owners(*paid))


async def reopen(table: Table, who: str) -> Report:
    table.require_gm("reopen a window")
    characters = _players(table, who)
    closed = [character for character in characters if character.sheet.window is None]
    if not closed:
        raise Refusal(
            f"{roster.names(characters)}: the window is open already or has had its one advance."
            " To take an advance back, use /undo."
        )
    table.save(*(c.replace(sheet=c.sheet.replace(window=Window())) for c in closed))
    line = f"For {roster.names(closed)}, until the next session ends"
    report = tell(table, "story", "Window reopened", line, about=closed, tone=Tone.GOOD)
    advance = Offer(label="Advance", action="look", args=("advance",), style="main")
    return report.replace(pings=owners(*closed), offers=[advance])


async def roll(table: Table, skill: str, boost: int = 0, query: str | None = None) -> Report:
    character = roster.controlled(table, query)
    return _tell(
        table, character, chapters.roll_to_raise(character.sheet, skill, boost, table.dice)
    )


async def learn(table: Table, skill: str, query: str | None = None) -> Report:
    character = roster.controlled(table, query)
    return _tell(table, character, chapters.learn(character.sheet, skill))


def _tell(table: Table, character: Character, attempt: Attempt) -> Report:
    goal, pair = attempt.prospect, attempt.dice
    spent = character.sheet.skill_points - attempt.sheet.skill_points
    if pair is None:
        title, working = f"Learns {goal.name} 1", ""
    else:
        boost = f" + boost {attempt.boost}" if attempt.boost else ""
        total = sum(pair) + attempt.boost
        working = f"{show_pair(pair)}{boost} = {total}, needing more than {goal.new_level}"
        title = (
            f"Success: {goal.name} {number(goal.value)} → {number(goal.value + 1)}"
            if attempt.succeeded
            else f"Failure: {goal.name} stays at {number(goal.value)}"
        )
    fee = (
        f", {attempt.fee} of them the retry fee"
        if attempt.fee and spent > attempt.fee
        else " for the retry" * attempt.fee
    )
    left = counted(attempt.sheet.skill_points, "skill point")
    report = tell(
        table,
        "advance",
        title,
        working,
        f"{counted(spent, 'point')} spent{fee}; {left} left",
        about=[table.play(character, attempt.sheet)],
        tone=Tone.TRIUMPH if attempt.succeeded else Tone.MIXED,
        dice=((character.id, *pair),) if pair else (),
    )
    if attempt.succeeded:
        return report
    again = Offer(label="Try something else", action="look", args=("advance", character.handle))
    return report.replace(
        hints=["Another try, at something else, costs a 1-point fee."], offers=[again]
    )
