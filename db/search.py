"""The search index takes entries in groups, since updating it is the slowest part of a commit.

An entry that is still waiting carries a tag. Whatever alters the index first catches it up. A
search writes nothing, so that it works on a full disk: it looks at waiting entries in memory.
"""

import sqlite3
from contextlib import closing

from db.connection import Statements, transact

GROUP = 32
UNINDEXED = "?"
# Read through the index, which gives an entry in the spelling that this file's format indexes.
_WAITING = (
    "SELECT entry, text, secret FROM tags CROSS JOIN search ON search.rowid = entry WHERE tag = ?"
)
CATCH_UP: Statements = [
    (f"INSERT INTO search (rowid, text, secret) {_WAITING}", [(UNINDEXED,)]),
    ("DELETE FROM tags WHERE tag = ?", [(UNINDEXED,)]),
]
# It must split words as the index in db/migrations does.
_SCRATCH_INDEX = (
    "CREATE VIRTUAL TABLE search USING fts5 (text, secret,"
    """ tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M* Co'")"""
)


def catch_up(connection: sqlite3.Connection) -> None:
    if connection.execute("SELECT 1 FROM tags WHERE tag = ? LIMIT 1", (UNINDEXED,)).fetchone():
        transact(connection, CATCH_UP)


def waiting_matches(
    connection: sqlite3.Connection, ids: tuple[int, int], *searches: str
) -> list[list[int]]:
    """For each search, the entries in a range of ids that match it but are not indexed yet."""
    waiting = connection.execute(f"{_WAITING} AND entry BETWEEN ? AND ?", (UNINDEXED, *ids))
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(_SCRATCH_INDEX)
        scratch.executemany("INSERT INTO search (rowid, text, secret) VALUES (?, ?, ?)", waiting)
        return [
            [key for (key,) in scratch.execute("SELECT rowid FROM search(?)", (terms,))]
            for terms in searches
        ]
