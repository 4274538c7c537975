"""The backup folder: dated directories of guild files, each with the file of people."""

import asyncio
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from db import people
from db.copies import copy_verified, move_durably
from db.errors import NewerFileError, translating_errors
from db.folder import beside, guild_path, guilds_in, people_path, remove_database, remove_logs
from db.migrate import MIGRATIONS

DAY = 86_400
REPLACED = "-replaced"
# Only directories named so are ever deleted, since the folder may hold other people's things.
_NAME = re.compile(rf"arbiter-(\d{{4}}-\d\d-\d\d(?:T\d{{6}})?)(?:{REPLACED})?")


@dataclass(frozen=True)
class Backups:
    data: Path
    folder: Path

    def daily(self, now: float) -> Path:
        """Today's directory, which the processes of all shards fill together."""
        return self.folder / f"arbiter-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"

    def unused(self, now: float, suffix: str = "") -> Path:
        times = (datetime.fromtimestamp(now + seconds, UTC) for seconds in count())
        paths = (self.folder / f"arbiter-{time:%Y-%m-%dT%H%M%S}{suffix}" for time in times)
        return next(path for path in paths if not path.exists())

    def all(self) -> dict[Path, float]:
        """Each directory and when it was begun, oldest first."""
        found = {}
        for path in sorted(self.folder.glob("arbiter-*")):
            if (name := _NAME.fullmatch(path.name)) and path.is_dir():
                with suppress(ValueError):  # no such date, so not ours
                    found[path] = datetime.fromisoformat(name[1]).replace(tzinfo=UTC).timestamp()
        return found

    def newest(self) -> dict[int, Path]:
        """Each guild's latest copy. What a restore replaced is not a backup, and is left out."""
        latest: dict[int, tuple[float, float, Path]] = {}
        for directory, begun in self.all().items():
            for guild in () if directory.name.endswith(REPLACED) else guilds_in(directory):
                path = directory / f"{guild}.db"
                with suppress(FileNotFoundError):  # another shard has just expired it
                    copy = (begun // DAY, path.stat().st_mtime, path)
                    latest[guild] = max(copy, latest.get(guild, copy))
        return {guild: path for guild, (_, _, path) in sorted(latest.items())}

    async def save(self, guild: int, directory: Path) -> None:
        await asyncio.to_thread(self._make, directory)
        await copy_verified(guild_path(self.data, guild), directory / f"{guild}.db")

    @property
    def has_people(self) -> bool:
        """Whether anyone has stored a setting. A first write that failed leaves an empty file."""
        path = people_path(self.data)
        return path.exists() and path.stat().st_size > 0

    def newest_people(self) -> Path | None:
        copies = []
        for directory, begun in self.all().items():
            with suppress(FileNotFoundError):
                if not directory.name.endswith(REPLACED):
                    path = people_path(directory)
                    copies.append((begun // DAY, path.stat().st_mtime, path))
        return max(copies)[-1] if copies else None

    async def save_people(self, directory: Path) -> None:
        await asyncio.to_thread(self._make, directory)
        await copy_verified(people_path(self.data), people_path(directory), games=False)

    async def restore(self, guild: int, source: Path, aside: Path) -> None:
        """Replace a file that nobody has open, keeping the old one in `aside`."""
        await self._restore(guild_path(self.data, guild), source, aside, games=True)

    async def restore_people(self, source: Path, aside: Path) -> None:
        await self._restore(people_path(self.data), source, aside, games=False)

    async def _restore(self, live: Path, source: Path, aside: Path, games: bool) -> None:
        newest_format = len(MIGRATIONS) if games else people.FORMAT
        staged, incoming = live.with_suffix(".staged.bak"), live.with_suffix(".incoming.bak")
        with translating_errors():
            try:
                await asyncio.to_thread(_stage, source, staged)
                if await copy_verified(staged, incoming, games=games) > newest_format:
                    raise NewerFileError("a newer Arbiter wrote it")
                await asyncio.to_thread(self._swap, incoming, live, aside)
            finally:
                remove_database(staged)
                remove_database(incoming)

    def expire(self, before: float) -> None:
        """Delete the copies older than that, but never the newest of a file that still exists."""
        with translating_errors():
            newest = self.newest().items()
            spared = {copy for guild, copy in newest if guild_path(self.data, guild).exists()}
            if self.has_people and (settings := self.newest_people()):
                spared.add(settings)
            expired = [directory for directory, begun in self.all().items() if begun <= before]
            for directory in expired:
                with suppress(OSError):  # so that one which cannot go does not keep the others
                    _clear(directory, spared)
            for copy in (self.data / "guilds").glob("*.bak*"):
                with suppress(FileNotFoundError):
                    if copy.stat().st_mtime <= before:
                        copy.unlink()
            for directory in expired:
                with suppress(FileNotFoundError):  # other shards delete it too
                    _clear(directory, spared)

    def forget(self, guild: int) -> None:
        for directory in self.all():
            for path in directory.glob(f"{guild}.*"):
                path.unlink(missing_ok=True)

    def _swap(self, incoming: Path, live: Path, aside: Path) -> None:
        # Copy the bytes of the old file and its log, since it may be too damaged to open.
        for part in (beside(live, "-wal"), live):
            if part.exists():
                self._make(aside)
                partial = shutil.copyfile(part, aside / f"{part.name}.bak")
                move_durably(partial, aside / part.name)
        remove_logs(live)
        move_durably(incoming, live)

    def _make(self, directory: Path) -> None:
        with translating_errors():
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)


def _clear(directory: Path, spared: set[Path]) -> None:
    held = set(directory.iterdir())
    if held.isdisjoint(spared):
        shutil.rmtree(directory)
        return
    for path in held - spared:
        path.unlink(missing_ok=True)


def _stage(source: Path, staged: Path) -> None:
    """SQLite must write beside a file to read its log, and the source may be read-only."""
    remove_database(staged)
    shutil.copyfile(source, staged)
    with suppress(FileNotFoundError):
        shutil.copyfile(beside(source, "-wal"), beside(staged, "-wal"))
