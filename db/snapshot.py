"""One campaign as it stood at one moment, for reading at leisure while play goes on."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from db.errors import storage_error
from db.journal import COLUMNS, Entry, id_range


class Snapshot:
    """It blocks, so use it in a thread. Take it under the guild's lock, and read it after."""

    def __init__(self, path: Path, campaign: int) -> None:
        self._campaign = campaign
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._connection.executescript("PRAGMA query_only = ON; BEGIN")
            # The first read is what fixes the moment.
            self.documents: list[tuple[str, str]] = self._connection.execute(
                "SELECT ref, body FROM documents WHERE campaign = ? ORDER BY length(ref), ref",
                (campaign,),
            ).fetchall()
        except BaseException:
            self.close()
            raise

    def entries(self) -> Iterator[Entry]:
        """Oldest first, without the old values that undo uses."""
        columns = COLUMNS.replace("changes", "NULL")
        try:
            for row in self._connection.execute(
                f"SELECT {columns} FROM journal WHERE id BETWEEN ? AND ? ORDER BY id",
                id_range(self._campaign),
            ):
                yield Entry.from_row(row)
        except sqlite3.Error as error:
            raise storage_error(error) from error

    def close(self) -> None:
        self._connection.close()
