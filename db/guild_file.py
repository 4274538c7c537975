"""One guild's SQLite file. Use it only through `Store.open` or `Store.peek`."""

import asyncio
import json
import sqlite3
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any, Self, TypeVar

from db.batch import Batch
from db.connection import Connection, transact
from db.errors import RepeatedInteractionError, StorageError, translating_errors
from db.journal import COLUMNS, LAST_NUMBER, Entry, entry_id, id_range, to_json
from db.journal_reader import Journal
from db.migrate import copies_of, migrate
from db.search import catch_up

T = TypeVar("T")

# The server's own documents and its first campaign's, which are all that most servers have.
_READ_ON_OPENING = (0, 1)
AFTER_ANY_KEY = "\U0010ffff"
_POSTS = "journal INDEXED BY journal_posts WHERE kind IN ('post', 'say') AND text != ''"
_CAMPAIGNS = (
    "campaigns (number) AS (SELECT 0 UNION ALL SELECT"
    " (SELECT min(campaign) FROM documents WHERE campaign > number)"
    " FROM campaigns WHERE number IS NOT NULL)"
)


@dataclass(slots=True)
class Contents:
    """A campaign's unshelved documents by ref, and its newest journal number."""

    documents: dict[str, str]
    last_number: int
    # What the caller made of each body, with that body, so that none is parsed twice.
    parsed: dict[str, tuple[str, Any]] = field(default_factory=dict)
    # By collection: how its long documents are outlined, and each one's outline by its ref.
    outlines: dict[str, tuple[Callable[[str], Any], dict[str, Any]]] = field(default_factory=dict)
    _refs: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self._refs = sorted(self.documents)

    def refs_under(self, prefix: str) -> list[str]:
        refs = self._refs
        return refs[bisect_left(refs, prefix) : bisect_left(refs, prefix + AFTER_ANY_KEY)]

    def store(self, ref: str, body: str) -> None:
        if ref not in self.documents:
            insort(self._refs, ref)
        self.documents[ref] = body

    def outline_anew(self, ref: str, body: str | None) -> None:
        if kept := self.outlines.get(ref[: ref.find("/") + 1]):
            outline, made = kept
            if body:
                made[ref] = outline(body)
            else:
                made.pop(ref, None)

    def drop(self, ref: str) -> None:
        self.parsed.pop(ref, None)
        if self.documents.pop(ref, None) is not None:
            del self._refs[bisect_left(self._refs, ref)]


class GuildFile:
    def __init__(self, path: Path, connection: Connection, contents: dict[int, Contents]) -> None:
        self.path = path
        self._connection = connection
        # Safe to keep: only the process that runs this guild's shard writes the file.
        self._contents = contents

    @classmethod
    async def open(cls, path: Path, migrations: Sequence[str]) -> Self:
        contents: dict[int, Contents] = {}

        def prepare(connection: sqlite3.Connection) -> None:
            migrate(connection, path, migrations)
            contents.update((each, _read(connection, each)) for each in _READ_ON_OPENING)

        return cls(path, await Connection.open(path, prepare), contents)

    @classmethod
    async def open_to_read(cls, path: Path, migrations: Sequence[str]) -> Self:
        """The file as it is at this moment, whichever process writes it. Close it soon."""
        contents: dict[int, Contents] = {}

        def prepare(connection: sqlite3.Connection) -> None:
            connection.executescript("PRAGMA query_only = ON; BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version != len(migrations):  # only the process that runs the guild may migrate it
                raise StorageError(f"{path.name} has format {version}")
            contents.update((each, _read(connection, each)) for each in _READ_ON_OPENING)

        return cls(path, await Connection.open(path, prepare, create=False), contents)

    async def close(self) -> None:
        await self._connection.close()

    def journal(self, campaign: int) -> Journal:
        return Journal(self._connection, campaign)

    async def contents(self, campaign: int) -> Contents:
        if campaign not in self._contents:
            self._contents[campaign] = await self._connection.run(_read, campaign)
        return self._contents[campaign]

    def cached(self, campaign: int, ref: str) -> str | None:
        """An unshelved document's body, if its campaign has been read."""
        contents = self._contents.get(campaign)
        return contents.documents.get(ref) if contents else None

    async def documents_between(self, campaign: int, first: str, last: str) -> dict[str, str]:
        """Documents by a range of refs, shelved ones included."""
        rows = await self._connection.execute_fetchall(
            "SELECT ref, body FROM documents INDEXED BY documents_by_ref"
            " WHERE campaign = ? AND ref BETWEEN ? AND ?",
            (campaign, first, last),
        )
        return {row[0]: row[1] for row in rows}

    async def outlines_under(
        self, campaign: int, prefix: str, outline: Callable[[str], T]
    ) -> dict[str, T]:
        """What `outline` makes of each body in a collection, by ref, shelved ones included.

        Each collection has one such function, and each body is given to it once.
        """
        kept = (await self.contents(campaign)).outlines
        if prefix not in kept:
            bodies = await self.documents_between(campaign, prefix, prefix + AFTER_ANY_KEY)
            made = await asyncio.to_thread(lambda: {r: outline(body) for r, body in bodies.items()})
            kept[prefix] = outline, made
        return kept[prefix][1]

    async def refs_holding(self, campaign: int, piece: str, prefix: str) -> list[str]:
        """Of the documents with this in their stored text, shelved ones included."""
        rows = await self._connection.execute_fetchall(
            "SELECT ref FROM documents INDEXED BY documents_by_ref"
            " WHERE campaign = ? AND ref BETWEEN ? AND ? AND instr(body, ?)",
            (campaign, prefix, prefix + AFTER_ANY_KEY, piece),
        )
        return [row[0] for row in rows]

    async def refs_under(self, prefix: str) -> list[str]:
        return [row[0] for row in await self._under(prefix, "ref")]

    async def field_under(self, prefix: str, name: str) -> list[Any]:
        """One field of each of those documents."""
        rows = await self._under(prefix, f"json_quote(json_extract(body, '$.{name}'))")
        return [json.loads(row[0]) for row in rows]

    async def _under(self, prefix: str, column: str) -> Iterable[sqlite3.Row]:
        """In any campaign. It steps from one campaign to the next, and so reads little."""
        return await self._connection.execute_fetchall(
            f"WITH RECURSIVE {_CAMPAIGNS} SELECT {column} FROM campaigns CROSS JOIN documents"
            " INDEXED BY documents_by_ref ON campaign = number AND ref BETWEEN ? AND ?",
            (prefix, prefix + AFTER_ANY_KEY),
        )

    async def shown_in(self, messages: Iterable[int]) -> list[tuple[int, Entry]]:
        """The entries that these messages show, each after its campaign."""
        return await self._entries(
            "message IN (SELECT value FROM json_each(?))", to_json(list(messages))
        )

    async def shown_between(self, channel: int, first: int, last: int) -> list[tuple[int, Entry]]:
        """The same for a channel's messages with ids in this range."""
        return await self._entries("message BETWEEN ? AND ? AND channel = ?", first, last, channel)

    async def posts_between(
        self, channel: int, first: int, last: int, limit: int
    ) -> list[tuple[int, Entry]]:
        """The earliest of a channel's posts that are in a story, by the ids of their messages."""
        rows = await self._connection.execute_fetchall(
            f"SELECT {COLUMNS} FROM {_POSTS} AND channel = ? AND message BETWEEN ? AND ?"
            " ORDER BY message LIMIT ?",
            (channel, first, last, limit),
        )
        return [(row[0] >> 32, Entry.from_row(row)) for row in rows]

    async def newest_post(self, channel: int) -> int:
        """The id of its message, or 0."""
        sql = f"SELECT max(message) FROM {_POSTS} AND channel = ?"
        ((newest,),) = await self._connection.execute_fetchall(sql, (channel,))
        return newest or 0

    async def posts_of(self, campaign: int, channels: Iterable[int], limit: int) -> list[Entry]:
        """Any of a campaign's posts in these channels."""
        rows = await self._connection.execute_fetchall(
            f"SELECT {COLUMNS} FROM {_POSTS} AND channel IN (SELECT value FROM json_each(?))"
            " AND id >> 32 = ? LIMIT ?",
            (to_json(list(channels)), campaign, limit),
        )
        return [Entry.from_row(row) for row in rows]

    async def channels_with_posts(self) -> list[int]:
        """It steps from one channel to the next, and so reads little."""
        rows = await self._connection.execute_fetchall(
            "WITH RECURSIVE found (last) AS (SELECT 0 UNION ALL SELECT"
            f" (SELECT min(channel) FROM {_POSTS} AND channel > last) FROM found"
            " WHERE last IS NOT NULL) SELECT last FROM found WHERE last > 0"
        )
        return [row[0] for row in rows]

    async def caused_by(self, cause: int, campaigns: Iterable[int]) -> list[tuple[int, Entry]]:
        """The first entry that an interaction or a message made, in each of these campaigns."""
        return await self._entries(
            "id >> 32 IN (SELECT value FROM json_each(?)) AND interaction = ?",
            *(to_json(list(campaigns)), cause),
        )

    async def _entries(self, condition: str, *values: int | str) -> list[tuple[int, Entry]]:
        sql = f"SELECT {COLUMNS} FROM journal WHERE {condition}"
        rows = sorted(await self._connection.execute_fetchall(sql, values), key=itemgetter(0))
        return [(row[0] >> 32, Entry.from_row(row)) for row in rows]

    async def dues(self) -> dict[int, int]:
        """When each campaign that has a timer next needs attention."""
        rows = await self._connection.execute_fetchall(
            "SELECT campaign, min(due) FROM documents INDEXED BY documents_by_due"
            " WHERE due IS NOT NULL GROUP BY campaign"
        )
        return {row[0]: row[1] for row in rows}

    async def has_entry_after(self, moment: int) -> bool:
        """In any campaign. It may read the whole journal."""
        sql = "SELECT 1 FROM journal WHERE at > ? LIMIT 1"
        return bool(await self._connection.execute_fetchall(sql, (moment,)))

    async def commit(self, batch: Batch) -> None:
        """Write all of a batch durably, or none of it."""
        statements = batch.statements()
        if not statements:
            return
        try:
            await self._connection.run(transact, statements)
        except BaseException as error:
            # A cancelled commit may still land, so what is cached can no longer be trusted.
            self._contents.clear()
            if isinstance(error, sqlite3.IntegrityError) and "by_interaction" in str(error):
                raise RepeatedInteractionError from error
            raise
        self._remember(batch)

    def _remember(self, batch: Batch) -> None:
        for (campaign, ref), stored in batch.documents.items():
            if contents := self._contents.get(campaign):
                contents.outline_anew(ref, stored and stored.body)
                if stored and not stored.shelved:
                    contents.store(ref, stored.body)
                else:
                    contents.drop(ref)
        for campaign, number in batch.last_numbers.items():
            if contents := self._contents.get(campaign):
                contents.last_number = number
        for campaign in batch.dropped_campaigns:
            self._contents.pop(campaign, None)

    async def link_message(self, campaign: int, numbers: Sequence[int], message: int) -> None:
        """Note which message shows these entries. It is not game state, so it skips the fsync."""
        await self._connection.run(_link, campaign, numbers, message)

    def link_message_soon(self, campaign: int, numbers: Sequence[int], message: int) -> None:
        """The same without waiting. Whoever reads the file next finds the link there."""
        self._connection.postpone(lambda connection: _link(connection, campaign, numbers, message))

    async def wipe_deleted(self) -> bool:
        """Leave no trace of deleted rows in free pages, the search index, the log or a copy.

        False if a reader, such as an export or Litestream, kept the log from being emptied.
        """
        with translating_errors():
            for copy in copies_of(self.path):
                copy.unlink()
            return await self._connection.run(_wipe)


def _wipe(connection: sqlite3.Connection) -> bool:
    catch_up(connection)
    connection.executescript("INSERT INTO search (search) VALUES ('rebuild'); VACUUM")
    connection.execute("PRAGMA busy_timeout = 200")
    try:
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute("PRAGMA busy_timeout = 5000")
    return not busy


def _read(connection: sqlite3.Connection, campaign: int) -> Contents:
    # As one row: sqlite3 gives up the GIL for every column of every row, and must queue for it.
    documents, newest = connection.execute(
        "SELECT json_group_object(ref, body),"
        " (SELECT coalesce(max(id), 0) FROM journal WHERE id BETWEEN ? AND ?)"
        " FROM documents WHERE campaign = ? AND shelved = 0",
        (*id_range(campaign), campaign),
    ).fetchone()
    return Contents(json.loads(documents), newest & LAST_NUMBER)


def _link(
    connection: sqlite3.Connection, campaign: int, numbers: Sequence[int], message: int
) -> None:
    ids = ", ".join(f"{entry_id(campaign, number):d}" for number in numbers)
    try:
        connection.executescript(
            f"PRAGMA synchronous = NORMAL; UPDATE journal SET message = {message:d}"
            f" WHERE id IN ({ids})"
        )
    finally:
        connection.executescript("PRAGMA synchronous = FULL")
