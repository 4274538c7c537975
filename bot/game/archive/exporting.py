"""Preparing an export: the whole campaign for a GM, or what the caller may read of it."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from bot.common.errors import Refusal
from bot.game.archive.editions import KnownMap
from bot.game.campaigns import campaigns
from bot.game.core.documents.base import Document
from bot.game.core.documents.campaign import Campaign
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from db.journal import Entry
from db.snapshot import Snapshot

D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class Export:
    """Read it in a thread, and close its snapshot."""

    id: int
    campaign: Campaign
    last_entry: int
    reader: Reader
    snapshot: Snapshot
    chapter: tuple[Entry, Entry] | None = None  # the first and last entries, for one chapter
    mentions: Mapping[str, str] = field(default_factory=dict)  # "@&id" or "#id", to its name
    whispers: frozenset[int] = frozenset()  # threads that the story leaves out, whoever reads it
    known_map: KnownMap | None = None

    def all(self, kind: type[D]) -> list[D]:
        return [kind.model_validate_json(body) for body in self.snapshot.bodies(kind.collection)]

    def readings(self) -> Iterator[tuple[Entry, str]]:
        """The journal, in order of time, as `/log` would show it to the reader."""
        for entry in self.snapshot.entries_by_time():
            if text := self.reader.reading(entry):
                yield entry, text


async def prepare(server: Server, whole: bool, query: str | None = None) -> Export:
    table = await campaigns.chosen(server, query)
    return await prepare_table(server, table, whole)


async def prepare_table(server: Server, table: Table, whole: bool) -> Export:
    if whole:
        table.require_gm("export the whole campaign, secrets and all. Try format:html")
    elif table.id in server.directory.campaigns and table.id != server.campaign_here:
        table.require_gm("export a campaign from outside its channels")
    return await _snapshot(server, table)


async def prepare_delete(server: Server, query: str | None) -> Export:
    table = await campaigns.chosen(server, query)
    table.require_gm("delete a campaign")
    return await _snapshot(server, table)


async def _snapshot(server: Server, table: Table) -> Export:
    if table.id not in server.directory.campaigns:
        raise Refusal("Nothing has been played here yet. Begin with /character create.")
    reader = table.reader
    snapshot = await asyncio.to_thread(Snapshot, server.transaction.file.path, table.id)
    return Export(table.id, table.campaign, table.next_number - 1, reader, snapshot)
