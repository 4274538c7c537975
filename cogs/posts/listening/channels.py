"""Finding a followed channel's threads, and what the bot may not do there."""

from collections.abc import AsyncIterator
from contextlib import suppress

import discord

from bot.ui.incoming.callers import Channel
from bot.ui.invite import invite_link

_Parent = discord.TextChannel | discord.ForumChannel


async def with_threads(place: object, archived_after: float) -> AsyncIterator[Channel]:
    """A channel, its open threads, and its public threads that were archived after a time."""
    if isinstance(place, Channel):
        yield place
    if not isinstance(place, _Parent):
        return
    open_threads = {thread.id: thread for thread in place.threads}
    for thread in open_threads.values():
        yield thread
    with suppress(discord.Forbidden, discord.NotFound):
        async for thread in place.archived_threads(limit=None):
            if thread.archive_timestamp.timestamp() < archived_after:
                return
            if thread.id not in open_threads:
                yield thread


async def closed_private_threads(place: object, after: float) -> AsyncIterator[Channel]:
    """Those that the bot is in, and that were archived after a time. They come in no such order."""
    if isinstance(place, discord.TextChannel):
        with suppress(discord.Forbidden, discord.NotFound):
            async for thread in place.archived_threads(private=True, joined=True, limit=None):
                if thread.archive_timestamp.timestamp() >= after:
                    yield thread


async def channel_of(message: discord.Message) -> Channel | None:
    """A thread that discord.py has not cached is asked for, and is cached from then on."""
    guild = message.guild
    if guild and not isinstance(message.channel, Channel):
        place = guild.get_channel_or_thread(message.channel.id)
        with suppress(discord.Forbidden, discord.NotFound):
            place = place or await guild.fetch_channel(message.channel.id)
        if isinstance(place, discord.Thread):
            guild._add_thread(place)
            message.channel = place
    return message.channel if isinstance(message.channel, Channel) else None


def missing_history(interaction: discord.Interaction[discord.Client]) -> str:
    """A warning in Markdown, for a server that was invited before the bot asked for this."""
    if interaction.app_permissions.read_message_history:
        return ""
    return (
        "⚠️ I lack **Read Message History** here. Without it I cannot find posts that were made"
        " while I was offline, take in earlier ones, or show a roll as a reply. Someone with Manage"
        f" Server can grant it, or [invite me again]({invite_link(interaction.application_id)})."
    )
