"""One of a post's rolls: dice, a table, or a check, which may answer a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.text import NO_DETAIL, clean_reason, exact
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts.orders import DiceOptions, RollOptions
from bot.game.prep import tables
from bot.game.requests import requests
from bot.game.requests.documents import Request
from bot.game.rolls import checks, free_dice, saved_rolls
from bot.game.rolls.checks import CheckOptions, TaskOptions
from bot.game.waits import waiting
from bot.rules.prep.tables import table_called


@contextmanager
def under_a_spoiler(table: Table, covered: bool) -> Iterator[None]:
    table.under_spoiler = covered
    yield
    table.under_spoiler = False


async def roll(table: Table, character: Character | None, order: RollOptions) -> Report:
    """What the channel may see of it. `character` is as they were before the post's first."""
    if isinstance(order, DiceOptions) and (name := _table_in(table, order)):
        report = await tables.roll_for(table, character, name)
    elif isinstance(order, DiceOptions):
        roller = table.character(character.id) if character else None
        report = free_dice.roll(table, order.dice, roller, clean_reason(order.reason))
    elif character is None:
        raise Refusal("Only a character can make a check. Plain dice, such as [[2d6+3]], do roll.")
    else:
        report = await _check(table, character, order)
    report = report.public_copy or report
    return report.replace(spoiler=True) if table.under_spoiler else report


def _table_in(table: Table, order: DiceOptions) -> str | None:
    """A macro that is called something like "table knife" stays a macro."""
    name = table_called(order.dice)
    return None if name and exact(order.dice, saved_rolls.macros_of(table), NO_DETAIL) else name


async def _check(table: Table, character: Character, order: CheckOptions | TaskOptions) -> Report:
    sheet = table.character(character.id).sheet
    if sheet != character.sheet and sheet.incapacity():
        # No rest is offered, because the rolls that tired the character are refused too.
        raise Refusal(
            f"This post's earlier rolls leave nothing for its next. {sheet.incapacity()}",
            *sheet.remedies,
        )
    if answer := await _as_answer(table, character, order):
        return answer
    report = await checks.make(table, replace(order, character=character.handle))
    owed = [
        f"Request #{each.number} still waits for its own roll."
        for each in await _owed_here(table, character)
    ]
    return report.replace(hints=[*report.hints, *owed[:1]])


async def _owed_here(table: Table, character: Character) -> list[Request]:
    numbers = requests.owed_by(table, [character.id]) if waiting.plays(table, character) else ()
    here = [n for n in sorted(numbers) if await waiting.is_answered_here(table, n)]
    return [await requests.open_request(table, number) for number in here]


async def _as_answer(
    table: Table, character: Character, order: CheckOptions | TaskOptions
) -> Report | None:
    """A check that is just what a GM has asked for answers that request."""
    if not (owed := await _owed_here(table, character)):
        return None
    check = checks.as_check(table, table.character(character.id), order)
    if check.modifier or check.boon:
        return None
    second = checks.to_save(table, character, check).or_skill
    for request in owed:
        asked, typed = request.challenge, check.challenge
        # Matching a hidden difficulty would give it away.
        fits = order.diff is None or (not request.hidden and typed.difficulty == asked.difficulty)
        skills_fit = {typed.skill, second or typed.skill} <= {asked.skill, request.or_skill}
        if fits and skills_fit and typed.stat in (None, asked.stat):
            return await requests.answer(
                table, request.number, check.effort, character.id, check.traits
            )
    return None
