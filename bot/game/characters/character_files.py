"""The character file: JSON that people edit by hand."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.model import Count, Frozen
from bot.common.text import clean_name, clean_prose, fold, near_miss, once_each, quoted
from bot.formats.json_file import read_json_object, standard_keys
from bot.formats.mistakes import explain
from bot.game.characters import creation, own_clocks
from bot.game.characters.changes import clean_portrait
from bot.game.characters.documents import MAX_OWN_CLOCKS, Progress
from bot.game.core import roster
from bot.game.core.documents.characters import MAX_BACKSTORY, Character
from bot.game.core.documents.items import MAX_ITEMS, Inventory, ItemText
from bot.game.core.journalling import owners
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.items.holders import Holder
from bot.rules.adjust import helps
from bot.rules.arms import Arms
from bot.rules.conditions import MAX_CONDITIONS, Condition
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Made, Maker, Ruleset

FORMAT = 1
MAX_BYTES = 256 * 1024
MAX_OTHER_KEYS = 20


class _Envelope(Frozen):
    """The keys that every game shares. The rest are the ruleset's."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)
    format: int = FORMAT
    ruleset: str = ""
    name: str
    portrait: str = ""
    backstory: str = ""
    items: dict[str, Count] = Field(default_factory=dict, max_length=MAX_ITEMS)
    arms: dict[str, Arms] = Field(default_factory=dict, max_length=MAX_ITEMS)
    item_texts: dict[str, ItemText] = Field(default_factory=dict, max_length=MAX_ITEMS)
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)] = ()
    clocks: dict[str, Progress] = Field(default_factory=dict, max_length=MAX_OWN_CLOCKS)


async def export(table: Table, query: str | None) -> tuple[Character, bytes]:
    character = roster.readable(table, query)
    inventory = Holder(table, character).as_seen().inventory
    extras = {
        "arms": {name: _brief(arms) for name, arms in sorted(inventory.arms.items())},
        "item_texts": dict(sorted(inventory.texts.items())),
        "conditions": [
            _brief(each.replace(secret=False, turn_of=None))
            for each in character.sheet.conditions
            if not each.stance
        ],
        "clocks": {
            name: each.model_dump() for name, each in own_clocks.of(table, character).items()
        },
    }
    keys = {
        "format": FORMAT,
        "ruleset": table.ruleset.key,
        "name": character.name,
        **character.sheet.to_file(),
        "items": dict(sorted(inventory.items.items())),
        **{key: value for key, value in extras.items() if value},
        "portrait": character.portrait,
        "backstory": character.backstory,
    }
    return character, (json.dumps(keys, indent=2, ensure_ascii=False) + "\n").encode()


def _brief(model: Frozen) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True)


async def import_character(
    table: Table,
    content: bytes,
    name: str | None = None,
    npc: bool = False,
    player: int | None = None,
    player_name: str | None = None,
) -> Report:
    maker, owner = maker_and_owner(table, npc, player)
    keys = standard_keys(read_json_object(content, MAX_BYTES))
    require_no_campaign(keys)
    return announce(table, *enrol_from_keys(table, keys, maker, owner, name), player_name)


def require_no_campaign(keys: Mapping[str, Any]) -> None:
    if keys.keys() >= {"documents", "journal"}:
        raise Refusal("That file holds a whole campaign. Use /campaign import.")


def maker_and_owner(table: Table, npc: bool, player: int | None) -> tuple[Maker, int | None]:
    maker = creation.maker_for(table, npc)
    if player not in (None, table.caller.user):
        table.require_gm("import a character for someone else")
    return maker, None if npc else player or table.caller.user


def enrol_from_keys(
    table: Table, keys: Mapping[str, Any], maker: Maker, owner: int | None, name: str | None = None
) -> tuple[Character, Made]:
    try:
        file = _Envelope.model_validate(keys)
        made = _read_sheet(table, file, maker)
        made = _with_conditions(table, made, file, maker)
        character = creation.enrol(
            table,
            name or file.name,
            made,
            owner,
            played=counts_as_played(maker, lambda who: _read_sheet(table, file, who)),
            portrait=clean_portrait(file.portrait),
            backstory=clean_prose(file.backstory, "backstory", MAX_BACKSTORY),
        )
    except ValidationError as error:
        raise Refusal(f"In that file, {explain(error)}") from None
    notes = [*_stock(table, character, file, maker), *_keep_clocks(table, character, file)]
    return character, replace(made, notes=[*made.notes, *notes])


def _keep_clocks(table: Table, character: Character, file: _Envelope) -> list[str]:
    if file.clocks and not table.ruleset.has_own_clocks:
        return ["Not read from the file: “clocks”."]
    named = once_each(
        (clean_name(name, "clock's name"), each) for name, each in file.clocks.items()
    )
    for name, clock in named.items():
        if clock.filled > clock.size:
            raise Refusal(f"In that file, the clock {quoted(name)} is filled past its “size”.")
        own_clocks.save(table, character, name, clock)
    return []


def _with_conditions(table: Table, made: Made, file: _Envelope, maker: Maker) -> Made:
    held = once_each(
        (each.name, each.replace(stance=False, secret=False, turn_of=None))
        for each in file.conditions
    ).values()
    known = [_as_spelt_here(table, made, each) for each in held]
    if maker is Maker.PLAYER and any(helps(each, made.sheet) for each in known):
        raise Refusal("A condition that helps is a GM's to give. Take it out of “conditions”.")
    return replace(made, sheet=made.sheet.replace(conditions=known)) if known else made


def _as_spelt_here(table: Table, made: Made, condition: Condition) -> Condition:
    if (change := condition.each) and change.stat:
        condition = condition.replace(each=change.replace(stat=made.sheet.stat_named(change.stat)))
    return condition.replace(skill=_skill(table, made, condition.skill))


def _skill(table: Table, made: Made | Character, name: str | None) -> str | None:
    return name and table.ruleset.challenge(name, None, None, made.sheet.levels()).skill


def _stock(table: Table, character: Character, file: _Envelope, maker: Maker) -> list[str]:
    """What a player's own file holds counts as made up, until a GM approves it."""
    items = once_each((clean_name(item, "item"), n) for item, n in file.items.items() if n)
    names = {fold(name): name for name in items}
    if stray := [name for name in (*file.arms, *file.item_texts) if fold(name) not in names]:
        raise Refusal(f"That file describes {quoted(stray[0])}, which is not among its “items”.")
    if file.arms and not table.combat.has_items_as_arms:
        raise Refusal(f"In {table.ruleset.title}, weapons and armour are gear. Take out “arms”.")
    arms = {
        names[fold(name)]: each.replace(skill=_skill(table, character, each.skill))
        for name, each in file.arms.items()
    }
    texts = {names[fold(name)]: text for name, text in file.item_texts.items()}
    doubtful = items if maker is Maker.PLAYER else {}
    if items:
        table.save(
            Inventory(holder=character.id, items=items, arms=arms, texts=texts, unapproved=doubtful)
        )
    return ["Its weapons and armour count once a GM approves them."] if arms and doubtful else []


def announce(table: Table, character: Character, made: Made, player_name: str | None) -> Report:
    report = creation.announce(table, character, made)
    if character.owner is None or roster.owns(table, character):
        return report
    if player_name:
        table.remember(character.owner, player_name)
    return report.replace(
        lines=[*report.lines, f"Played by {table.name_of(character.owner)}"],
        pings=owners(character),
        call=f"{character.name} is now yours",
    )


def _read_sheet(table: Table, file: _Envelope, maker: Maker) -> Made:
    if file.format > FORMAT:
        raise Refusal(f"That file has “format” {file.format}; this Arbiter reads format {FORMAT}.")
    game = table.creation_rules
    if fold(file.ruleset) not in ("", game.key, fold(game.title)):
        other = RULESETS.get(fold(file.ruleset))
        theirs = other.title if other else quoted(file.ruleset)
        raise Refusal(f"That file's “ruleset” is {theirs}, and this campaign plays {game.title}.")
    made = _from_known_keys(game, file.model_extra or {}, maker)
    if made.sheet.skill_points and maker is Maker.PLAYER:
        raise Refusal(
            "“skill_points” is 0 for a new character. A GM can import one who has been played."
        )
    return made


def _from_known_keys(game: Ruleset, keys: dict[str, Any], maker: Maker) -> Made:
    """Skip unknown keys and say so, but refuse one that looks like a misspelt known key."""
    try:
        return game.from_file(keys, maker)
    except ValidationError as error:
        extra = {each["loc"] for each in error.errors() if each["type"] == "extra_forbidden"}
        others = [key for key in keys if (key,) in extra]
        if not 0 < len(others) <= MAX_OTHER_KEYS:
            raise
    made = game.from_file({key: keys[key] for key in keys if key not in others}, maker)
    absent = [key for key in (*_Envelope.model_fields, *made.sheet.to_file()) if key not in keys]
    for key in others:
        if meant := near_miss(key, absent, cutoff=0.8):
            raise Refusal(f"That file has the key {quoted(key)}. Did you mean “{meant}”?")
    note = f"Not read from the file: {listed([quoted(key) for key in others])}."
    return replace(made, notes=[*made.notes, note])


def counts_as_played(maker: Maker, make: Callable[[Maker], Made]) -> bool:
    """A GM's import that a player could not have made does, which protects its XP."""
    if maker is not Maker.GM:
        return False
    try:
        make(Maker.PLAYER)
    except Refusal:
        return True
    return False
