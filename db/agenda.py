"""A small index beside the guild files: when each is next due, and which have removed the bot.

Processes on different shards share it. It holds nothing that cannot be rebuilt.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

import aiosqlite

from db.errors import DamagedFileError, storage_error

log = logging.getLogger(__name__)


class Agenda:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def open(cls, path: Path, guilds: Callable[[], Iterable[int]]) -> Self:
        """Open the index, rebuilding a missing or damaged one from the list of guilds."""
        try:
            return await cls._open(path, guilds)
        except sqlite3.DatabaseError as error:
            if not isinstance(storage_error(error), DamagedFileError):
                raise
        log.warning("%s is damaged; rebuilding it", path.name)
        remove_database(path)
        return await cls._open(path, guilds)

    @classmethod
    async def _open(cls, path: Path, guilds: Callable[[], Iterable[int]]) -> Self:
        connection = await aiosqlite.connect(path, isolation_level=None, timeout=10)
        try:
            # No WAL: switching to it ignores the busy timeout when two processes start at once.
            await connection.executescript("PRAGMA synchronous = FULL; BEGIN IMMEDIATE")
            ((verdict,),) = await connection.execute_fetchall("PRAGMA quick_check(1)")
            if verdict != "ok":
                damage = sqlite3.DatabaseError(verdict)
                damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise damage
            if not await connection.execute_fetchall("SELECT 1 FROM sqlite_master"):
                await connection.execute("CREATE TABLE due (guild INTEGER PRIMARY KEY, at INTEGER)")
                await connection.execute(
                    "CREATE TABLE removed (guild INTEGER PRIMARY KEY, at INTEGER)"
                )
                # Early is harmless: a look at each guild finds its real time.
                await connection.executemany(
                    "INSERT INTO due VALUES (?, 0)", [(guild,) for guild in guilds()]
                )
            await connection.commit()
        except BaseException:
            await connection.close()
            raise
        return cls(connection)

    async def close(self) -> None:
        await self._connection.close()

    async def expect(self, guild: int, at: int) -> None:
        """Make sure that the guild is looked at no later than `at`."""
        await self._connection.execute(
            "INSERT INTO due VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET at = excluded.at WHERE excluded.at < at",
            (guild, at),
        )

    async def reschedule(self, guild: int, at: int | None) -> None:
        if at is None:
            await self._connection.execute("DELETE FROM due WHERE guild = ?", (guild,))
        else:
            await self._connection.execute("REPLACE INTO due VALUES (?, ?)", (guild, at))

    async def due(self, now: int) -> list[int]:
        rows = await self._connection.execute_fetchall(
            "SELECT guild FROM due WHERE at <= ? ORDER BY at DESC", (now,)
        )
        return [row[0] for row in rows]

    async def removals(self) -> dict[int, int]:
        """When each guild that has removed the bot was first seen to have done so."""
        rows = await self._connection.execute_fetchall("SELECT guild, at FROM removed")
        return {row[0]: row[1] for row in rows}

    async def note_removal(self, guild: int, at: int) -> None:
        await self._connection.execute("INSERT OR IGNORE INTO removed VALUES (?, ?)", (guild, at))

    async def clear_removal(self, guild: int) -> None:
        await self._connection.execute("DELETE FROM removed WHERE guild = ?", (guild,))


def remove_database(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
