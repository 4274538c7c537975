"""Putting conditions on characters, and taking them off."""

from collections.abc import Iterable, Sequence

from bot.common.display import Tone, listed
from bot.common.errors import Refusal
from bot.common.text import clean_name, fold, pick
from bot.game.core import remembering, roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.fights.documents import Fight, Fighter, Turns
from bot.rules import conditions
from bot.rules.conditions import MAX_CONDITIONS, Condition
from bot.rules.rolls import require_modifier


async def add(
    table: Table,
    who: str,
    name: str,
    modifier: int = 0,
    skill: str | None = None,
    lasts: str | None = None,
) -> Report:
    """One of the same name is replaced."""
    characters, (rounds, days) = roster.several(table, who), conditions.read_lasting(lasts)
    require_modifier(modifier)
    for character in characters:
        roster.require_control(table, character)
    if modifier > 0 or table.is_gm:
        table.require_gm("give a condition that helps")
    if skill and not modifier:
        raise Refusal("A skill matters only to a modifier. Give one, such as -2.")
    known = [each for character in characters for each in character.sheet.levels()]
    name = clean_name(name, "condition's name")
    condition = Condition(
        name=name[0].upper() + name[1:],
        modifier=modifier,
        skill=table.ruleset.challenge(skill, None, None, known).skill if skill else None,
        rounds=rounds,
        days=days,
        by_gm=table.is_gm,
    )
    changed = [_with(table, character, condition) for character in characters]
    veiled, whole = (f"now {condition.text(numbers=numbers)}" for numbers in (False, True))
    replaces = any(fold(each.name) == fold(name) for c in characters for each in c.sheet.conditions)
    only = None if replaces or not table.ruleset.has_checks else condition.skill
    tone = Tone.GOOD if modifier > 0 else Tone.MIXED
    report = await _record(table, changed, veiled, whole, tone, only)
    is_timed = table.find(Turns) or all(table.find(Fighter, c.id) for c in characters)
    hint = "Rounds count down in a fight, or with /turn. Any left go when a fight ends."
    return report.replace(hints=[hint] if rounds and not is_timed else [])


def _with(table: Table, character: Character, condition: Condition) -> Character:
    held = character.sheet.conditions
    same = [each for each in held if fold(each.name) == fold(condition.name)]
    if any(each.by_gm for each in same):
        table.require_gm(f"change {condition.name}, which a GM gave")
    others = [each for each in held if each not in same]
    if len(others) >= MAX_CONDITIONS:
        raise Refusal(f"{character.name} has {MAX_CONDITIONS} conditions, which is the limit.")
    remembering.note_channel(table)
    is_secret = not (character.npc or remembering.reaches_all(table, table.caller.channel))
    late = bool(condition.rounds) and _has_acted(table, character)
    given = condition.replace(from_next_round=late, secret=is_secret)
    return table.save_sheet(character, character.sheet.replace(conditions=[*others, given]))


def _has_acted(table: Table, character: Character) -> bool:
    """Whether their turn in this round is behind them."""
    fighter = table.find(Fighter, character.id)
    if fighter and (fight := table.find(Fight, fighter.fight)):
        return fighter.acted >= fight.round or fighter.rank < fight.step
    turns = table.find(Turns)
    return bool(turns and character.id in turns.done)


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
    return await _record(table, changed, text, text, tone=Tone.FAIR)


async def _record(
    table: Table,
    characters: Sequence[Character],
    veiled: str,
    whole: str,
    tone: Tone,
    skill: str | None = None,
) -> Report:
    """Players learn of an NPC's condition only in a fight, and then only by its name.

    `skill` is the only one whose rolls have changed.
    """
    fights = (lineup.fight_of(table, each) for each in characters if each.npc)
    fight = next(filter(None, fights), None)
    home = await lineup.home_of(table, fight) if fight else table.caller.channel
    seen = [c for c in characters if not c.npc or (fight and lineup.fight_of(table, c) == fight)]
    title, shown = _being(characters, whole), veiled if any(c.npc for c in seen) else whole
    public = _being(seen, shown) if seen else ""
    number = table.record(
        EntryKind.CONDITION,
        sentences(public),
        secret=sentences(title),
        about=characters,
        channel=home,
        skill=skill,
        acted=tuple(each.id for each in characters if roster.owns(table, each)),
    )
    report = Report(title=public, tone=tone, number=number)
    if not any(each.npc for each in characters):
        return report
    own = report.replace(title=title, private=True, public_copy=report if public else None)
    return lineup.sent_home(table, home, own)


def _being(characters: Sequence[Character], state: str) -> str:
    return f"{roster.names(characters)} {'is' if len(characters) == 1 else 'are'} {state}"


def new_round(table: Table, characters: Iterable[Character]) -> list[str]:
    """Begin a round for these characters, and say what has worn off."""
    news = []
    for character in characters:
        held = character.sheet.conditions
        sheet = character.sheet.in_new_round()
        sheet = sheet.replace(conditions=conditions.after_round(held)) if held else sheet
        if sheet != character.sheet:
            table.save(character.replace(sheet=sheet))
        over = conditions.ended(held, sheet.conditions)
        if over and (not character.npc or table.find(Fighter, character.id)):
            news.append(f"{character.name} is no longer {listed(over)}")
    return news
