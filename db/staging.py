"""Scratch storage for a campaign that is being imported, so that it need not fit in memory."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from db.batch import Batch, Stored
from db.journal import COLUMNS, Entry

_SCHEMA = f"""
PRAGMA journal_mode = OFF;
CREATE TABLE documents (ref TEXT PRIMARY KEY, body, shelved, due);
CREATE TABLE journal ({COLUMNS.replace("id", "id INTEGER PRIMARY KEY", 1)}, tags);
BEGIN;
"""
_ADD_ENTRY = f"INSERT INTO journal VALUES ({'?, ' * len(COLUMNS.split(','))}?)"
# One slice is one commit, during which the server's other commands wait.
SLICE_ROWS = 512
_SLICE_CHARACTERS = 256_000


class Staging:
    """It blocks, so use it in a thread. Its file has no name, so a crash leaves nothing behind."""

    def __init__(self) -> None:
        self._connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._connection.executescript(_SCHEMA)
        self.last_entry = 0

    def close(self) -> None:
        self._connection.close()

    def add_document(self, ref: str, stored: Stored) -> bool:
        """False if there is already one with this ref."""
        sql = "INSERT OR IGNORE INTO documents VALUES (?, ?, ?, ?)"
        return bool(self._connection.execute(sql, (ref, *stored)).rowcount)

    def add_entry(self, entry: Entry, tags: Iterable[str]) -> None:
        self._connection.execute(_ADD_ENTRY, (*entry.row(0), " ".join(tags)))
        self.last_entry = entry.number

    def holds(self, ref: str) -> bool:
        sql = "SELECT 1 FROM documents WHERE ref = ?"
        return self._connection.execute(sql, (ref,)).fetchone() is not None

    def documents(self, prefix: str = "") -> Iterator[tuple[str, str]]:
        """The ref and body of each document whose ref starts with `prefix`."""
        sql = "SELECT ref, body FROM documents WHERE ref BETWEEN ? AND ?"
        return self._connection.execute(sql, (prefix, f"{prefix}\U0010ffff"))

    def entry(self, number: int) -> Entry | None:
        sql = f"SELECT {COLUMNS} FROM journal WHERE id = ?"
        return next(map(Entry.from_row, self._connection.execute(sql, (number,))), None)

    def slices(self, campaign: int, leaving_out: str) -> Iterator[Batch]:
        """Everything as small batches, except documents whose ref starts with `leaving_out`."""
        sql = "SELECT * FROM documents WHERE ref NOT GLOB ?"
        for rows in _sliced(self._connection.execute(sql, (f"{leaving_out}*",))):
            yield Batch({(campaign, ref): Stored(*stored) for ref, *stored in rows})
        for rows in _sliced(self._connection.execute("SELECT * FROM journal ORDER BY id")):
            batch = Batch()
            for *row, tags in rows:
                batch.append_row(campaign, row[0], row[1:], tags.split())
            yield batch


def _sliced(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    held, size = [], 0
    for row in rows:
        held.append(row)
        size += sum(len(cell) for cell in row if isinstance(cell, str))
        if len(held) >= SLICE_ROWS or size >= _SLICE_CHARACTERS:
            yield held
            held, size = [], 0
    if held:
        yield held
