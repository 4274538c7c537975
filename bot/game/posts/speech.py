"""Posting as a character or the narrator, with rolls made in the middle of the post."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import clean_name, fold
from bot.formats.markdown_marks import spoilers_in
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice
from bot.game.core.report import RefusalWithButtons, Report
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.posts import answering, fight_turns, pace, single_rolls
from bot.game.posts.directions import carrying_out
from bot.game.posts.directions.direction import Scene
from bot.game.posts.message import Post, mentioned_in
from bot.game.posts.orders import Directed, RollOptions, require_few_rolls
from bot.game.posts.words import NARRATOR, entry_text
from db.journal import Entry

MAX_POST = 6000  # all that Discord lets an option hold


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
    *,
    as_a_turn: bool = False,
) -> Speech:
    """Make a post's rolls and journal it. If any roll is refused, none of them is kept."""
    who = await voice_for(table, query, voice)
    character = who.character
    require_few_rolls(sum(not isinstance(part, str) for part in script))
    parts: list[str | Rolled] = []
    for part, covered in zip(script, _under_spoilers(script), strict=True):
        parts.append(
            part if isinstance(part, str) else await _roll(table, character, part, covered)
        )
    text = "".join(part if isinstance(part, str) else f"[{part.summary}]" for part in parts)
    if not text.strip():
        raise Refusal("There is nothing to say. Write something.")
    rolls = tuple(part.report.number or 0 for part in parts if isinstance(part, Rolled))
    has_acted = answering.has_acted(table)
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
    post = Post(
        number=number,
        user=table.caller.user,
        at=table.now,
        by_gm=table.is_gm and not (character and roster.owns(table, character)),
        character=character.id if character else None,
        is_signed=True,
        words=text,
        mentions=mentioned_in(text),
        has_acted=has_acted or as_a_turn,
    )
    await answering.posted(table, post)
    return Speech(character, number, parts, who.name)


async def say_as_a_turn(
    table: Table, call: int, character: int, script: Sequence[str | RollOptions]
) -> Speech:
    who, _ = await fight_turns.doer(table, call, character)
    said = await say(table, script, who.handle, as_a_turn=True)
    if lineup.fight_of(table, who) and lineup.may_act(*lineup.place_of(table, who)):
        await fight_turns.take_turn(table, who, said.number)
    return said


def _under_spoilers(script: Sequence[str | RollOptions]) -> list[bool]:
    texts = [part if isinstance(part, str) else "🎲" for part in script]
    spoilers, starts = spoilers_in("".join(texts)), accumulate(map(len, texts[:-1]), initial=0)
    return [any(start in each for each in spoilers) for start in starts][: len(script)]


def summary_of(roll: Entry, character: Character | None) -> str:
    return roll.text.removeprefix(f"{character.name}: " if character else "").removesuffix(".")


async def _direct(table: Table, character: Character | None, order: Directed) -> None:
    """It has a card of its own, and leaves nothing in the post."""
    place, table.answers_aloud = table.new_id(), True
    first, report = await carrying_out.carry_out(table, order, Scene(character))
    made = [n for n in range(first, table.next_number) if n not in table.shown_apart]
    table.shown_apart.update(made)
    table.answers_aloud = False
    if report:
        queue_notice(table, table.caller.channel, report, made, place=place)


async def _roll(
    table: Table, character: Character | None, written: RollOptions, covered: bool
) -> Rolled | str:
    try:
        with single_rolls.under_a_spoiler(table, covered):
            order = await carrying_out.understood(table, written)
            if moot := carrying_out.overtaken(table, order, character):
                queue_notice(table, table.caller.channel, moot, [moot.number or 0])
                return ""
            if isinstance(order, Directed):
                await _direct(table, character, order)
                return ""
            report = await single_rolls.roll(table, character, order)
        if report.pings.users or report.pings.roles:  # a post's own card pings nobody
            queue_notice(table, table.caller.channel, Report(title=report.call, pings=report.pings))
        entry = next(each for each in table.recorded if each.number == report.number)
        return Rolled(report, summary_of(entry, character))
    except Ambiguous as question:
        message = f"{question} Nothing was rolled or posted."
        raise Ambiguous(message, question.typed, question.meanings) from None
    except Refusal as refusal:
        offers = refusal.offers if isinstance(refusal, RefusalWithButtons) else ()
        message = f"{refusal} Nothing was rolled or posted."
        raise RefusalWithButtons(message, *offers, remedies=refusal.remedies) from None
