"""What is really in a guild's file, read past the bot and its caches."""

import json
import sqlite3
from contextlib import closing


def rows(path, sql, *parameters):
    if not path.exists():
        return []
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(sql, parameters)]


def documents(path, campaign=1):
    found = rows(path, "SELECT ref, body FROM documents WHERE campaign = ?", campaign)
    return {row["ref"]: json.loads(row["body"]) for row in found}


def journal(path, campaign=1):
    sql = "SELECT id & 0xFFFFFFFF AS number, * FROM journal WHERE id >> 32 = ? ORDER BY id"
    return rows(path, sql, campaign)


def sheet(path, name, campaign=1):
    (found,) = (
        document["sheet"]
        for ref, document in documents(path, campaign).items()
        if ref.startswith("character/") and document["name"] == name
    )
    return found


def everything(path):
    return rows(path, "SELECT * FROM documents"), rows(path, "SELECT * FROM journal")


def raw_bytes(path):
    """The file with its write-ahead log, free pages and all."""
    return b"".join(part.read_bytes() for part in sorted(path.parent.glob(f"{path.name}*")))
