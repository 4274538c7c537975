"""What Arbiter needs of the SQLite library that Python was built with."""

import sqlite3
from contextlib import closing

_OLDEST = (3, 34)
VERSION = sqlite3.sqlite_version


def shortcoming() -> str | None:
    """Why this SQLite will not do, or None if it will."""
    if sqlite3.sqlite_version_info < _OLDEST:
        return f"it is older than {_OLDEST[0]}.{_OLDEST[1]}"
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript("CREATE VIRTUAL TABLE t USING fts5 (x); SELECT json('1')")
    except sqlite3.OperationalError:
        return "it was built without FTS5 or JSON"
    return None
