"""The channel that stands for a campaign when it is looked at from outside."""

from collections.abc import Iterable

from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo, SideThread
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import following
from bot.game.posts.documents import SideChannel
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
    here = (place for place in places if place.guild == table.caller.guild)
    playing = {place.channel: place for place in here if table.is_played_in(place.channel)}
    aside = {made.thread for made in table.all(SideThread)}
    aside |= {p.channel for p in table.all(SideChannel) if not following.covers(table, p.channel)}
    playing = {key: place for key, place in playing.items() if key not in aside} or playing
    for entry in await table.journal.find(Query(limit=_RECENT)) if len(playing) > 1 else ():
        if entry.channel in playing:
            return playing[entry.channel]
    return next(iter(playing.values()), None)
