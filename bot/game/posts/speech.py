"""Posting as a character or the narrator, with rolls made in the middle of the post."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import NO_DETAIL, clean_name, clean_reason, exact, fold
from bot.formats.markdown_marks import spoilers_in
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import RefusalWithButtons, Report
from bot.game.core.table import Table
from bot.game.posts import pace, prompts
from bot.game.posts.words import NARRATOR, entry_text
from bot.game.prep import tables
from bot.game.rolls import checks, free_dice, saved_rolls
from bot.game.rolls.checks import CheckOptions, TaskOptions
from bot.rules.prep.tables import table_called
from db.journal import Entry

MAX_POST = 6000  # all that Discord lets an option hold
MAX_ROLLS = 10


@dataclass(frozen=True)
class DiceOptions:
    dice: str
    reason: str = ""


RollOptions = DiceOptions | CheckOptions | TaskOptions


@dataclass(frozen=True)
class Rolled:
    report: Report  # what the channel may see
    summary: str


@dataclass(frozen=True)
class Voice:
    """Who speaks: a character or, with no sheet, the narrator or a walk-on."""

    name: str
    character: Character | None = None

    @property
    def portrait(self) -> str:
        return self.character.portrait if self.character else ""

    @property
    def narrates(self) -> bool:
        return self.character is None and self.name == NARRATOR


@dataclass(frozen=True)
class Speech:
    character: Character | None
    number: int
    parts: list[str | Rolled]
    name: str = NARRATOR  # of a speaker with no sheet

    @property
    def voice(self) -> Voice:
        return Voice(self.character.name if self.character else self.name, self.character)

    @property
    def rolls(self) -> list[Rolled]:
        return [part for part in self.parts if isinstance(part, Rolled)]


async def speaker(table: Table, query: str | None) -> Character:
    table.require_unarchived()
    return roster.controlled(table, query)


async def voice_for(table: Table, query: str | None, voice: str | None = None) -> Voice:
    """The character or the walk-on that is named. A GM with no character narrates."""
    table.require_unarchived()
    table.require_voice()
    if voice is not None and query:
        raise Refusal("Give a character or a voice, not both. A voice is someone with no sheet.")
    if voice is None and (query or roster.active(table) or not table.is_gm):
        character = await speaker(table, query)
        return Voice(character.name, character)
    table.require_gm("narrate, or speak as someone with no sheet")
    name = NARRATOR if voice is None else clean_name(voice, "voice")
    if known := roster.exactly(table, name):
        return Voice(known.name, known)
    return Voice(NARRATOR if fold(name) == fold(NARRATOR) else name)


async def say(
    table: Table,
    script: Sequence[str | RollOptions],
    query: str | None = None,
    voice: str | None = None,
) -> Speech:
    """Make a post's rolls and journal it. If any roll is refused, none of them is kept."""
    who = await voice_for(table, query, voice)
    character = who.character
    require_few_rolls(sum(not isinstance(part, str) for part in script))
    parts = [
        part if isinstance(part, str) else await _roll(table, character, part, covered)
        for part, covered in zip(script, _under_spoilers(script), strict=True)
    ]
    text = "".join(part if isinstance(part, str) else f"[{part.summary}]" for part in parts)
    if not text.strip():
        raise Refusal("There is nothing to say. Write something.")
    rolls = tuple(entry.number for entry in table.recorded)
    number = table.record(
        EntryKind.SAY,
        entry_text(who.name, text),
        about=[character] if character else [],
        acted=roster.taking_part(character) if character else (),
        rolled=bool(rolls),
        posted=Posted(speaker=who.name, narrated=who.narrates, by_gm=table.is_gm, rolls=rolls),
    )
    if pace.is_followed(table):
        pace.note_post(table, table.caller.user, table.now)
        pace.watch(table)
    await prompts.answer(table, table.caller.user, number, table.now)
    return Speech(character, number, parts, who.name)


def _under_spoilers(script: Sequence[str | RollOptions]) -> list[bool]:
    texts = [part if isinstance(part, str) else "🎲" for part in script]
    spoilers, starts = spoilers_in("".join(texts)), accumulate(map(len, texts[:-1]), initial=0)
    return [any(start in each for each in spoilers) for start in starts][: len(script)]


def require_few_rolls(count: int) -> None:
    if count > MAX_ROLLS:
        raise Refusal(f"A post can hold {MAX_ROLLS} rolls. Split it in two.")


def with_macro_read(table: Table, order: RollOptions) -> RollOptions:
    """What looks like dice may be the name of a saved check."""
    if not isinstance(order, DiceOptions):
        return order
    return saved_rolls.check_called(table, order.dice, order.reason) or order


async def roll(table: Table, character: Character | None, order: RollOptions) -> Report:
    """One of a post's rolls. `character` is as they were before its first."""
    order = with_macro_read(table, order)
    if isinstance(order, DiceOptions) and (name := _table_in(table, order)):
        report = await tables.roll_for(table, character, name)
    elif isinstance(order, DiceOptions):
        roller = table.character(character.id) if character else None
        report = free_dice.roll(table, order.dice, roller, clean_reason(order.reason))
    elif character is None:
        raise Refusal("Only a character can make a check. Plain dice, such as [[2d6+3]], do roll.")
    else:
        sheet = table.character(character.id).sheet
        if sheet != character.sheet and sheet.incapacity():
            # No rest is offered, because the rolls that tired the character are refused too.
            raise Refusal(
                f"This post's earlier rolls leave nothing for its next. {sheet.incapacity()}",
                *sheet.remedies,
            )
        report = await checks.make(table, replace(order, character=character.handle))
    return report.public_copy or report


def _table_in(table: Table, order: DiceOptions) -> str | None:
    """A macro that is called something like "table knife" stays a macro."""
    name = table_called(order.dice)
    return None if name and exact(order.dice, saved_rolls.macros_of(table), NO_DETAIL) else name


def summary_of(roll: Entry, character: Character | None) -> str:
    return roll.text.removeprefix(f"{character.name}: " if character else "").removesuffix(".")


async def covering(table: Table, covered: bool, rolling: Awaitable[Report]) -> Report:
    """Make a roll that may have been written under a spoiler."""
    table.under_spoiler = covered
    report = await rolling
    table.under_spoiler = False
    return report.replace(spoiler=True) if covered else report


async def _roll(
    table: Table, character: Character | None, order: RollOptions, covered: bool
) -> Rolled:
    try:
        report = await covering(table, covered, roll(table, character, order))
        return Rolled(report, summary_of(table.recorded[-1], character))
    except Ambiguous as question:
        message = f"{question} Nothing was rolled or posted."
        raise Ambiguous(message, question.typed, question.meanings) from None
    except Refusal as refusal:
        offers = refusal.offers if isinstance(refusal, RefusalWithButtons) else ()
        message = f"{refusal} Nothing was rolled or posted."
        raise RefusalWithButtons(message, *offers, remedies=refusal.remedies) from None
