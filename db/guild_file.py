"""One guild's SQLite file. Use it only through `Store.open`, which holds the guild's lock."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from db.batch import Batch
from db.connection import Connection
from db.errors import RepeatedInteractionError
from db.journal import LAST_NUMBER, Journal, entry_id, id_range
from db.migrate import copies_of, migrate

_LINK = "UPDATE journal SET message = ? WHERE id = ?"


@dataclass(slots=True)
class Contents:
    """A campaign's unshelved documents by ref, and its newest journal number."""

    documents: dict[str, str]
    last_number: int


class GuildFile:
    def __init__(self, path: Path, connection: Connection) -> None:
        self.path = path
        self._connection = connection
        # Safe to keep: only the process that runs this guild's shard writes the file.
        self._contents: dict[int, Contents] = {}

    @classmethod
    async def open(cls, path: Path, migrations: Sequence[str]) -> Self:
        connection = Connection(path)
        await connection
        try:
            await migrate(connection, path, migrations)
        except BaseException:
            await connection.close()
            raise
        return cls(path, connection)

    async def close(self) -> None:
        await self._connection.close()

    def journal(self, campaign: int) -> Journal:
        return Journal(self._connection, campaign)

    async def contents(self, campaign: int) -> Contents:
        if campaign not in self._contents:
            rows = await self._connection.execute_fetchall(
                "SELECT ref, body FROM documents WHERE campaign = ? AND shelved = 0"
                " UNION ALL SELECT '', max(id) FROM journal WHERE id BETWEEN ? AND ?",
                (campaign, *id_range(campaign)),
            )
            documents = {row[0]: row[1] for row in rows}
            newest = documents.pop("") or 0
            self._contents[campaign] = Contents(documents, newest & LAST_NUMBER)
        return self._contents[campaign]

    async def documents_between(self, campaign: int, first: str, last: str) -> dict[str, str]:
        """Documents by a range of refs, shelved ones included."""
        rows = await self._connection.execute_fetchall(
            "SELECT ref, body FROM documents INDEXED BY documents_by_ref"
            " WHERE campaign = ? AND ref BETWEEN ? AND ?",
            (campaign, first, last),
        )
        return {row[0]: row[1] for row in rows}

    async def dues(self) -> dict[int, int]:
        """When each campaign that has a timer next needs attention."""
        rows = await self._connection.execute_fetchall(
            "SELECT campaign, min(due) FROM documents INDEXED BY documents_by_due"
            " WHERE due IS NOT NULL GROUP BY campaign"
        )
        return {row[0]: row[1] for row in rows}

    async def commit(self, batch: Batch) -> None:
        """Write all of a batch durably, or none of it."""
        statements = list(batch.statements())
        if not statements:
            return
        try:
            await self._connection.transact(statements)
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
                if stored and not stored.shelved:
                    contents.documents[ref] = stored.body
                else:
                    contents.documents.pop(ref, None)
        for campaign, number in batch.last_numbers.items():
            if contents := self._contents.get(campaign):
                contents.last_number = number
        for campaign in batch.dropped_campaigns:
            self._contents.pop(campaign, None)

    async def link_message(self, campaign: int, numbers: Sequence[int], message: int) -> None:
        """Note which message shows these entries. It is no game state, so it skips the fsync."""
        rows = [(message, entry_id(campaign, number)) for number in numbers]
        await self._connection.write_unsynced([(_LINK, rows)])

    async def wipe_deleted(self) -> None:
        """Leave no trace of deleted rows in free pages, the search index, the log or a copy."""
        await self._connection.executescript(
            "INSERT INTO search (search) VALUES ('rebuild'); VACUUM;"
            " PRAGMA wal_checkpoint(TRUNCATE)"
        )
        for copy in copies_of(self.path):
            copy.unlink()
