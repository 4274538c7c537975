"""`arbiter backup` and `arbiter restore`."""

import sys
import time
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path

from rich.console import Console
from rich.progress import track

from bot.common.display import counted
from bot.config import Settings, StartupError
from bot.hosting.shards import door_shut, unwritable
from db.backups import DAY, REPLACED, Backups
from db.errors import StorageError
from db.folder import guilds_in, people_path, stored_guilds
from db.store import Store

_PEOPLE = "people's settings"


async def for_each(
    guilds: Collection[int], label: str, step: Callable[[int], Awaitable[None]]
) -> dict[int, StorageError]:
    """Do a step behind a progress bar, and return the failures. One never stops the rest."""
    console, failures = Console(stderr=True), {}
    for guild in track(guilds, label, console=console, disable=not console.is_terminal):
        try:
            await step(guild)
        except StorageError as error:
            failures[guild] = error
    return failures


async def back_up(settings: Settings) -> None:
    backups, now = Backups(settings.data_dir, settings.backup_folder), time.time()
    guilds, directory = stored_guilds(backups.data), backups.unused(now)
    if not guilds:
        raise StartupError(f"{backups.data} holds no games to back up. Check ARBITER_DATA_DIR.")
    failures = await for_each(guilds, "Backing up", lambda guild: backups.save(guild, directory))
    if saved := len(guilds) - len(failures):
        print(f"Backed up and verified {counted(saved, 'server')} in {directory}")
    for guild, error in failures.items():
        print(f"Could not back up {guild}: {error}", file=sys.stderr)
    lacking = [counted(len(failures), "server")] if failures else []
    lacking += [] if await _back_up_people(backups, directory) else [_PEOPLE]
    try:
        backups.expire(now - settings.backup_days * DAY)
    except StorageError as error:
        raise StartupError(f"Could not delete expired backups ({error}). Delete them.") from None
    if lacking:
        raise StartupError(f"The backup lacks {' and '.join(lacking)}. Run arbiter doctor.")


async def _back_up_people(backups: Backups, directory: Path) -> bool:
    try:
        if backups.has_people:
            await backups.save_people(directory)
            print(f"Backed up and verified {_PEOPLE}")
    except StorageError as error:
        print(f"Could not back up {_PEOPLE}: {error}", file=sys.stderr)
        return False
    return True


def list_backups(settings: Settings) -> None:
    directories = Backups(settings.data_dir, settings.backup_folder).all()
    for directory in directories:
        print(f"{directory.name:36}{counted(len(guilds_in(directory)), 'server')}")
    if not directories:
        print(f"There are no backups in {settings.backup_folder}")


async def restore(settings: Settings, guild: int | None, source: Path | None) -> None:
    """One guild, or with None all that have a copy."""
    store = Store(settings.data_dir, backup_folder=settings.backup_folder)
    copies = _copies(store.backups, guild, source)
    with door_shut(store.folder) as running:
        if busy := next((shard for shard in running if any(map(shard.runs, copies))), None):
            raise StartupError(f"Arbiter is running {busy}. Stop it, restore, and start it again.")
        aside = store.backups.unused(time.time(), REPLACED)
        try:
            await store.start()
        except StorageError as error:
            raise unwritable(store.folder, error) from None
        try:
            failures = await for_each(
                copies, "Restoring", lambda each: store.restore(each, copies[each], aside)
            )
        finally:
            await store.close()
        people = _copy_of_people(store.backups, source) if guild is None else None
        try:
            if people and running:
                print(f"Left {_PEOPLE} as they are, since other shards are using them.")
            elif people:
                await _put_people_back(store.backups, people, aside)
        finally:
            _report(copies, failures, aside, str(guild or "--all"))


async def restore_people(settings: Settings, source: Path | None) -> None:
    backups = Backups(settings.data_dir, settings.backup_folder)
    if not (copy := _copy_of_people(backups, source)):
        place = _folder_named(backups, source) if source else backups.folder
        raise StartupError(f"{place} has no copy of {_PEOPLE}. See arbiter backup --list.")
    with door_shut(backups.data) as running:
        if running:  # every shard uses the file
            raise StartupError(
                f"Arbiter is running {running[0]}. Stop it, restore, and start it again."
            )
        aside = backups.unused(time.time(), REPLACED)
        await _put_people_back(backups, copy, aside)
    if aside.exists():
        print(_way_back("--people", aside))


def _copy_of_people(backups: Backups, source: Path | None) -> Path | None:
    copy = people_path(_folder_named(backups, source)) if source else backups.newest_people()
    return copy if copy and copy.exists() else None


async def _put_people_back(backups: Backups, copy: Path, aside: Path) -> None:
    try:
        await backups.restore_people(copy, aside)
    except StorageError as error:
        raise StartupError(
            f"Could not restore {copy}: {error}. Name another backup with --people --from."
        ) from None
    print(f"Restored {_PEOPLE} from {copy.parent}")


def _folder_named(backups: Backups, source: Path) -> Path:
    place = source if source.exists() else backups.folder / source
    if not place.is_dir():
        raise StartupError(
            f"{source} is not a backup or a folder. arbiter backup --list names the backups."
        )
    return place


def _way_back(target: str, aside: Path) -> str:
    return f"What was replaced is kept. To go back: arbiter restore {target} --from {aside.name}"


def _copies(backups: Backups, guild: int | None, source: Path | None) -> dict[int, Path]:
    if source is None:
        place, copies = backups.folder, backups.newest()
    else:
        place = _folder_named(backups, source)
        copies = {each: place / f"{each}.db" for each in guilds_in(place)}
    if guild is not None:
        copies = {guild: copies[guild]} if guild in copies else {}
    if not copies:
        wanted = "any server" if guild is None else f"server {guild}"
        raise StartupError(f"{place} has no copy of {wanted}. See arbiter backup --list.")
    return copies


def _report(
    copies: dict[int, Path], failures: dict[int, StorageError], aside: Path, target: str
) -> None:
    sources = [path.parent for guild, path in copies.items() if guild not in failures]
    for directory in sorted(set(sources)):
        print(f"Restored {counted(sources.count(directory), 'server')} from {directory}")
    if sources and aside.exists():
        print(_way_back(target, aside))
    for guild, error in failures.items():
        print(f"Could not restore {copies[guild]}: {error}", file=sys.stderr)
    if failures:
        raise StartupError(
            f"Left {counted(len(failures), 'server')} as before. Name another backup with --from."
        )
