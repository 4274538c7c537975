"""Posting as a character, with rolls made in the middle of the post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.core import roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import RefusalWithOffers, Report
from bot.game.core.table import Table
from bot.game.documents.characters import Character
from bot.game.rolls import checks, free_dice
from bot.game.rolls.checks import CheckOrder, TaskOrder
from bot.rules.errors import Ambiguous, Refusal

MAX_POST = 6000  # all that Discord lets an option hold
MAX_ROLLS = 10


@dataclass(frozen=True)
class DiceOrder:
    dice: str


Order = DiceOrder | CheckOrder | TaskOrder


@dataclass(frozen=True)
class Rolled:
    report: Report  # what the channel may see
    summary: str


@dataclass(frozen=True)
class Speech:
    character: Character
    number: int
    parts: list[str | Rolled]

    @property
    def rolls(self) -> list[Rolled]:
        return [part for part in self.parts if isinstance(part, Rolled)]


async def speaker(table: Table, query: str | None) -> Character:
    table.require_unarchived()
    return roster.controlled(table, query)


async def say(table: Table, script: Sequence[str | Order], query: str | None = None) -> Speech:
    """Make a post's rolls and journal it. If any roll is refused, none of them is kept."""
    character = await speaker(table, query)
    if sum(not isinstance(part, str) for part in script) > MAX_ROLLS:
        raise Refusal(f"A post can hold {MAX_ROLLS} rolls. Split it in two.")
    parts = [
        part if isinstance(part, str) else await _roll(table, character, part) for part in script
    ]
    text = "".join(part if isinstance(part, str) else f"[{part.summary}]" for part in parts)
    if not text.strip():
        raise Refusal("There is nothing to say. Write something.")
    number = table.record(
        EntryKind.SAY,
        f"{character.name}: {text}",
        about=[character],
        acted=roster.taking_part(character),
        rolled=bool(table.recorded),
    )
    return Speech(character, number, parts)


async def _roll(table: Table, character: Character, order: Order) -> Rolled:
    sheet = table.character(character.id).sheet
    if sheet != character.sheet and sheet.incapacity() and not isinstance(order, DiceOrder):
        # No rest is offered, because the rolls that tired the character are refused too.
        raise Refusal(
            f"This post's earlier rolls leave nothing for its next. {sheet.incapacity()}"
            " Nothing was rolled or posted."
        )
    try:
        if isinstance(order, DiceOrder):
            report = free_dice.roll(table, order.dice, character)
        elif isinstance(order, CheckOrder):
            report = await checks.check(table, replace(order, character=character.handle))
        else:
            report = await checks.task(table, replace(order, character=character.handle))
    except Ambiguous as question:
        message = f"{question} Nothing was rolled or posted."
        raise Ambiguous(message, question.typed, question.meanings) from None
    except Refusal as refusal:
        offers = refusal.offers if isinstance(refusal, RefusalWithOffers) else ()
        raise RefusalWithOffers(f"{refusal} Nothing was rolled or posted.", *offers) from None
    summary = table.recorded[-1].text.removeprefix(f"{character.name}: ").removesuffix(".")
    return Rolled(report.aside or report, summary)
