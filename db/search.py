"""The search index takes entries in groups, since a visit to it is the dearest part of a commit.

Until then an entry carries a tag. Whatever reads or alters the index first catches it up.
"""

import re
import sqlite3

from db.connection import Statements, transact

GROUP = 32
UNINDEXED = "?"
CATCH_UP: Statements = [
    (
        "INSERT INTO search (rowid, text, secret) SELECT id, text, secret"
        " FROM tags CROSS JOIN journal ON id = entry WHERE tag = ?",
        [(UNINDEXED,)],
    ),
    ("DELETE FROM tags WHERE tag = ?", [(UNINDEXED,)]),
]


def catch_up(connection: sqlite3.Connection) -> None:
    if connection.execute("SELECT 1 FROM tags WHERE tag = ? LIMIT 1", (UNINDEXED,)).fetchone():
        transact(connection, CATCH_UP)


def search_terms(words: str) -> str:
    """Each word quoted, so that nothing typed is taken for FTS5 syntax."""
    return " ".join(f'"{word}"' for word in re.findall(r"[^\s\"\0]+", words))
