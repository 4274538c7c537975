"""The channels that stand for a campaign when it is looked at from outside."""

from collections.abc import Iterable

from bot.common.errors import Refusal
from bot.game.core import remembering
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import Bookkeeping, ChannelInfo, SideThread
from bot.game.core.documents.scenes import Cast, Whisper
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.posts import following
from bot.game.posts.documents import LostChannel, SideChannel
from db.journal import Query

_RECENT = 10  # entries


def known(server: Server, table: Table) -> list[ChannelInfo]:
    """With any channel of the campaign's in which nobody has yet played, as after an import."""
    caller = table.caller
    unused = [
        ChannelInfo(
            channel=channel,
            guild=caller.guild,
            parent=channel,
            private=False,
            was_open=caller.everyones_access(channel) >= Access.VIEW,
        )
        for channel, campaign in server.directory.bindings.items()
        if campaign == table.id and not table.find(ChannelInfo, channel)
    ]
    return [*table.all(ChannelInfo), *unused]


async def latest(table: Table, places: Iterable[ChannelInfo]) -> ChannelInfo | None:
    """Of those that still play the campaign, the one last used for more than bookkeeping."""
    playing = {place.channel: place for place in _playing(table, places)}
    for entry in await table.journal.find(Query(limit=_RECENT)) if len(playing) > 1 else ():
        if entry.channel in playing:
            return playing[entry.channel]
    return next(iter(playing.values()), None)


def _playing(table: Table, places: Iterable[ChannelInfo]) -> list[ChannelInfo]:
    here = (place for place in places if place.guild == table.caller.guild)
    playing = [place for place in here if table.is_played_in(place.channel)]
    aside = {made.thread for made in table.all(SideThread)}
    aside |= {p.channel for p in table.all(SideChannel) if not following.covers(table, p.channel)}
    return [place for place in playing if place.channel not in aside] or playing


def home(server: Server, table: Table, besides: int = 0) -> ChannelInfo:
    """Where the table meets: its main channel, which is told what concerns everyone."""
    arrival = table.one(Bookkeeping).arrival

    def rank(place: ChannelInfo) -> tuple[object, ...]:
        channel = place.channel
        is_apart = channel == besides or table.find(Cast, channel) or table.find(Whisper, channel)
        can_post = table.find(ChannelInfo, channel) or (arrival and arrival.channel == channel)
        has_been_deleted = table.find(LostChannel, channel)
        return (
            not has_been_deleted and table.caller.everyones_access(place.parent) is not Access.GONE,
            bool(can_post),  # a binding with no entries may be a category
            not is_apart,
            following.covers(table, channel),
            place.channel == place.parent,
            len(place.members),
            place.was_open,
        )

    if places := _playing(table, known(server, table)):
        return max(places, key=rank)
    if server.campaign_here not in (table.id, None):
        raise Refusal(
            f"{table.campaign.name} has no channel. A GM gives it one with /campaign bind."
        )
    return remembering.channel_of_caller(table)


def in_view(server: Server, table: Table) -> list[int]:
    """Those that the caller may see. A thread is listed only if it is bound by itself."""
    places, bindings = known(server, table), server.directory.bindings
    seen = Reader.of(table.caller, table.is_gm, places).channels
    return [
        place.channel
        for place in _playing(table, places)
        if place.channel in seen
        and (place.channel == place.parent or place.channel in bindings)
        and not table.find(Whisper, place.channel)
        and table.caller.access(place.parent) is not Access.GONE
    ]
