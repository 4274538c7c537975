"""The adapter over aiosqlite's private names. These must pass before its pin is raised."""

import re
import sqlite3
import threading
from pathlib import Path

import pytest

import db
from db.connection import Connection


def make_table(connection):
    connection.execute("CREATE TABLE t (x)")


def count(connection):
    return connection.execute("SELECT count(*) FROM t").fetchone()[0]


async def test_a_job_runs_on_the_files_thread_and_its_error_comes_back(tmp_path):
    connection = await Connection.open(tmp_path / "a.db", make_table)
    thread = await connection.run(lambda _: threading.current_thread())
    assert thread is not threading.current_thread()
    with pytest.raises(sqlite3.OperationalError, match="already exists"):
        await connection.run(make_table)
    assert await connection.run(count) == 0

    for _ in range(2):
        await connection.close()
    thread.join(5)
    assert not thread.is_alive()


async def test_a_failed_opening_leaves_no_thread(tmp_path):
    def fail(connection):
        threads.append(threading.current_thread())
        raise sqlite3.DatabaseError

    threads = []
    with pytest.raises(sqlite3.DatabaseError):
        await Connection.open(tmp_path / "a.db", fail)
    assert [thread.is_alive() for thread in threads] == [False]


def test_no_sql_uses_syntax_that_came_after_sqlite_3_34():
    newer = re.compile(
        r"ON CONFLICT DO|RETURNING|MATERIALIZED|DROP COLUMN|\bSTRICT\b|->>|unixepoch\(|jsonb"
        r"|(?:RIGHT|FULL)(?: OUTER)? JOIN|DISTINCT FROM"
    )
    folder = Path(db.__file__).parent
    sources = [*folder.rglob("*.py"), *folder.rglob("*.sql")]
    assert not [path.name for path in sources if newer.search(path.read_text(encoding="utf-8"))]
