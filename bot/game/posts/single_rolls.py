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
from bot.game.requests import typed_checks
from bot.game.rolls import free_dice, saved_rolls
from bot.game.rolls.checks import CheckOptions, TaskOptions
from bot.rules.tables.calls import table_called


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
    order = replace(order, character=character.handle)
    return await typed_checks.make(table, table.character(character.id), order)
