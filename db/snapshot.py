"""One campaign as it stood at one moment, which can be read slowly while play goes on."""

import sqlite3
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from db.errors import translating_errors
from db.journal import COLUMNS, LAST_NUMBER, Entry, entry_id, id_range

_COLUMNS = COLUMNS.replace("changes", "NULL")


class Snapshot:
    """It blocks, so use it in a thread. Take it under the guild's lock, and read it after."""

    def __init__(self, path: Path, campaign: int) -> None:
        self._campaign = campaign
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._connection.executescript("PRAGMA query_only = ON; BEGIN")
            # SQLite fixes the moment at the first read, not at BEGIN.
            self._connection.execute("SELECT 1 FROM documents LIMIT 1").fetchall()
        except BaseException:
            self.close()
            raise

    @cached_property
    def documents(self) -> list[tuple[str, str]]:
        """Every ref and body at once. For a long campaign, use `bodies`."""
        sql = "SELECT ref, body FROM documents WHERE campaign = ? ORDER BY length(ref), ref"
        return list(self._rows(sql, self._campaign))

    def collections(self) -> list[str]:
        sql = (
            "SELECT DISTINCT substr(ref, 1, instr(ref, '/') - 1) FROM documents WHERE campaign = ?"
        )
        return sorted(name for (name,) in self._rows(sql, self._campaign))

    def bodies(self, collection: str) -> Iterator[str]:
        """Shorter refs come first, which puts numbered ones in numeric order."""
        rows = self._rows(
            "SELECT body FROM documents INDEXED BY documents_by_ref"
            " WHERE campaign = ? AND ref BETWEEN ? AND ? ORDER BY length(ref), ref",
            *(self._campaign, f"{collection}/", f"{collection}/\U0010ffff"),
        )
        return (body for (body,) in rows)

    def entries(self, kind: str | None = None) -> Iterator[Entry]:
        """Oldest first, without the old values that undo uses."""
        rows = self._rows(
            f"SELECT {_COLUMNS} FROM journal WHERE id BETWEEN ? AND ?"
            f" AND {'kind = ?' if kind else '? IS NULL'} ORDER BY id",
            *id_range(self._campaign),
            kind,
        )
        return map(Entry.from_row, rows)

    def entries_by_time(self) -> Iterator[Entry]:
        """A post that was taken in late has a higher number than what happened after it."""
        # Only the ids are sorted, or SQLite would copy every text to a temporary file.
        sql = "SELECT id FROM journal WHERE id BETWEEN ? AND ? ORDER BY at, id"
        ids = self._rows(sql, *id_range(self._campaign))
        return filter(None, (self.entry(key & LAST_NUMBER) for (key,) in ids))

    def entry(self, number: int) -> Entry | None:
        sql = f"SELECT {_COLUMNS} FROM journal WHERE id = ?"
        return next(map(Entry.from_row, self._rows(sql, entry_id(self._campaign, number))), None)

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        with translating_errors():
            # Not `yield from`, which would close the cursor after its connection and so raise.
            for row in self._connection.execute(sql, parameters):  # noqa: UP028
                yield row

    def close(self) -> None:
        self._connection.close()
