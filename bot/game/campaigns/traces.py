"""What a server's campaigns hold of the caller, for erasure."""

import re
from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.game.characters.creation import name_ref
from bot.game.core import admission
from bot.game.core.documents import references
from bot.game.core.documents.base import COLLECTIONS, Document
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.journal.history import newest_first
from bot.game.prep.documents import Place, RandomTable
from db.journal import LAST_NUMBER, Query

_LOOKING_ON = {*admission.WITHOUT_A_SEAT, EntryKind.UNDO}


class NothingHeld(Refusal):
    def __init__(self) -> None:
        super().__init__("This server's games hold nothing of yours.")


@dataclass(frozen=True)
class Traces:
    """Those in one campaign."""

    table: Table
    documents: list[Document]  # every one that the campaign has
    characters: list[Character]
    character_ids: set[int]  # with those that have moved to another campaign
    names: set[str]  # their characters', former ones too
    has_paid: bool  # one of their characters has parted with Credits
    has_only_looked_on: bool  # or asked for a seat. Then nothing of the party's holds their things


async def tables_holding(server: Server) -> list[Table]:
    if found := [table for table in await server.all_tables() if await _holds_anything(table)]:
        return found
    raise NothingHeld


async def _holds_anything(table: Table) -> bool:
    user = table.caller.user
    if await table.journal.first(Query(limit=1, actor=user)):
        return True
    for ref in await table.refs_holding(str(user)):
        each = await table.fetch_ref(ref)
        if each and (user in references.members_in(each) or unmentioned(each, user) != each):
            return True
    return False


async def has_prepared(table: Table) -> bool:
    """Whether they made a random table, or wrote a place's text."""
    user = table.caller.user
    for kind in (RandomTable, Place):
        for ref in await table.refs_holding(str(user), kind.ref_for()):
            if (each := await table.fetch_ref(ref)) and user in references.members_in(each):
                return True
    return False


async def traces_in(table: Table) -> Traces:
    """Their entries are read a few at a time, since there may be tens of thousands."""
    user, money = table.caller.user, table.ruleset.money
    documents = [d for kind in COLLECTIONS.values() for d in await _all_of(table, kind)]
    characters = [character for character in table.all(Character) if character.owner == user]
    played, payers, named, has_taken_part = set[int](), set[int](), list[tuple[int, str]](), False
    async for entry in newest_first(table, Query(limit=LAST_NUMBER, actor=user)):
        facts = Facts.of(entry)
        played.update(() if facts.by_gm else facts.acted)
        payers.update(c for c, figures in facts.figures.items() if figures.get(money, 0) < 0)
        refs = [ref for ref in entry.changes or () if ref.startswith(name_ref(""))]
        named += [(c, ref.removeprefix(name_ref(""))) for c in facts.about for ref in refs]
        has_taken_part |= facts.by_gm or entry.kind not in _LOOKING_ON
    gone = {each for each in played if table.find(Character, each) is None}
    ids = gone | {character.id for character in characters}
    has_a_player = gone or not all(each.benched and not each.played for each in characters)
    return Traces(
        table,
        documents,
        characters,
        ids,
        names={c.name for c in characters} | {name for each, name in named if each in ids},
        has_paid=not ids.isdisjoint(payers),
        has_only_looked_on=admission.is_outside(table) and not (has_a_player or has_taken_part),
    )


async def _all_of(table: Table, kind: type[Document]) -> list[Document]:
    await table.all_in_turns(kind)
    return await table.fetch_all(kind)


def id_pattern(user: int) -> str:
    return rf"<@!?{user}>|{user}"


def unmentioned(document: Document, user: int) -> Document:
    """Others may have typed the member's mention into any text, such as a note or a reason."""
    if str(user) not in document.model_dump_json():
        return document
    return document.model_validate(_scrubbed(document.model_dump(mode="json"), user))


def _scrubbed(value: object, user: int) -> object:
    if isinstance(value, dict):
        return {_scrubbed(key, user): _scrubbed(each, user) for key, each in value.items()}
    if isinstance(value, list):
        return [_scrubbed(each, user) for each in value]
    return re.sub(id_pattern(user), "erased", value) if isinstance(value, str) else value
