"""The threads that scenes and whispers are played in. Discord makes each between two commits."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns
from bot.game.core import remembering
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.scenes import Whisper
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import following
from bot.game.posts.documents import Following, LeftOut

MAX_NAME = 100


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """A thread in the caller's channel, or beside the caller's thread."""

    name: str
    private: bool
    players: tuple[int, ...]
    gms: tuple[int, ...]
    earlier: int | None = None  # a private one for the same people, if it still exists
    most_in_earlier: int = 0  # people. With more, somebody has been added to it by hand

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.gms, *self.players)))


def public(table: Table, name: str, players: Collection[int]) -> Wanted:
    _require_room(table)
    gms = (table.caller.user,)
    return Wanted(name=name[:MAX_NAME], private=False, players=tuple(players), gms=gms)


def private(table: Table, name: str, players: Collection[int], gms: Collection[int]) -> Wanted:
    players = tuple(sorted(set(players) - set(gms)))
    earlier = (_if_only_for(table, each, players) for each in reversed(table.all(Whisper)))
    if (place := next(filter(None, earlier), None)) is None:
        _require_room(table)
    return Wanted(
        name=name[:MAX_NAME],
        private=True,
        players=players,
        gms=tuple(gms),
        earlier=place.channel if place else None,
        most_in_earlier=len({*place.members, *players}) if place else 0,
    )


def _if_only_for(table: Table, whisper: Whisper, players: tuple[int, ...]) -> ChannelInfo | None:
    place = table.find(ChannelInfo, whisper.thread)
    if place is None or (whisper.players, whisper.size) != (players, len(players)):
        return None
    is_theirs = all(each in players or table.has_gm_rights(each) for each in place.members)
    is_near = place.parent == table.caller.parent or table.is_played_in(place.channel)
    return place if players and is_theirs and is_near else None


def _require_room(table: Table) -> None:
    table.require_unarchived()
    if _needs_following(table) and len(table.all(Following)) >= following.MAX_FOLLOWED:
        raise Refusal(f"A campaign can follow {following.MAX_FOLLOWED} channels and lone threads.")


def _needs_following(table: Table) -> bool:
    return bool(following.here(table)) and not table.find(Following, table.caller.parent)


def follow_here(table: Table) -> None:
    """For a scene in a thread of the GM's own, unless they have left that out of the story."""
    caller = table.caller
    has_room = len(table.all(Following)) < following.MAX_FOLLOWED
    if has_room and not (following.here(table) or table.find(LeftOut, caller.channel)):
        table.save(Following(channel=caller.channel, since=caller.interaction or 0))


def adopt(server: Server, table: Table, wanted: Wanted, thread: int) -> ChannelInfo:
    """The thread plays the campaign, and is followed if the caller's channel is."""
    caller, known = table.caller, table.find(ChannelInfo, thread)
    if known:
        place = known.replace(members=tuple(dict.fromkeys((*known.members, *wanted.people))))
    else:
        is_open = caller.everyones_access(caller.parent) >= Access.VIEW
        place = remembering.channel_of_caller(table).replace(
            channel=thread,
            private=wanted.private,
            was_open=is_open and not wanted.private,
            members=wanted.people,
            name=wanted.name,
        )
        if not table.is_played_in_parent():
            campaigns.bind_channel(server, thread, table.id)
        if _needs_following(table):
            table.save_without_undo(Following(channel=thread, since=thread))
    table.save_without_undo(place)
    if wanted.private:
        players = wanted.players
        table.save_without_undo(Whisper(thread=thread, players=players, size=len(players)))
    return place
