"""Which process runs which guilds. A process caches its guilds' files, so it must be the only one.

The locks are the operating system's, so they die with the process that holds them.
"""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from bot.config import Settings, StartupError
from bot.sharding import shard_of

DOOR_SECONDS = 5
LOCK, HEALTH = ".lock", ".connected"


class Shard(NamedTuple):
    id: int
    of: int

    def runs(self, guild: int) -> bool:
        return shard_of(guild, self.of) == self.id

    def file(self, folder: Path, suffix: str) -> Path:
        return folder / "run" / f"shard-{self.id}-of-{self.of}{suffix}"

    def __str__(self) -> str:
        return f"shard {self.id} of {self.of}"


def shards_of(settings: Settings) -> list[Shard]:
    """With no count set, one process runs every guild, however many shards Discord asks for."""
    count = settings.shard_count or 1
    return [Shard(number, count) for number in settings.shard_ids or range(count)]


def unwritable(folder: Path, cause: object) -> StartupError:
    return StartupError(
        f"Cannot write to the data folder {folder} ({cause})."
        " Fix its permissions or free some space, or set ARBITER_DATA_DIR to another."
    )


@contextmanager
def door_shut(folder: Path) -> Iterator[list[Shard]]:
    """Yields the shards that are running, and keeps others from starting meanwhile."""
    with ExitStack() as held:
        try:
            _prepare(folder)
            held.enter_context(_lock(folder / "run" / "door.lock", DOOR_SECONDS))
            running = [shard for shard in _ever_run(folder) if _is_held(folder, shard)]
        except Timeout:
            raise StartupError(f"A restore is at work in {folder}. Wait for it to end.") from None
        except OSError as error:
            raise unwritable(folder, error) from None
        yield running


def running_shards(folder: Path) -> list[Shard]:
    with door_shut(folder) as running:
        return running


@contextmanager
def claiming(folder: Path, shards: list[Shard]) -> Iterator[None]:
    with ExitStack() as held:
        with door_shut(folder) as running:
            for other in running:
                _refuse_overlap(folder, shards, other)
            try:
                for shard in shards:
                    held.enter_context(_lock(shard.file(folder, LOCK)))
                    shard.file(folder, HEALTH).unlink(missing_ok=True)  # left by an earlier run
            except OSError as error:
                raise unwritable(folder, error) from None
        yield


def _refuse_overlap(folder: Path, shards: list[Shard], other: Shard) -> None:
    if other in shards:
        raise StartupError(
            f"Another Arbiter is already running {other} in {folder}."
            " Stop it, or give each its own ARBITER_SHARD_IDS."
        )
    if other.of != shards[0].of:
        raise StartupError(
            f"Another Arbiter is running {other} in {folder}, and this one's shard count is"
            f" {shards[0].of}. Stop them all before you change ARBITER_SHARD_COUNT."
        )


def _lock(path: Path, wait: float = 0) -> BaseFileLock:
    return FileLock(path, timeout=wait, fallback_to_soft=False)  # a soft lock outlives a crash


def _prepare(folder: Path) -> None:
    for directory in (folder, folder / "run", folder / "guilds"):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(directory, os.R_OK | os.W_OK | os.X_OK):
            raise PermissionError(f"no permission for {directory}")


def _ever_run(folder: Path) -> list[Shard]:
    names = (re.fullmatch(r"shard-(\d+)-of-(\d+)\.lock", p.name) for p in folder.glob("run/*"))
    return sorted(Shard(int(name[1]), int(name[2])) for name in names if name)


def _is_held(folder: Path, shard: Shard) -> bool:
    try:
        with _lock(shard.file(folder, LOCK)):
            return False
    except Timeout:
        return True
