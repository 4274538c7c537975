"""The bot touches a file while it hears from Discord, and `arbiter health` reads its age."""

import asyncio
import logging
import time
from collections.abc import Callable

from bot.config import Settings, StartupError
from bot.hosting.shards import HEALTH, running_shards, shards_of

log = logging.getLogger(__name__)

BEAT_SECONDS = 2
STALE_SECONDS = 30


async def beat(settings: Settings, is_connected: Callable[[], bool]) -> None:
    """Touch the health files from the event loop, so that a stuck loop counts as unhealthy."""
    files = [shard.file(settings.data_dir, HEALTH) for shard in shards_of(settings)]
    while True:
        try:
            for file in files:
                if is_connected():
                    file.touch()
                else:
                    file.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Could not record the bot's health: %s", error)
        await asyncio.sleep(BEAT_SECONDS)


def check(settings: Settings) -> str:
    folder = settings.data_dir
    running = running_shards(folder) if folder.exists() else []
    for shard in shards_of(settings):
        if shard not in running:
            raise StartupError(f"Unhealthy: no Arbiter is running {shard} in {folder}.")
        try:
            age = time.time() - shard.file(folder, HEALTH).stat().st_mtime
        except FileNotFoundError:
            raise StartupError("Unhealthy: Arbiter is not connected to Discord.") from None
        if age > STALE_SECONDS:
            raise StartupError(f"Unhealthy: Arbiter has given no sign of life for {age:.0f} s.")
    return "Healthy: connected to Discord."
