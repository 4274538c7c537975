"""A small index beside the guild files: their timers, people, some channels, and removals.

Processes on different shards share it. It holds nothing that cannot be rebuilt.
"""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Literal, Self

import aiosqlite

from db.errors import DamagedFileError, storage_error, translating_errors
from db.folder import remove_database

log = logging.getLogger(__name__)

Guilds = Callable[[], Iterable[int]]
ChannelList = Literal["followed", "with_posts"]


class Agenda:
    def __init__(self, path: Path, guilds: Guilds, connection: aiosqlite.Connection) -> None:
        self._path = path
        self._guilds = guilds
        self._connection = connection
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, guilds: Guilds) -> Self:
        """Open the index, rebuilding a missing or damaged one from the list of guilds."""
        with translating_errors():
            return cls(path, guilds, await _connect_or_rebuild(path, guilds))

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    async def expect(self, guild: int, at: int) -> None:
        """Make sure that the guild's timers are checked no later than `at`."""
        await self._run(
            "INSERT INTO due VALUES (?, ?)"
            " ON CONFLICT (guild) DO UPDATE SET at = excluded.at WHERE excluded.at < at",
            *(guild, at),
        )

    async def reschedule(self, guild: int, at: int | None) -> None:
        if at is None:
            await self._run("DELETE FROM due WHERE guild = ?", guild)
        else:
            await self._run("REPLACE INTO due VALUES (?, ?)", guild, at)

    async def due(self, now: int) -> list[int]:
        """The guilds with a timer due, except those whose timers are paused."""
        rows = await self._run(
            "SELECT guild FROM due WHERE at <= ? AND guild NOT IN (SELECT guild FROM removed)"
            " ORDER BY at DESC",
            now,
        )
        return [row[0] for row in rows]

    async def channels(self, name: ChannelList) -> dict[int, frozenset[int]]:
        """By guild."""
        rows = await self._run(
            f"SELECT guild, json_group_array(channel) FROM {name} GROUP BY guild"
        )
        return {row[0]: frozenset(json.loads(row[1])) for row in rows}

    async def add_channels(self, name: ChannelList, guild: int, channels: Collection[int]) -> None:
        await self._run(
            f"INSERT OR IGNORE INTO {name} (guild, channel) SELECT ?, value FROM json_each(?)",
            *(guild, json.dumps(list(channels))),
        )

    async def drop_channels(self, name: ChannelList, guild: int, channels: Collection[int]) -> None:
        await self._run(
            f"DELETE FROM {name} WHERE guild = ? AND channel IN (SELECT value FROM json_each(?))",
            *(guild, json.dumps(list(channels))),
        )

    async def guilds_of(self, user: int) -> list[int]:
        """Those where someone may have a game, except any that no longer has the bot."""
        sql = "SELECT guild FROM people WHERE user = ? AND guild NOT IN (SELECT guild FROM removed)"
        return [row[0] for row in await self._run(sql, user)]

    async def guilds_with_people(self) -> list[int]:
        return [row[0] for row in await self._run("SELECT DISTINCT guild FROM people")]

    async def add_people(self, guild: int, users: Collection[int]) -> None:
        if users:
            await self._run(
                "INSERT OR IGNORE INTO people (guild, user) SELECT ?, value FROM json_each(?)",
                *(guild, json.dumps(list(users))),
            )

    async def replace_people(self, guild: int, users: Collection[int]) -> None:
        await self.add_people(guild, users)
        await self._run(
            "DELETE FROM people WHERE guild = ? AND user NOT IN (SELECT value FROM json_each(?))",
            *(guild, json.dumps(list(users))),
        )

    async def heard_until(self, guild: int) -> int:
        """A time before which none of the guild's messages was missed, or 0 if none is known."""
        (row,) = await self._run("SELECT max(heard) FROM followed WHERE guild = ?", guild)
        return row[0] or 0

    async def note_heard(self, guilds: Iterable[int], until: int) -> None:
        await self._run(
            "UPDATE followed SET heard = ? WHERE guild IN (SELECT value FROM json_each(?))",
            *(until, json.dumps(list(guilds))),
        )

    async def removals(self) -> dict[int, int]:
        """When each guild that has removed the bot was first seen to have done so."""
        rows = await self._run("SELECT guild, at FROM removed WHERE at IS NOT NULL")
        return {row[0]: row[1] for row in rows}

    async def paused(self) -> set[int]:
        """Every guild whose timers wait, whether it removed the bot or was only paused."""
        return {row[0] for row in await self._run("SELECT guild FROM removed")}

    async def pause(self, guild: int) -> None:
        """Make the guild's timers wait until `clear_removal`, with no countdown to deletion."""
        await self._run("REPLACE INTO removed VALUES (?, NULL)", guild)

    async def note_removal(self, guild: int, at: int) -> None:
        await self._run(
            "INSERT INTO removed VALUES (?, ?)"
            " ON CONFLICT (guild) DO UPDATE SET at = coalesce(at, excluded.at)",
            *(guild, at),
        )

    async def clear_removal(self, guild: int) -> None:
        await self._run("DELETE FROM removed WHERE guild = ?", guild)

    async def _run(self, sql: str, *values: int | str) -> Iterable[sqlite3.Row]:
        """Every guild depends on the index, so one that is lost is rebuilt on the spot."""
        async with self._lock:
            with translating_errors():
                try:
                    return await self._connection.execute_fetchall(sql, values)
                except sqlite3.DatabaseError as error:
                    if not _is_lost(error):
                        raise
                fresh = await _connect_or_rebuild(self._path, self._guilds)
                lost, self._connection = self._connection, fresh
                await lost.close()
                return await fresh.execute_fetchall(sql, values)


def _is_lost(error: sqlite3.DatabaseError) -> bool:
    """Whether the index is damaged, or was deleted, as happens when another process rebuilds it."""
    moved = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED
    return moved or isinstance(storage_error(error), DamagedFileError)


async def _connect_or_rebuild(path: Path, guilds: Guilds) -> aiosqlite.Connection:
    try:
        with translating_errors():
            return await _connect(path, guilds)
    except DamagedFileError:
        log.warning("%s is damaged; rebuilding it", path.name)
    remove_database(path)
    return await _connect(path, guilds)


async def _connect(path: Path, guilds: Guilds) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=10)
    try:
        # No WAL: switching to it ignores the busy timeout when two processes start at once.
        # Without WAL, only EXTRA keeps a power cut from rolling the last commit back.
        await connection.executescript(
            "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; BEGIN IMMEDIATE"
        )
        ((verdict,),) = await connection.execute_fetchall("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise DamagedFileError(verdict)
        if not await connection.execute_fetchall("SELECT 1 FROM sqlite_master"):
            await connection.execute("CREATE TABLE due (guild INTEGER PRIMARY KEY, at INTEGER)")
            await connection.execute("CREATE TABLE removed (guild INTEGER PRIMARY KEY, at INTEGER)")
        if not await connection.execute_fetchall("PRAGMA table_info(people)"):
            await connection.execute(
                "CREATE TABLE IF NOT EXISTS with_posts"
                " (guild INTEGER, channel INTEGER, PRIMARY KEY (guild, channel))"
            )
            await connection.execute(
                "CREATE TABLE people (guild INTEGER, user INTEGER, PRIMARY KEY (guild, user))"
                " WITHOUT ROWID"
            )
            await connection.execute("CREATE INDEX people_by_user ON people (user)")
            # Every guild is due at once, so the bot opens each file and lists what it holds.
            await connection.executemany("REPLACE INTO due VALUES (?, 0)", [(g,) for g in guilds()])
        await connection.execute(
            "CREATE TABLE IF NOT EXISTS followed"
            " (guild INTEGER, channel INTEGER, heard INTEGER, PRIMARY KEY (guild, channel))"
        )
        await connection.commit()
    except BaseException:
        await connection.close()
        raise
    return connection
