"""What belongs to a person and to no server: their settings, and word that they are away.

Processes on different shards share the file, so nothing is cached. Each job opens it afresh.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from db.errors import NewerFileError, translating_errors

T = TypeVar("T")

FORMAT = 1
_SCHEMA = (
    "CREATE TABLE settings (user INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE whereabouts (id INTEGER PRIMARY KEY AUTOINCREMENT, guild INTEGER, user INTEGER,"
    " away INTEGER, until INTEGER, UNIQUE (guild, user))",
    f"PRAGMA user_version = {FORMAT}",
)


class Whereabouts(NamedTuple):
    """That someone is away or back. It waits here for the process that writes the guild's file."""

    id: int
    guild: int
    user: int
    away: bool
    until: int | None


@dataclass(frozen=True)
class People:
    path: Path

    async def settings(self, user: int) -> str | None:
        return await self._read(lambda connection: _settings(connection, user))

    async def change_settings(self, user: int, change: Callable[[str | None], str | None]) -> None:
        """No other process can come between the reading and the writing. None deletes them."""

        def job(connection: sqlite3.Connection) -> None:
            if (body := change(_settings(connection, user))) is None:
                connection.execute("DELETE FROM settings WHERE user = ?", (user,))
            else:
                connection.execute("REPLACE INTO settings VALUES (?, ?)", (user, body))

        await self._write(job)

    async def leave_word(
        self, user: int, guilds: Iterable[int], away: bool, until: int | None
    ) -> None:
        """It replaces any earlier word of theirs that still waits."""
        sql = "REPLACE INTO whereabouts (guild, user, away, until) VALUES (?, ?, ?, ?)"
        rows = [(guild, user, away, until) for guild in guilds]
        await self._write(lambda connection: connection.executemany(sql, rows))

    async def word_waiting(
        self, *, guild: int | None = None, user: int | None = None
    ) -> list[Whereabouts]:
        sql = (
            "SELECT * FROM whereabouts"
            " WHERE guild = coalesce(?, guild) AND user = coalesce(?, user) ORDER BY id"
        )
        rows = await self._read(lambda each: each.execute(sql, (guild, user)).fetchall())
        return [Whereabouts(*row) for row in rows or ()]

    async def strike_off(self, word: Whereabouts) -> None:
        sql = "DELETE FROM whereabouts WHERE id = ?"
        await self._write(lambda connection: connection.execute(sql, (word.id,)))

    async def forget(self, user: int, guild: int | None) -> None:
        """Their settings, and any word of theirs for this guild."""

        def job(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM settings WHERE user = ?", (user,))
            sql = "DELETE FROM whereabouts WHERE user = ? AND guild = ?"
            connection.execute(sql, (user, guild))

        if self.path.exists():
            await self._write(job)

    async def _read(self, job: Callable[[sqlite3.Connection], T]) -> T | None:
        """None while nobody has stored anything."""

        def run() -> T | None:
            with translating_errors(), closing(self._connect()) as connection:
                return job(connection) if _format_of(connection) else None

        return await asyncio.to_thread(run) if self.path.exists() else None

    async def _write(self, job: Callable[[sqlite3.Connection], object]) -> None:
        def run() -> None:
            with translating_errors(), closing(self._connect()) as connection, connection:
                # As in the agenda, there is no WAL. What is deleted is overwritten.
                connection.executescript(
                    "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; BEGIN IMMEDIATE"
                )
                for statement in () if _format_of(connection) else _SCHEMA:
                    connection.execute(statement)
                job(connection)

        await asyncio.to_thread(run)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, isolation_level=None, timeout=10)


def _format_of(connection: sqlite3.Connection) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise NewerFileError("a newer Arbiter wrote it")
    return int(version)


def _settings(connection: sqlite3.Connection, user: int) -> str | None:
    row = connection.execute("SELECT body FROM settings WHERE user = ?", (user,)).fetchone()
    return row[0] if row else None
