"""Deciding what a post's brackets hold, and carrying out a direction."""

import re

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, near_miss, quoted
from bot.game.characters.copies import plurals_of, stem_of
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.fights.documents import Fight
from bot.game.posts.directions import (
    bare_checks,
    conditions,
    fighting,
    named_moves,
    parts,
    sheets,
    verbs,
)
from bot.game.posts.directions.direction import DIRECTIONS, Scene
from bot.game.posts.directions.phrase import Phrase, alike
from bot.game.posts.orders import DiceOptions, Directed, Order, RollOptions
from bot.game.prep import clocks, kept_clocks
from bot.game.rolls import free_dice, saved_rolls
from bot.game.waits import waiting
from bot.rules.tables.calls import table_called

# A player's own verbs give way only to a skill's whole name.
_NO_SKILLS_START = ("attack", "defend", "pass", "vote")
_ON_FOES = ("adjust", "attack", "condition", "flee")
_STRIKING = ("attack", "cast")


async def understood(table: Table, order: RollOptions) -> Order:
    """A macro comes first, then dice, then a move or a skill, then a direction."""
    if not isinstance(order, DiceOptions):
        return order
    if check := saved_rolls.check_called(table, order.dice, order.reason):
        return check
    verb = verbs.verb_of(order.dice)
    conditions.ask_if_meant(order.dice, verb)
    is_dice = verbs.has_dice(order.dice) and not verb
    if is_dice or table_called(order.dice) or free_dice.uses_a_macro(table, order.dice):
        return order
    text = f"{order.dice} reason:{order.reason}" if order.reason else order.dice
    if fighting_verb := _of_the_games_fights(table, verb, text):
        return Directed(fighting_verb, text)
    is_changed = verb == "adjust" and not verbs.has_a_verb(order.dice)  # a sign may be a modifier's
    if move := named_moves.read(table, text, has_a_verb=bool(verb) and not is_changed):
        return move
    skills = await bare_checks.skills_of_the_caller(table)
    is_attacked = verb == "defend" and fighting.attacks_on(table, roster.active(table))
    may_be_a_check = skills and not (is_attacked or verbs.has_dice(order.dice))
    loosely = verb not in _NO_SKILLS_START
    if may_be_a_check and (check := bare_checks.read(table, text, skills, loosely=loosely)):
        return check
    if verb == "adjust" and _names_a_clock(table, order.dice):
        return Directed("tick", text)
    if verb and (verb != "adjust" or _changes_a_sheet(table, order.dice)):
        return Directed(verb, text)
    if not verbs.has_dice(order.dice):
        _ask_if_a_slip(table, order.dice)
    return order


def _is_in(name: str, text: str) -> bool:
    return f" {fold(name)} " in f" {fold(text)} "


def _of_the_games_fights(table: Table, verb: str | None, text: str) -> str | None:
    """A game may have spells, or call the roll of its fights Attack."""
    combat = table.combat
    if verb in (None, "attack") and combat.casts_a_spell(text):
        return "cast"
    move = combat.move if combat.has_fights and verb == "attack" else None
    return verb if move and fold(text).startswith(fold(move.name)) else None


def _names_a_clock(table: Table, text: str) -> bool:
    names = [
        *kept_clocks.changeable(table),
        *kept_clocks.shared(table),
        *(clocks.visible(table) if table.is_gm else ()),
    ]
    return any(_is_in(name, text) for name in names)


def _changes_a_sheet(table: Table, text: str) -> bool:
    """A signed number alone may be part of a sum, and signed dice part of a labelled roll."""
    phrase = Phrase(text, table.hooks[DIRECTIONS]["adjust"].options.split())
    names = [*parts.whole_names(table, phrase), *parts.known_names(table)]
    names += [] if verbs.has_dice(text) else [*sheets.stats_of(table), "damage", "hit"]
    names += [name for fight in table.all(Fight) for name in _many_of(fight)]
    return verbs.has_a_verb(text) or any(alike(word.text, names, 0.8) for word in phrase.words)


def _many_of(fight: Fight) -> set[str]:
    return {many for name in fight.copy_names for many in plurals_of(stem_of(name))}


def _ask_if_a_slip(table: Table, text: str) -> None:
    first, _, rest = text.strip().partition(" ")
    if rest and first[3:] and (verb := near_miss(first, verbs.WORDS, 0.8)):
        question = f"By {quoted(first)}, did you mean {verb}?"
        raise Ambiguous(question, text, {verb.capitalize(): f"{verb} {rest}"})
    if table.is_gm and any(_is_in(skill, text) for skill in roster.party_skills(table)):
        question = f"{quoted(text)} is no roll of yours. Shall I ask the players for it?"
        raise Ambiguous(question, text, {"Ask for that roll": f"request {text}"})
    named = [each for each in roster.known(table) if _is_in(_called(each), text)]
    number = re.search(r"(?<!\S)(\d+)(?= \D+$)", text)
    if named and number and any(_is_in(stat, text) for stat in sheets.stats_of(table)):
        before, after = text[: number.start()], text[number.start() :]
        ways = {f"−{number[1]}": f"{before}-{after}", f"+{number[1]}": f"{before}+{after}"}
        raise Ambiguous(f"{quoted(text)}: is that a loss, or a gain?", text, ways)
    if foes := [c for c in named if c.npc and not table.is_gm]:
        ways = {f"Attack {each.name}": f"attack {each.name}" for each in foes}
        raise Ambiguous(f"{quoted(text)} is no direction. Is it an attack?", text, ways)
    if named:
        raise Refusal(f"{quoted(text)} is no roll or direction that I know. /help has examples.")


def _called(character: Character) -> str:
    return character.name if character.npc else character.name.split()[0]


def overtaken(table: Table, order: Order, speaker: Character | None) -> Report | None:
    """The post's own dice have felled whoever this is by or against, so it comes to nothing.

    To refuse it would take those dice back, and the post could be tried until they fell better.
    """
    if isinstance(order, DiceOptions) or not any(Facts.of(e).had_dice for e in table.recorded):
        return None
    changed = map(table.character, waiting.whose_state_changed(table))
    text = order.text if isinstance(order, Directed) and order.verb in _STRIKING else ""
    is_own = not (table.is_gm and isinstance(order, Directed))
    for each in (c for c in changed if lineup.is_down(table, c)):
        if (is_own and speaker and speaker.id == each.id) or _is_in(_called(each), text):
            title = f"{each.name} is down, so the rest comes to nothing"
            return record_and_report(
                table, EntryKind.FIGHT, title, about=[each], named=False, secret=False
            )
    return None


async def carry_out(table: Table, order: Directed, scene: Scene) -> tuple[int, Report | None]:
    """Returns its first entry, and what the channel is to be shown of it."""
    if table.under_spoiler:
        raise Refusal(f"Everyone sees what {quoted(order.text)} does. Take it out of the spoiler.")
    direction, first = table.hooks[DIRECTIONS][order.verb], table.next_number
    text, may_be_all = (
        order.text,
        table.is_gm or order.verb != "attack",
    )
    if order.verb in _ON_FOES:
        text = parts.with_copies_named(table, text, may_be_all=may_be_all)
    phrase = Phrase(text, direction.options.split())
    phrase.typed = order.text
    if "choices" not in direction.options and any(";" in word.text for word in phrase.words):
        raise Refusal(f"{quoted(order.text)} has several directions. Give each its own brackets.")
    phrase.take_verb(verbs.WORDS.get(order.verb, ""))
    report = await direction.carry_out(table, phrase, scene)
    if public := report.for_the_channel:
        return first, public
    entry = next((each for each in table.recorded if each.number == report.number), None)
    if entry is None or direction.is_quiet:
        return first, None
    is_public = entry.text and entry.channel == table.caller.channel
    line = entry.text if is_public else quoted(order.text)
    return first, Report(title="Done", lines=[line], number=entry.number, bookkeeping=True)
