"""The character file: JSON that people edit by hand."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import ConfigDict, Field, ValidationError

from bot.game.core import roster
from bot.game.core.journalling import owners
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.documents.belongings import MAX_ITEMS, Inventory
from bot.game.documents.characters import MAX_BACKSTORY, Character
from bot.game.party import creation
from bot.game.party.characters import clean_portrait
from bot.rules.display import listed
from bot.rules.errors import Refusal
from bot.rules.files import read_json_object, standard_keys
from bot.rules.model import Count, Frozen, explain
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Made, Maker, Ruleset
from bot.rules.text import clean_name, clean_prose, fold, near_miss, once_each, quoted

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


async def export(table: Table, query: str | None) -> tuple[Character, bytes]:
    character = roster.readable(table, query)
    inventory = table.find(Inventory, character.id)
    keys = {
        "format": FORMAT,
        "ruleset": table.ruleset.key,
        "name": character.name,
        **character.sheet.to_file(),
        "items": dict(sorted(inventory.items.items())) if inventory else {},
        "portrait": character.portrait,
        "backstory": character.backstory,
    }
    return character, (json.dumps(keys, indent=2, ensure_ascii=False) + "\n").encode()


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
    if items := once_each((clean_name(item, "item"), n) for item, n in file.items.items() if n):
        table.save(Inventory(holder=character.id, items=items))
    return character, made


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
    game = table.making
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
