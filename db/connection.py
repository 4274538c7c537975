"""A guild file's connection, which makes a whole transaction in one trip to its thread."""

import sqlite3
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite

Statements = Sequence[tuple[str, Sequence[Sequence[Any]]]]

# Small pages suit rows of a few hundred bytes: less to sync, to cache, and to keep for a new guild.
_SET_UP = "PRAGMA page_size = 2048; PRAGMA synchronous = FULL; PRAGMA cache_size = -256"


class Connection(aiosqlite.Connection):
    """`await Connection(path)`. A trip to the thread costs more than most statements do."""

    def __init__(self, path: Path) -> None:
        super().__init__(partial(_connect, path), iter_chunk_size=64)

    async def transact(self, statements: Statements) -> None:
        """All or nothing. If the caller is cancelled, the thread still finishes it."""
        await self._execute(_transact, self._conn, statements)  # type: ignore[no-untyped-call]

    async def write_unsynced(self, statements: Statements) -> None:
        """For what may be lost to a power cut, though not to a crash."""
        await self._execute(_write_unsynced, self._conn, statements)  # type: ignore[no-untyped-call]


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, cached_statements=32)
    try:
        connection.executescript(_SET_UP)
    except BaseException:
        connection.close()
        raise
    return connection


def _transact(connection: sqlite3.Connection, statements: Statements) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, rows in statements:
            connection.executemany(sql, rows)


def _write_unsynced(connection: sqlite3.Connection, statements: Statements) -> None:
    connection.execute("PRAGMA synchronous = NORMAL")
    try:
        _transact(connection, statements)
    finally:
        connection.execute("PRAGMA synchronous = FULL")
