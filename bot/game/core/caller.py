"""Who is asking and from where, in plain values."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

NOBODY = 0  # the actor of what timers and real time do
EVERYWHERE = 0  # the channel of an entry that belongs to no channel


class Access(IntEnum):
    HIDDEN = -1  # the bot may not view the channel, so Discord does not say who else may
    GONE = 0  # the channel was deleted, or is on another server
    NONE = 1
    VIEW = 2
    PRIVATE_THREADS = 3


def _full_view(channel: int) -> Access:
    return Access.VIEW


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    guild: int
    user: int = NOBODY
    name: str = "Arbiter"
    channels: tuple[int, ...] = (EVERYWHERE,)  # nearest first: thread, channel, category
    channel_name: str = ""
    in_thread: bool = False
    private_thread: bool = False
    interaction: int | None = None
    roles: frozenset[int] = frozenset()
    manage_server: bool = False
    manage_channels: bool = False
    bot_can_post: bool = True
    may_post: bool = True  # the member themselves
    presumed: bool = False  # known only by the name on a proxy bot's repost
    posting: bool = False  # by an ordinary message, which may come without its author's roles
    anonymous: bool = False  # not even that they were here may be stored
    access: Callable[[int], Access] = _full_view
    everyones_access: Callable[[int], Access] = _full_view

    @property
    def channel(self) -> int:
        return self.channels[0]

    @property
    def parent(self) -> int:
        """The channel whose permissions apply here."""
        return self.channels[self.in_thread]
