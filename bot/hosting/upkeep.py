"""The running bot's hourly chores: today's backup, and the expiry of old copies."""

import asyncio
import logging
import time

from bot.config import Settings
from bot.hosting.shards import shards_of
from db.backups import DAY, Backups
from db.errors import StorageError
from db.folder import guilds_in, people_path, stored_guilds

log = logging.getLogger(__name__)

EVERY_SECONDS = 3600


async def keep_up(settings: Settings) -> None:
    while True:
        await do_chores(settings, time.time())
        await asyncio.sleep(EVERY_SECONDS)


async def do_chores(settings: Settings, now: float) -> None:
    backups = Backups(settings.data_dir, settings.backup_folder)
    try:
        if settings.daily_backups:
            await _back_up_the_rest(settings, backups, now)
    except Exception:  # whatever it was, old copies must still expire
        log.exception("The daily backup failed; trying again in an hour")
    try:
        await asyncio.to_thread(backups.expire, now - settings.backup_days * DAY)
    except StorageError as error:
        log.error("Could not delete expired backups, which may hold deleted data: %s", error)


async def _back_up_the_rest(settings: Settings, backups: Backups, now: float) -> None:
    """Copy only the guilds that today's backup lacks, so that an interrupted backup resumes."""
    today, shards = backups.daily(now), shards_of(settings)
    lacking = set(stored_guilds(backups.data)) - set(guilds_in(today))
    ours = [guild for guild in sorted(lacking) if any(shard.runs(guild) for shard in shards)]
    saved = 0
    for guild in ours:
        try:
            await backups.save(guild, today)
            saved += 1
        except StorageError as error:
            log.error("Could not back up guild %s; trying again in an hour: %r", guild, error)
    if saved:
        log.info("Backed up %d of %d guilds to %s", saved, len(ours), today)
    if backups.has_people and not people_path(today).exists():  # by whichever process is first
        await backups.save_people(today)
