"""Numbered SQL migrations, tracked in `user_version`."""

import re
import sqlite3
from collections.abc import Sequence
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from db.errors import NewerFileError


def _scripts_in(folder: Traversable) -> list[str]:
    """Only names like `001_first.sql` count, so an editor's backup file is never run."""
    names = sorted(file.name for file in folder.iterdir())
    numbered = [name for name in names if re.fullmatch(r"\d{3}_\w+\.sql", name)]
    return [(folder / name).read_text(encoding="utf-8") for name in numbered]


MIGRATIONS: Sequence[str] = _scripts_in(resources.files("db") / "migrations")


def copies_of(path: Path) -> list[Path]:
    """The copies that a migration, or an interrupted restore, has left beside a guild's file."""
    return sorted(path.parent.glob(f"{path.stem}.*.bak*"))


def migrate(connection: sqlite3.Connection, path: Path, scripts: Sequence[str]) -> None:
    """Bring a file up to date in one transaction, after copying it."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise NewerFileError(f"{path.name} has format {version}; this release reads {len(scripts)}")
    connection.executescript("PRAGMA journal_mode = WAL")  # a new file or a backup lacks it
    if version == len(scripts):
        return
    if version:
        copy = path.with_suffix(f".v{version}.bak")
        copy.unlink(missing_ok=True)
        connection.execute("VACUUM INTO ?", (str(copy),))
    pending = "\n".join(scripts[version:])
    try:
        # executescript commits any open transaction, so the script carries its own.
        connection.executescript(
            f"BEGIN IMMEDIATE; {pending}\nPRAGMA user_version = {len(scripts)}; COMMIT;"
        )
    except BaseException:
        connection.rollback()
        raise
