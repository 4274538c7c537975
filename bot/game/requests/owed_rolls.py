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
from bot.game.requests.documents import Answer, Request, Result
from bot.game.rolls.roll_reports import Circumstances, record_roll
from bot.game.waits import waiting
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
    for character in characters:
        effort = waiting.offered_effort(table, character)
        report = roll(table, request, character, effort, forced=why, **record)
        shown = report.public_copy or report
        pools = (f" · {g.label} {g.value}/{g.maximum}" for g in shown.gauges)
        lines += [f"#{shown.number} {shown.who}: {shown.title}", shown.arithmetic + "".join(pools)]
    return lines


async def roll_standing_orders(table: Table, request: Request, why: str) -> list[Line]:
    ready = [c for c in owing(table, request.number) if waiting.rolls_unattended(table, c)]
    home = await waiting.home_of(table, request.number)
    rolls = roll_for(table, request, ready, why, automatic=True, channel=home)
    return ["Rolled on standing orders:", *rolls] if rolls else []


async def close_if_done(table: Table, request: Request) -> list[Line] | None:
    """Close the request if all who have yet to answer are away or cannot act.

    Standing orders are rolled.

    Returns the lines to announce, or None while the request stays open.
    """
    if any(waiting.worth_waiting_for(table, c) for c in owing(table, request.number)):
        return None
    lines = await roll_standing_orders(table, request, "Away: rolled on standing orders.")
    if not (excused := owing(table, request.number)):
        return lines
    for character in excused:
        excuse = "cannot act" if waiting.cannot_act(character) else "away"
        fields = {"request": request.number, "character": character.id, "excuse": excuse}
        table.save(Answer.model_validate(fields))
    text = f"Request #{request.number} does not wait for {roster.names(excused)}."
    home = await waiting.home_of(table, request.number)
    table.record(EntryKind.REQUEST, text, about=excused, automatic=True, channel=home)
    return [*lines, f"Not waiting for {roster.names(excused)}."]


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
