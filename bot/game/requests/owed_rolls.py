"""The rolls that a request is owed, and closing it once nobody is worth waiting for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from bot.common.display import UNDER_A_SPOILER, Tone
from bot.game.core import roster
from bot.game.core.briefs import Brief
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.requests.documents import Answer, Excuse, Request, Result
from bot.game.rolls.roll_reports import Circumstances, record_roll
from bot.game.waits import reminding, stand_ins, waiting
from bot.rules.rolls import Check, Roll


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
    reason: str = "",
    **record: Unpack[Circumstance],
) -> Report:
    check = replace(
        check_for(request, traits), effort=effort, sealed_effort=table.sealed_effort(character)
    )
    sheet, rolled = table.ruleset.check(character.sheet, check, table.dice)
    figure = "" if request.hidden else rolled.figure
    result = Result(
        entry=table.next_number,
        text=rolled.verdict.name + figure,
        tone=rolled.verdict.tone,
        working=_working(rolled, character, forced, is_judged=bool(figure)),
        trials=(character.id,) if rolled.was_in_doubt and figure and not character.npc else (),
    )
    if table.under_spoiler:
        result = Result(entry=result.entry, text=UNDER_A_SPOILER, tone=Tone.PLAIN)
    table.save(Answer(request=request.number, character=character.id, result=result))
    for other in table.all(Answer, f"{request.number}.") if request.anyone else ():
        table.save(other.replace(excuse="not needed"))
    how = Circumstances(reason=reason, hidden=request.hidden, forced=forced, request=request.number)
    record["brief"] = Brief(card=request.number)
    return record_roll(table, table.save_sheet(character, sheet), rolled, how, **record)


def _working(rolled: Roll, character: Character, forced: str, is_judged: bool) -> str:
    """The card's title has the difficulty, and the margin makes the total needless."""
    own = rolled.working if is_judged else rolled.sum(difficulty=False)
    parts = [rolled.without_sheet if character.npc else own, forced.removesuffix(".")]
    return "\n".join([" · ".join(filter(None, parts)), *(() if character.npc else rolled.notes)])


def roll_for(
    table: Table,
    request: Request,
    characters: Sequence[Character],
    why: str,
    **record: Unpack[Circumstance],
) -> None:
    if request.anyone and characters:
        characters = [max(characters, key=lambda each: _chance(table, request, each))]
    for character in characters:
        effort = stand_ins.effort_for(table, character)
        roll(table, request, character, effort, forced=why, **record)


def _chance(table: Table, request: Request, character: Character) -> int:
    """With a hidden difficulty, or none, it is the level, which gives nothing away."""
    asked, sheet = request.challenge, character.sheet
    if request.hidden or asked.difficulty is None:
        return sheet.levels().get(asked.skill, -1)
    odds = table.ruleset.check_odds(sheet, check_for(request, ""))
    return odds.chance(stand_ins.effort_for(table, character), asked.difficulty)


async def roll_for_the_absent(table: Table, request: Request) -> None:
    ready = [c for c in owing(table, request.number) if stand_ins.rolls_unattended(table, c)]
    home = await waiting.home_of(table, request.number)
    roll_for(table, request, ready, stand_ins.ROLLED, automatic=True, channel=home)


def awaited(table: Table, number: int) -> list[Character]:
    return [each for each in owing(table, number) if waiting.worth_waiting_for(table, each)]


async def close_if_done(table: Table, request: Request) -> None:
    """Close the request if all who have yet to answer are away or cannot act."""
    if not awaited(table, request.number):
        await roll_for_the_absent(table, request)
        await close(table, request)


async def close(table: Table, request: Request) -> None:
    """Excuse whoever is left, and tell the GM."""
    number = request.number
    if excused := owing(table, number):
        table.save(
            *(Answer(request=number, character=c.id, excuse=_excuse(table, c)) for c in excused)
        )
        text = f"Request #{number} does not wait for {roster.names(excused)}."
        home = await waiting.home_of(table, number)
        table.record(EntryKind.REQUEST, text, about=excused, automatic=True, channel=home)
    rolls = sum(bool(each.result) for each in await table.fetch_all(Answer, f"{number}."))
    call = f"The {request.skills} {'roll is' if rolls == 1 else 'rolls are'} in"
    call = call if rolls else f"Nobody rolled {request.skills}"
    await reminding.tell_asker(table, number, waiting.pings_for(table, request.asked_by), call)


def _excuse(table: Table, character: Character) -> Excuse:
    if waiting.cannot_act(character):
        return "cannot act"
    return "away" if roster.is_away(table, character) else "not rolled"


async def result_text(table: Table, result: Result) -> str:
    """A roll in full if the caller may read its entry, and otherwise as its card has it."""
    entry = await table.journal.get(result.entry)
    return (table.reader.reading(entry) if entry else "") or result.text
