"""The names and portraits in a Tupperbox or PluralKit export, and making a character of one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.common.errors import Refusal
from bot.common.text import clean_prose, fold, quoted, tidy, unaccented
from bot.game.characters import changes as character_changes
from bot.game.characters import creation
from bot.game.characters.documents import MAX_PERSONA_NAME, Persona, Personas
from bot.game.core import roster
from bot.game.core.documents.characters import MAX_BACKSTORY, Character
from bot.game.core.report import Report
from bot.game.core.table import Table

MAX_OFFERED = 1000
_MAX_IN_FILE = 10_000


@dataclass(frozen=True)
class Export:
    source: str
    personas: list[Persona]  # by name
    nameless: int


@dataclass(frozen=True)
class Pick:
    persona: Persona
    problem: str  # why a new character cannot have this name
    namesake: Character | None  # the caller's own character of this name


def read(keys: Mapping[str, Any]) -> Export | None:
    """None if these are the keys of some other file."""
    if "ruleset" in keys:
        return None
    if isinstance(records := keys.get("tuppers"), list):
        source = "Tupperbox"
    elif isinstance(records := keys.get("members"), list) and _is_pluralkit(keys, records):
        source = "PluralKit"
    else:
        return None
    if len(records) > _MAX_IN_FILE:
        raise Refusal(f"That {source} export has over {_MAX_IN_FILE:,} names, which is the limit.")
    found = [each for record in records if isinstance(record, dict) and (each := _persona(record))]
    if not found:
        raise Refusal(f"That {source} export has no names in it.")
    found.sort(key=lambda persona: unaccented(persona.name))
    return Export(source, found, nameless=len(records) - len(found))


def _is_pluralkit(keys: Mapping[str, Any], members: list[Any]) -> bool:
    return not keys.keys().isdisjoint({"switches", "accounts"}) or any(
        isinstance(member, dict) and not member.keys().isdisjoint({"proxy_tags", "avatar_url"})
        for member in members
    )


def _persona(record: dict[str, Any]) -> Persona | None:
    """What PluralKit is told to keep from others would be on a sheet that others can read."""
    privacy = record["privacy"] if isinstance(record.get("privacy"), dict) else record
    hidden_name = privacy.get("name_privacy") == "private"
    name = _text(record, "display_name", "name") if hidden_name else _text(record, "name")
    if not fold(name := tidy(name[:MAX_PERSONA_NAME])[:MAX_PERSONA_NAME]):
        return None
    portrait, backstory, notes = "", "", []
    try:
        portrait = character_changes.clean_portrait(
            _text(record, "webhook_avatar_url", "avatar_url")
        )
    except Refusal:
        notes.append("The portrait is left out: its address is not one that Discord can show.")
    if privacy.get("description_privacy") == "private" and _text(record, "description"):
        notes.append("The description is left out, because it is private in PluralKit.")
    else:
        try:
            backstory = clean_prose(_text(record, "description"), "description", MAX_BACKSTORY)
        except Refusal as refusal:
            notes.append(f"{refusal} It is left out.")
    return Persona(name=name, portrait=portrait, backstory=backstory, notes=tuple(notes))


def _text(record: dict[str, Any], *keys: str) -> str:
    """The first of these that is filled in, less any half of an emoji that was cut in two."""
    values = (record.get(key) for key in keys)
    text = next((str(each) for each in values if each and isinstance(each, str | int)), "")
    return text.encode(errors="ignore").decode()


async def offer(
    table: Table,
    export: Export,
    search: str | None = None,
    npc: bool = False,
    player: int | None = None,
) -> Personas:
    """Keep the names for the caller to pick from, in place of any that they uploaded before."""
    table.require_unarchived()
    creation.maker_for(table, npc)
    if player not in (None, table.caller.user):
        raise Refusal(
            f"A {export.source} export is for its owner to pick from. Leave out the player option."
        )
    wanted = unaccented(search or "")
    found = [each for each in export.personas if wanted in unaccented(each.name)]
    if not found:
        raise Refusal(
            f"No name in that export has {quoted(search or '')} in it. Leave out the name option"
            " to see them all."
        )
    if len(found) > MAX_OFFERED:
        raise Refusal(
            f"That export has {len(found):,} names, and I can offer {MAX_OFFERED:,}. Upload it"
            " again with part of a name in the name option."
        )
    offered = Personas(user=table.caller.user, id=table.new_id(), npc=npc, personas=tuple(found))
    table.save_without_undo(offered)
    return offered


async def current(table: Table, upload: int) -> Personas:
    offered = await table.fetch(Personas, table.caller.user)
    if offered is None or offered.id != upload:
        raise Refusal(
            "That list is closed: you discarded it, or uploaded a newer one."
            " Give the export to /character import again."
        )
    return offered


async def pick(table: Table, upload: int, place: int) -> tuple[Personas, Pick]:
    offered = await current(table, upload)
    if not 0 <= place < len(offered.personas):
        raise Refusal("That name is not on the list. Pick one from its menus.")
    persona, problem = offered.personas[place], ""
    try:
        creation.free_name(table, persona.name)
    except Refusal as refusal:
        problem = str(refusal)
    own = (each for each in roster.party(table) if roster.owns(table, each))
    namesake = next((each for each in own if fold(each.name) == fold(persona.name)), None)
    return offered, Pick(persona, problem, namesake)


async def create(
    table: Table, upload: int, place: int, name: str, skills: str = "", stats: str = ""
) -> tuple[Character, Report]:
    offered, picked = await pick(table, upload, place)
    persona, maker = picked.persona, creation.maker_for(table, offered.npc)
    creation.free_name(table, name)
    made = table.creation_rules.create(skills, stats, maker, table.dice)
    if table.ruleset.has_builder and not skills:
        made = replace(made, notes=["Their skills are still to be chosen."])
    owner = None if offered.npc else table.caller.user
    character = creation.enrol(
        table, name, made, owner, portrait=persona.portrait, backstory=persona.backstory
    )
    return character, creation.announce(table, character, made)


async def lend_portrait(table: Table, upload: int, place: int) -> Report:
    """To the caller's character of the same name, who also gets a backstory if they have none."""
    _, picked = await pick(table, upload, place)
    persona, character = picked.persona, picked.namesake
    if character is None:
        raise Refusal(f"You have no character called {quoted(persona.name)} now.")
    changes = character_changes.Edit(
        portrait=persona.portrait or None, backstory=character.backstory or persona.backstory
    )
    return await character_changes.edit(table, character.handle, changes)


async def discard(table: Table, upload: int) -> None:
    table.delete_without_undo(await current(table, upload))
