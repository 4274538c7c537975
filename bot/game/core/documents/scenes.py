"""Who is in which channel, and which channels are private or paused."""

from typing import Annotated

from pydantic import Field

from bot.common.model import Count, Name
from bot.game.core.documents.base import AnyCharacterId, Document, Id, MemberId, Moment, Serial

MAX_CASTS = 25
MAX_IN_A_CAST = 30


class Cast(Document):
    """The part of the party that plays in one channel or thread, and so in no other."""

    collection = "cast"
    keyed_by = "channel"
    limit = MAX_CASTS, "scenes with a cast"

    channel: Id
    characters: Annotated[tuple[AnyCharacterId, ...], Field(min_length=1, max_length=MAX_IN_A_CAST)]
    home: Id  # the channel that they left, which is told when they are back
    opened_by: Serial
    # These three are as in `PartyPosition`, which stands for them until either part travels.
    place: Name | None = None
    bound_for: Name | None = None
    haggled: Annotated[int, Field(ge=-100, le=100)] | None = None


class Whisper(Document):
    """A private thread that the bot made. A later whisper to the same players goes there."""

    collection = "whisper"
    keyed_by = "thread"

    thread: Id
    players: Annotated[tuple[MemberId, ...], Field(max_length=MAX_IN_A_CAST)] = ()
    # How many it was made for. /forget-me shortens `players`, but takes nobody out of the thread.
    size: Count = 0


class Pause(Document):
    """A channel's latest pause. It must never hold anything that could tell who asked for it."""

    collection = "pause"
    keyed_by = "channel"

    channel: Id
    since: Moment
    until: Moment | None = None  # once a GM has resumed

    def covers(self, moment: int) -> bool:
        return self.since <= moment and (self.until is None or moment < self.until)
