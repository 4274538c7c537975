"""Checking a stored file, and copying it safely while another connection writes to it."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from db.connection import WithSearch
from db.errors import DamagedFileError, translating_errors
from db.folder import remove_database
from db.migrate import MIGRATIONS
from db.search import CATCH_UP


@asynccontextmanager
async def _existing(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    # Not read-only: that would leave a -wal and a -shm beside every file that it looked at.
    uri = f"{path.absolute().as_uri()}?mode=rw"  # noqa: ASYNC240 - touches no disk
    async with aiosqlite.connect(
        uri, uri=True, isolation_level=None, factory=WithSearch
    ) as connection:
        try:
            await connection.execute("PRAGMA cache_size = -256")
            yield connection
        except asyncio.CancelledError:
            await connection.interrupt()  # or stopping would wait for a large file
            raise


async def verify(path: Path, *, games: bool = True) -> int:
    """Check every page and index, and return the file's format, which is 0 if it has none.

    Without `games`, it is the file of people, which has no search index.
    """
    with translating_errors():
        # The check would block the bot's writes, so it runs on a temporary copy of every page.
        async with (
            _existing(path) as connection,
            aiosqlite.connect(
                "", isolation_level=None, check_same_thread=False, factory=WithSearch
            ) as scratch,
        ):
            await connection.backup(scratch)
            return await _check(scratch, games)


async def _check(connection: aiosqlite.Connection, games: bool) -> int:
    ((verdict,),) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise DamagedFileError(verdict.splitlines()[-1])
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if games and 0 < version <= len(MIGRATIONS):
        await _check_search_index(connection)
    return int(version)


async def _check_search_index(connection: aiosqlite.Connection) -> None:
    """Compare it with the journal, which integrity_check does not do. Nothing is kept changed."""
    await connection.execute("BEGIN")
    for sql, rows in CATCH_UP:
        await connection.executemany(sql, rows)
    await connection.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
    await connection.rollback()


async def copy_verified(source: Path, target: Path, *, games: bool = True) -> int:
    """Return the copy's format. It is renamed to `target` only once it is checked and synced."""
    partial = target.with_suffix(f".{os.getpid()}.bak")
    with translating_errors():
        try:
            remove_database(partial)
            async with _existing(source) as connection:
                # A copy of the bytes would miss the commits that are still in the log.
                await connection.execute("VACUUM INTO ?", (str(partial),))
            async with _existing(partial) as connection:
                version = await _check(connection, games)
            if version == 0:  # as a file that was cut to nothing is, though SQLite finds it sound
                raise DamagedFileError(f"it holds no {'games' if games else 'settings'}")
            await asyncio.to_thread(move_durably, partial, target)
        finally:
            remove_database(partial)
    return version


def move_durably(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if os.name == "posix":  # Windows cannot open a directory, and needs no such step
        directory = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
