"""Where things are in the data folder."""

import shutil
from pathlib import Path


def guild_path(folder: Path, guild: int) -> Path:
    return folder / "guilds" / f"{guild}.db"


def people_path(folder: Path) -> Path:
    """In the data folder, or in a backup."""
    return folder / "people.db"


def guilds_in(directory: Path) -> list[int]:
    """The guilds that have a file there."""
    return sorted(int(path.stem) for path in directory.glob("*.db") if path.stem.isdecimal())


def stored_guilds(folder: Path) -> list[int]:
    return guilds_in(folder / "guilds")


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def remove_logs(path: Path) -> None:
    """Delete what SQLite and Litestream keep beside a database, which would corrupt a new one."""
    for suffix in ("-wal", "-shm", "-journal"):
        beside(path, suffix).unlink(missing_ok=True)
    shutil.rmtree(path.with_name(f".{path.name}-litestream"), ignore_errors=True)


def remove_database(path: Path) -> None:
    remove_logs(path)
    path.unlink(missing_ok=True)
