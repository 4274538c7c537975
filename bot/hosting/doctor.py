"""`arbiter doctor`: looks at everything that the bot needs. It is safe beside a running bot."""

import math
import os
import shutil
import time
from collections.abc import AsyncIterator
from pathlib import Path

from bot.common.display import counted
from bot.config import Settings, StartupError
from bot.hosting.message_content import describe_message_content, has_message_content
from bot.hosting.recovery import for_each
from bot.hosting.service import fetch_application
from bot.hosting.shards import running_shards
from db import library, people
from db.backups import DAY, Backups
from db.copies import verify
from db.errors import DamagedFileError, NewerFileError, StorageError
from db.folder import guild_path, people_path, stored_guilds
from db.migrate import MIGRATIONS

LOW_DISK_MB = 100
Findings = AsyncIterator[tuple[bool, str]]  # whether it is well, and what was found


async def examine(settings: Settings) -> None:
    print("ok       Settings are valid.")
    problems = 0
    for check in (_sqlite, _folder, _files, _people, _backups, _token):
        try:
            findings = [finding async for finding in check(settings)]
        except (StartupError, OSError) as error:
            findings = [(False, str(error))]
        for well, text in findings:
            print(f"{'ok' if well else 'PROBLEM':9}{text}")
            problems += not well
    if problems:
        raise StartupError(f"Found {counted(problems, 'problem')}.")


async def _sqlite(settings: Settings) -> Findings:
    name = f"SQLite {library.VERSION}"
    if reason := library.shortcoming():
        yield False, f"{name} will not do: {reason}. Use a Python that has a newer or fuller one."
    else:
        yield True, f"{name} has everything that Arbiter uses."


async def _folder(settings: Settings) -> Findings:
    folder = settings.data_dir.absolute()
    running = ", ".join(map(str, running_shards(folder))) or "nothing"
    yield True, f"The data folder {folder} is writable. Running there: {running}."
    free = shutil.disk_usage(folder).free // 2**20
    roomy = free >= LOW_DISK_MB
    yield roomy, f"Its disk has {free:,} MB free." + ("" if roomy else " Free some space.")


async def _files(settings: Settings) -> Findings:
    async def check(guild: int) -> None:
        await _check(guild_path(settings.data_dir, guild), len(MIGRATIONS), games=True)

    guilds = stored_guilds(settings.data_dir)
    if not guilds:
        yield True, "No server has played there yet. If one should have, check ARBITER_DATA_DIR."
        return
    failures = await for_each(guilds, "Checking", check)
    yield True, f"{counted(len(guilds) - len(failures), 'server file')} passed the integrity check."
    for guild, error in failures.items():
        yield False, _unusable(guild_path(settings.data_dir, guild), error, guild)


async def _people(settings: Settings) -> Findings:
    path = people_path(settings.data_dir)
    if not path.exists():
        return
    try:
        await _check(path, people.FORMAT, games=False)
    except StorageError as error:
        yield False, _unusable(path, error, "--people")
    else:
        yield True, "People's settings passed the integrity check."


async def _check(path: Path, newest_format: int, games: bool) -> None:
    if not os.access(path, os.R_OK | os.W_OK):
        raise StorageError("no permission")
    if await verify(path, games=games) > newest_format:
        raise NewerFileError("a newer Arbiter wrote it")


def _unusable(path: Path, error: StorageError, to_restore: int | str) -> str:
    remedies = {DamagedFileError: f"Run arbiter restore {to_restore}", NewerFileError: "Upgrade"}
    remedy = remedies.get(type(error), "Check its owner, its permissions and the disk")
    return f"{path.name} cannot be used: {error}. {remedy}."


async def _backups(settings: Settings) -> Findings:
    folder = settings.backup_folder.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise StartupError(f"Cannot write to {folder}. Fix that, or set ARBITER_BACKUP_DIR.")
    backups = Backups(settings.data_dir, folder)
    guilds, copies = stored_guilds(settings.data_dir), backups.newest()
    ages = {g: _age(copies[g]) for g in guilds if g in copies}
    kept = f"kept {settings.backup_days} days, or until a server has a newer one"
    if overdue := [guild for guild, age in ages.items() if age > settings.backup_days * DAY]:
        servers = counted(len(overdue), "server")
        yield (
            True,
            f"The last backup of {servers} is past its age, and stays until there is another.",
        )
    if not settings.daily_backups:
        yield True, "Daily backups are switched off."
    elif lacking := [guild for guild in guilds if ages.get(guild, math.inf) > 2 * DAY]:
        servers = counted(len(lacking), "server")
        yield False, f"No backup in the last two days for {servers}. Run arbiter backup."
    elif backups.has_people and _age(backups.newest_people()) > 2 * DAY:
        yield False, "No backup in the last two days for people's settings. Run arbiter backup."
    else:
        yield True, f"Backups in {folder} are current, and {kept}."


def _age(copy: Path | None) -> float:
    return time.time() - copy.stat().st_mtime if copy else math.inf


async def _token(settings: Settings) -> Findings:
    application = await fetch_application(settings)
    yield True, f"Discord accepts the token, which belongs to {application.name}."
    yield True, describe_message_content(has_message_content(application))
    if application.interactions_endpoint_url:
        yield False, "No command will arrive: empty Interactions Endpoint URL in Discord's portal."
