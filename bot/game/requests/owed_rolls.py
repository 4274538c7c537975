"""The rolls that a request is owed, and closing it once nobody is worth waiting for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from bot.common.display import UNDER_A_SPOILER, Tone
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Line, Report
from bot.game.core.table import Table
from bot.game.requests.documents import Answer, Excuse, Request, Result
from bot.game.rolls.roll_reports import Circumstances, record_roll
from bot.game.waits import stand_ins, waiting
from bot.rules.rolls import Check


def owing(table: Table, number: int) -> list[Character]:
    return [table.character(answer.character) for answer in table.all(Answer, f"{number}.")]


def open_numbers(table: Table) -> list[int]:
    return sorted({answer.request for answer in table.all(Answer)})


def check_for(request: Request, traits: str) -> Check:
    return Check(challenge=request.challenge, traits=traits, or_skill=request.or_skill or "")


def roll(
    table: Table,
    request: Request,
    character: Character,
    effort: int,
    traits: str = "",
    forced: str = "",
    **record: Unpack[Circumstance],
) -> Report:
    check = replace(
        check_for(request, traits), effort=effort, sealed_effort=table.sealed_effort(character)
    )
    sheet, rolled = table.ruleset.check(character.sheet, check, table.dice)
    figure = "" if request.hidden else rolled.figure
    text = f"{rolled.verdict.name}{figure} · {rolled.thrown.shown}"
    result = Result(entry=table.next_number, text=text, tone=rolled.verdict.tone)
    if table.under_spoiler:
        result = result.replace(text=UNDER_A_SPOILER, tone=Tone.PLAIN)
    table.save(Answer(request=request.number, character=character.id, result=result))
    for other in table.all(Answer, f"{request.number}.") if request.anyone else ():
        table.save(other.replace(excuse="not needed"))
    how = Circumstances(hidden=request.hidden, forced=forced, request=request.number)
    return record_roll(table, table.save_sheet(character, sheet), rolled, how, **record)


def roll_for(
    table: Table,
    request: Request,
    characters: Sequence[Character],
    why: str,
    **record: Unpack[Circumstance],
) -> list[Line]:
    """Roll on their behalf, and say of each roll what the channel may know."""
    lines: list[Line] = []
    if request.anyone and characters:
        characters = [max(characters, key=lambda each: _chance(table, request, each))]
    for character in characters:
        effort = stand_ins.effort_for(table, character)
        report = roll(table, request, character, effort, forced=why, **record)
        shown = report.public_copy or report
        pools = (f" · {g.label} {g.value}/{g.maximum}" for g in shown.gauges)
        lines += [f"#{shown.number} {shown.who}: {shown.title}", shown.arithmetic + "".join(pools)]
    return lines


def _chance(table: Table, request: Request, character: Character) -> int:
    """With a hidden difficulty, or none, it is the level, which gives nothing away."""
    asked, sheet = request.challenge, character.sheet
    if request.hidden or asked.difficulty is None:
        return sheet.levels().get(asked.skill, -1)
    odds = table.ruleset.check_odds(sheet, check_for(request, ""))
    return odds.chance(stand_ins.effort_for(table, character), asked.difficulty)


async def roll_for_the_absent(table: Table, request: Request) -> list[Line]:
    ready = [c for c in owing(table, request.number) if stand_ins.rolls_unattended(table, c)]
    home = await waiting.home_of(table, request.number)
    rolls = roll_for(table, request, ready, stand_ins.ROLLED, automatic=True, channel=home)
    return ["Rolled for those who are not here:", *rolls] if rolls else []


async def close_if_done(table: Table, request: Request) -> list[Line] | None:
    """Close the request if all who have yet to answer are away or cannot act.

    Returns the lines to announce, or None while the request stays open.
    """
    if any(waiting.worth_waiting_for(table, c) for c in owing(table, request.number)):
        return None
    return [*await roll_for_the_absent(table, request), *await excuse_the_rest(table, request)]


async def excuse_the_rest(table: Table, request: Request) -> list[Line]:
    if not (excused := owing(table, request.number)):
        return []
    table.save(
        *(Answer(request=request.number, character=c.id, excuse=_excuse(table, c)) for c in excused)
    )
    text = f"Request #{request.number} does not wait for {roster.names(excused)}."
    home = await waiting.home_of(table, request.number)
    table.record(EntryKind.REQUEST, text, about=excused, automatic=True, channel=home)
    return [f"Not waiting for {roster.names(excused)}."]


def _excuse(table: Table, character: Character) -> Excuse:
    if waiting.cannot_act(character):
        return "cannot act"
    return "away" if roster.is_away(table, character) else "not rolled"


async def announce(table: Table, report: Report, request: Request, first_entry: int) -> None:
    """Tell the request's own channel of the entries made from `first_entry` on."""
    home = await waiting.home_of(table, request.number)
    queue_notice(
        table, home, report.replace(number=request.number), range(first_entry, table.next_number)
    )


async def result_text(table: Table, result: Result) -> str:
    """A roll in full if the caller may read its entry, and otherwise as its card has it."""
    entry = await table.journal.get(result.entry)
    return (table.reader.reading(entry) if entry else "") or result.text
