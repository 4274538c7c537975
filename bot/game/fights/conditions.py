"""Putting conditions on characters, and taking them off."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_name, fold, pick
from bot.game.core import remembering, roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.report import Report, small
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.fights.documents import Fight, Fighter, Turns
from bot.game.waits import waiting
from bot.rules.adjust import helps
from bot.rules.condition_reading import Lasting, read_change, read_lasting
from bot.rules.conditions import MAX_CONDITIONS, OWN_TURN, Condition
from bot.rules.rolls import require_modifier


class Told(NamedTuple):
    """What a character now is, without the numbers and with them."""

    character: Character
    veiled: str
    whole: str
    working: str = ""


async def add(
    table: Table,
    who: str,
    name: str,
    modifier: int = 0,
    skill: str | None = None,
    lasts: str | None = None,
    each: str | None = None,
) -> Report:
    """One of the same name is replaced. A time that is rolled is rolled for each character."""
    characters, lasting = roster.several(table, who), read_lasting(lasts)
    require_modifier(modifier)
    for character in characters:
        roster.require_control(table, character)
    if skill and not modifier:
        raise Refusal("A skill matters only to a modifier. Give one, such as -2.")
    known = [level for character in characters for level in character.sheet.levels()]
    name = clean_name(name, "condition's name")
    condition = Condition(
        name=name[0].upper() + name[1:],
        modifier=modifier,
        skill=table.ruleset.challenge(skill, None, None, known).skill if skill else None,
        by_gm=table.is_gm,
    )
    replaces = any(fold(held.name) == fold(name) for c in characters for held in c.sheet.conditions)
    fitted = [_fitted(table, c, condition, lasting, each) for c in characters]
    given = [give(table, c, own, lasting) for c, own in zip(characters, fitted, strict=True)]
    only = None if replaces or not table.ruleset.has_checks else condition.skill
    tone = Tone.GOOD if helps(fitted[0], characters[0].sheet) else Tone.MIXED
    report = await _record(table, given, tone, only, rolled=lasting.is_rolled)
    is_by_rounds = lasting.period == "round" or fitted[0].acts_each("round")
    is_untimed = is_by_rounds and not _take_turns(table, characters)
    hint = "Rounds count down in a fight, or with /turn. Any left go when a fight ends."
    return report.replace(hints=[hint] if is_untimed else [])


def _take_turns(table: Table, characters: Sequence[Character]) -> bool:
    return bool(table.find(Turns)) or all(table.find(Fighter, c.id) for c in characters)


def _fitted(
    table: Table, character: Character, condition: Condition, lasting: Lasting, each: str | None
) -> Condition:
    """As it is for this character, if the caller may give it to them."""
    if each and each.strip():
        usual = lasting.period or ("round" if _take_turns(table, [character]) else None)
        takes_damage = table.combat.has_damage_rules or character.sheet.harm() is not None
        change = read_change(each, character.sheet, usual, takes_damage=takes_damage)
        if (change.period, lasting.period) == ("day", "round"):
            raise Refusal("It would be over before a day had passed. Have it last some days.")
        if lasting.turn_of is not None:
            raise Refusal("A change is made as each round ends, so have it last some rounds.")
        condition = condition.replace(each=change)
    if lasting.turn_of is not None:
        condition = condition.replace(turn_of=_turn_of(table, character, lasting.turn_of))
    if helps(condition, character.sheet) or table.is_gm:
        table.require_gm("give a condition that helps")
    if any(
        held.by_gm and fold(held.name) == fold(condition.name)
        for held in character.sheet.conditions
    ):
        table.require_gm(f"change {condition.name}, which a GM gave")
    return condition


def _turn_of(table: Table, bearer: Character, name: str) -> int:
    fight, turns = lineup.fight_of(table, bearer), table.find(Turns)
    if not name:
        return OWN_TURN
    other = lineup.fellow(table, fight, name) if fight else roster.named(table, name)
    if other.id == bearer.id:
        return OWN_TURN
    if fight or (turns and other.id in turns.order and not table.find(Fighter, other.id)):
        return other.id
    raise Refusal(
        f"{bearer.name} is in no fight or order of turns with {other.name}. Start one first, or"
        " give a number of rounds."
    )


def give(table: Table, character: Character, condition: Condition, lasting: Lasting) -> Told:
    """Save it, as part of the next entry."""
    others = [
        each for each in character.sheet.conditions if fold(each.name) != fold(condition.name)
    ]
    if len(others) >= MAX_CONDITIONS:
        raise Refusal(f"{character.name} has {MAX_CONDITIONS} conditions, which is the limit.")
    remembering.note_channel(table)
    rounds, days, working = lasting.rolled(table.dice)
    given = condition.replace(rounds=rounds, days=days, for_the_fight=lasting.is_the_fight)
    given = given.replace(
        from_next_round=not lasting.is_this_round and _is_late(table, character, given),
        secret=not (character.npc or remembering.reaches_all(table, table.caller.channel)),
    )
    saved = table.save_sheet(character, character.sheet.replace(conditions=[*others, given]))
    veiled, whole = (f"now {in_words(table, given, numbers=n)}" for n in (False, True))
    return Told(saved, veiled, whole, working)


def _is_late(table: Table, bearer: Character, condition: Condition) -> bool:
    """Whether this round does not count."""
    if condition.turn_of is None:
        return bool(condition.rounds or condition.acts_each("round")) and has_acted(table, bearer)
    whose = table.character(condition.turn_of or bearer.id)
    is_under_way = waiting.plays(table, whose) and _is_up(table, whose)
    return is_under_way or has_acted(table, whose)


def _is_up(table: Table, character: Character) -> bool:
    if table.find(Fighter, character.id):
        return lineup.is_up(*lineup.place_of(table, character))
    turns = table.find(Turns)
    return bool(turns and character.id in turns.up)


def has_acted(table: Table, character: Character) -> bool:
    """Whether their turn in this round is behind them."""
    fighter = table.find(Fighter, character.id)
    if fighter and (fight := table.find(Fight, fighter.fight)):
        return fighter.acted >= fight.round or fighter.rank < fight.step
    turns = table.find(Turns)
    return bool(turns and character.id in turns.done)


def in_words(table: Table, condition: Condition, *, numbers: bool = True) -> str:
    """If the one whose turn it waits for takes no more, it goes with the round."""
    whose, turns = condition.turn_of, table.find(Turns)
    takes_turns = whose and (table.find(Fighter, whose) or (turns and whose in turns.order))
    name = table.character(whose).name if whose and takes_turns else ""
    return condition.text(name, numbers=numbers)


async def remove(table: Table, who: str, name: str) -> Report:
    characters = roster.several(table, who)
    for character in characters:
        roster.require_control(table, character)
    names = {each.name: each.name for c in characters for each in c.sheet.conditions}
    if not names:
        raise Refusal(f"{roster.names(characters)}: there is no condition to remove.")
    name, changed = pick(name, names, "condition", detail=".*"), []
    for character in characters:
        kept = [each for each in character.sheet.conditions if each.name != name]
        for condition in (each for each in character.sheet.conditions if each.name == name):
            if condition.by_gm or condition.stance or table.is_gm:
                other = (
                    "A stance changes with /fight stance" if condition.stance else "A GM gave it"
                )
                table.require_gm(f"remove {name}. {other}")
            changed.append(table.save_sheet(character, character.sheet.replace(conditions=kept)))
    text = f"no longer {name}"
    return await _record(table, [Told(each, text, text) for each in changed], Tone.FAIR)


async def _record(
    table: Table,
    told: Sequence[Told],
    tone: Tone,
    skill: str | None = None,
    *,
    rolled: bool = False,
) -> Report:
    """Players learn of an NPC's condition only in a fight, and then only by its name.

    `skill` is the only one whose rolls have changed.
    """
    characters = [each.character for each in told]
    fights = (lineup.fight_of(table, each) for each in characters if each.npc)
    fight = next(filter(None, fights), None)
    home = await lineup.home_of(table, fight) if fight else table.caller.channel
    seen = [
        each
        for each in told
        if not each.character.npc or (fight and lineup.fight_of(table, each.character) == fight)
    ]
    if any(each.character.npc for each in seen):  # a player's numbers would tell the NPC's
        seen = [each._replace(whole=each.veiled) for each in seen]
    whole, public = _being(told), _being(seen)
    number = table.record(
        EntryKind.CONDITION,
        sentences(*public, _dice(seen)),
        secret=sentences(*whole, _dice(told)),
        about=characters,
        channel=home,
        skill=skill,
        rolled=rolled,
        acted=tuple(each.id for each in characters if roster.owns(table, each)),
    )

    def card(some: Sequence[Told]) -> Report:
        title, *lines = _being(some)
        dice = [small(_dice(some))] if rolled else []
        return Report(title=title, lines=[*lines, *dice], tone=tone, number=number)

    if not any(each.npc for each in characters):
        return card(told)
    own = card(told).replace(private=True, public_copy=card(seen) if seen else None)
    return lineup.sent_home(table, home, own)


def _being(told: Sequence[Told]) -> list[str]:
    """One sentence for all who are alike."""
    groups = {s: [t.character for t in told if t.whole == s] for s in (t.whole for t in told)}
    return [f"{roster.names(c)} {'are' if c[1:] else 'is'} {s}" for s, c in groups.items()]


def _dice(told: Sequence[Told]) -> str:
    rolls = (f"{t.character.name}: " * bool(told[1:]) + t.working for t in told if t.working)
    return " · ".join(rolls)
