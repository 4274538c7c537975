"""A guild file's connection, which runs a whole function in one trip to the file's thread.

A trip costs more than most statements do, and aiosqlite's public methods make one for each. So
this module, and no other, uses its private names, and pyproject.toml pins its exact version.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from db.words import indexed_words

P = ParamSpec("P")
T = TypeVar("T")
Statements = Sequence[tuple[str, Sequence[Sequence[Any]]]]

POSTPONE_SECONDS = 1
# Small pages suit rows of a few hundred bytes: less to sync, to cache, and to keep for a new guild.
# A short log is soon written over, which syncs faster than making a file longer.
_SET_UP = (
    "PRAGMA page_size = 2048; PRAGMA synchronous = FULL; PRAGMA cache_size = -256;"
    " PRAGMA wal_autocheckpoint = 100"
)


class WithSearch(sqlite3.Connection):
    """It has the function that a guild file's search index calls."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.create_function("indexed_words", 1, indexed_words, deterministic=True)


class Connection(aiosqlite.Connection):
    _postponed: tuple[Callable[[], None], asyncio.TimerHandle] | None = None

    @classmethod
    async def open(
        cls, path: Path, prepare: Callable[[sqlite3.Connection], None], create: bool = True
    ) -> Self:
        """Open the file and run `prepare` on it, in one trip."""
        connection = cls(partial(_connect, path, prepare, create), iter_chunk_size=64)
        try:
            await connection
        except Exception:
            # aiosqlite does not wait for its thread here, which would then outlive the loop.
            await asyncio.to_thread(connection._thread.join)
            raise
        return connection

    async def run(
        self,
        job: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """If the caller is cancelled, the thread still finishes the job."""
        result: T = await self._execute(job, self._conn, *args, **kwargs)
        return result

    def postpone(self, job: Callable[[sqlite3.Connection], None]) -> None:
        """Run a job just before the connection's next one, or in a second if none comes.

        Nothing awaits it.
        """
        self._send_postponed()
        timer = asyncio.get_running_loop().call_later(POSTPONE_SECONDS, self._send_postponed)
        self._postponed = partial(job, self._conn), timer

    def _send_postponed(self) -> None:
        if self._postponed:
            (job, timer), self._postponed = self._postponed, None
            timer.cancel()
            self._tx.put_nowait((None, job))

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self._send_postponed()
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        """Close the file and stop its thread in one trip, where aiosqlite makes two."""
        self._send_postponed()
        if self._connection and (stopped := self.stop()):
            await stopped


def _connect(
    path: Path, prepare: Callable[[sqlite3.Connection], None], create: bool
) -> sqlite3.Connection:
    name = path if create else f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(
        name, uri=not create, isolation_level=None, cached_statements=32, factory=WithSearch
    )
    try:
        connection.executescript(_SET_UP)
        prepare(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def transact(connection: sqlite3.Connection, statements: Statements) -> None:
    """Run the statements in one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, rows in statements:
            connection.executemany(sql, rows)
