"""Which message shows which entries."""

from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.table import Table
from db.journal import Entry, Query

_MOST_IN_A_MESSAGE = 40


def channel_of(entry: Entry) -> int:
    """Where its message is."""
    channel: int = entry.facts.get("shown_in", entry.channel)
    return channel


def post_of(table: Table, entry: Entry) -> str | None:
    place = table.find(ChannelInfo, entry.channel)
    guild = place.guild if place else table.caller.guild
    channel = channel_of(entry)
    return f"{guild}/{channel}/{entry.message}" if entry.message and channel else None


async def shown_with(table: Table, entry: Entry) -> list[Entry]:
    """Every entry that this one's message shows, oldest first. They were made together."""
    after, before = max(entry.number - _MOST_IN_A_MESSAGE, 0), entry.number + _MOST_IN_A_MESSAGE
    query = Query(limit=before - after, after=after, before=before, oldest_first=True)
    return [each for each in await table.journal.find(query) if each.message == entry.message]
