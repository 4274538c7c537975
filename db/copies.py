"""Checking a guild's file, and copying it safely while another connection writes to it."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from db.errors import DamagedFileError, translating_errors
from db.folder import remove_database


@asynccontextmanager
async def _existing(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    # Not read-only: that would leave a -wal and a -shm beside every file that it looked at.
    uri = f"{path.absolute().as_uri()}?mode=rw"  # noqa: ASYNC240 - touches no disk
    async with aiosqlite.connect(uri, uri=True, isolation_level=None) as connection:
        try:
            await connection.execute("PRAGMA cache_size = -256")
            yield connection
        except asyncio.CancelledError:
            await connection.interrupt()  # or stopping would wait for a large file
            raise


async def verify(path: Path) -> int:
    """Check every page and index, and return the file's format, which is 0 if it has none."""
    with translating_errors():
        async with _existing(path) as connection:
            ((verdict,),) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
            ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if verdict != "ok":
        raise DamagedFileError(verdict.splitlines()[-1])
    return int(version)


async def copy_verified(source: Path, target: Path) -> int:
    """Return the copy's format. It takes its name only once it is whole and on the disk."""
    partial = target.with_suffix(f".{os.getpid()}.bak")
    with translating_errors():
        try:
            remove_database(partial)
            async with _existing(source) as connection:
                # A copy of the bytes would miss the commits that are still in the log.
                await connection.execute("VACUUM INTO ?", (str(partial),))
            version = await verify(partial)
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
