"""How and when one person wants to be reminded, in all their games on every server."""

import logging
from datetime import datetime
from math import gcd
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.common.durations import MINUTE
from bot.common.hours import MINUTES_A_DAY
from bot.common.model import Frozen
from bot.game.core.documents.base import Id
from db.errors import StorageError
from db.store import Store

log = logging.getLogger(__name__)

MinuteOfDay = Annotated[int, Field(ge=0, lt=MINUTES_A_DAY)]
_CLOCKS_CHANGE_ON = 15  # minutes past the hour, or a multiple of that, in every zone


class QuietHours(Frozen):
    start: MinuteOfDay
    end: MinuteOfDay
    timezone: str

    def cover(self, moment: int) -> bool:
        local = datetime.fromtimestamp(moment, ZoneInfo(self.timezone))
        since_start = (local.hour * 60 + local.minute - self.start) % MINUTES_A_DAY
        return since_start < (self.end - self.start) % MINUTES_A_DAY


class Preferences(Frozen):
    dm_channel: Id | None = None  # with none, reminders go to the game's channel
    quiet: QuietHours | None = None

    def quiet_until(self, moment: int) -> int:
        """When the quiet hours that cover this moment end, or else the moment itself."""
        # It watches the clock, since summer time can skip the hour of their end, or repeat it.
        while self.quiet and self.quiet.cover(moment):
            step = gcd(self.quiet.end, _CLOCKS_CHANGE_ON) * MINUTE
            moment += step - moment % step
        return moment


def _parsed(body: str | None) -> Preferences:
    return Preferences.model_validate_json(body or "{}")


async def stored(store: Store, user: int) -> Preferences:
    return _parsed(await store.people.settings(user))


async def of(store: Store, user: int) -> Preferences:
    """For a reminder, which goes to the channel at once if the settings cannot be read."""
    try:
        return await stored(store, user)
    except StorageError as error:
        log.warning("Could not read people's settings; run arbiter doctor: %r", error)
        return Preferences()


async def change(store: Store, user: int, **changes: object) -> None:
    """Nothing is kept of someone whose settings are the usual ones."""

    def changed(body: str | None) -> str | None:
        after = _parsed(body).replace(**changes)
        return None if after == Preferences() else after.model_dump_json()

    await store.people.change_settings(user, changed)
