"""The one rule for who may read what. Every view of the journal goes through a Reader."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from bot.game.core.caller import EVERYWHERE, Access, Caller
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.entry_kinds import EntryKind
from db.journal import Entry, Sight


@dataclass(frozen=True)
class Reader:
    user: int | None  # None is everyone in the caller's channel
    is_gm: bool
    channels: frozenset[int]

    @classmethod
    def of(cls, caller: Caller, is_gm: bool, places: Iterable[ChannelInfo]) -> "Reader":
        access = cache(caller.access)
        seen = (p.channel for p in places if _may_see(p, access(p.parent), caller.user, is_gm))
        return cls(caller.user, is_gm, frozenset({EVERYWHERE, caller.channel, *seen}))

    @classmethod
    def everyone_with(cls, caller: Caller, places: Iterable[ChannelInfo]) -> "Reader":
        access = cache(caller.everyones_access)
        seen = (
            place.channel
            for place in places
            if _may_see(
                place, Access.VIEW if place.parent == caller.parent else access(place.parent)
            )
        )
        return cls(None, False, frozenset({EVERYWHERE, caller.channel, *seen}))

    @property
    def sight(self) -> Sight:
        return Sight(self.channels, self.user, self.is_gm)

    def privy_to(self, entry: Entry) -> bool:
        return self.is_privy(entry.confidant)

    def is_privy(self, confidant: int | None) -> bool:
        return self.is_gm or (self.user is not None and confidant == self.user)

    def reading(self, entry: Entry) -> str:
        """The entry's text for this reader. Empty if they may not know of it."""
        # With /waiting, a player can roll for a request in a channel that is closed to them.
        own_check = entry.kind == EntryKind.CHECK and entry.actor == self.user
        if entry.channel not in self.channels and not own_check:
            return ""
        return entry.secret if entry.secret and self.privy_to(entry) else entry.text

    def knows_all_of(self, entry: Entry) -> bool:
        return entry.channel in self.channels and (not entry.secret or self.privy_to(entry))


def _may_see(
    place: ChannelInfo, access: Access, user: int | None = None, is_gm: bool = False
) -> bool:
    if access is Access.HIDDEN:
        return user in place.members
    if access is Access.GONE:
        return is_gm or place.was_open or user in place.members
    if place.private and access is Access.VIEW:
        return user in place.members
    return access >= Access.VIEW
