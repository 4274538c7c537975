"""Finding the channel that the host named, without a gateway session."""

import re

import discord

from bot.config import StartupError
from bot.ui.incoming.callers import Channel
from bot.ui.invite import invite_link

Place = Channel | discord.ForumChannel

_LINK = r"<?https?://(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d+|@me)/(\d{1,19})(?:/\d*)?>?"
_NAMED = re.compile(rf"(\d{{1,19}})|<#(\d{{1,19}})>|{_LINK}", re.ASCII)
_HOW = "In Discord, right-click or long-press the channel, choose Copy Link, and give me that."


def channel_id(typed: str) -> int:
    found = _NAMED.fullmatch(typed.strip())
    if not found or (number := int(found[found.lastindex or 0])) >= 1 << 63:
        raise StartupError(f"{typed!r:.100} is not a channel's id, link or mention. {_HOW}")
    return number


async def find(client: discord.Client, number: int) -> Place:
    """It also caches what a gateway would have sent, since the sending code looks there."""
    assert client.user
    guild = await client.fetch_guild((await _usable(client, number)).guild.id, with_counts=False)
    guild._add_member(await guild.fetch_member(client.user.id))
    client._connection._add_guild(guild)
    place = await _usable(client, number)  # again, so that it belongs to the cached server
    if isinstance(place, discord.Thread):
        parent = await guild.fetch_channel(place.parent_id)
        assert not isinstance(parent, discord.Thread)
        guild._add_channel(parent)
        guild._add_thread(place)
    else:
        guild._add_channel(place)
    return place


async def _usable(client: discord.Client, number: int) -> Place:
    try:
        place = await client.fetch_channel(number)
    except discord.NotFound:
        raise StartupError(
            f"Discord has no channel {number}. Is that a server's or a message's id? {_HOW}"
        ) from None
    except discord.Forbidden:
        raise StartupError(
            f"Arbiter cannot see channel {number}. It must be in a server, and Arbiter needs View"
            " Channel there, and to be added if it is a private thread. To add Arbiter to the"
            f" server: {invite_link(client.application_id or 0)}"
        ) from None
    except discord.InvalidData:
        raise StartupError(f"Arbiter cannot play in that kind of channel. {_HOW}") from None
    if isinstance(place, discord.CategoryChannel):
        raise StartupError(f"{place.name} is a category. Name one of the channels in it.")
    if not isinstance(place, Place):
        raise StartupError("That is a direct-message channel. Name a channel in a server.")
    if isinstance(place, discord.Thread) and (place.archived or place.locked):
        raise StartupError(f"The thread {place.name} is closed or locked. Name an open one.")
    return place
