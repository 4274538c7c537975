"""Finding what was posted, edited and deleted in a server while the bot was not listening."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from typing import Any

import discord

from bot.common.durations import DAY, HOUR
from bot.game.core.caller import Caller
from bot.game.posts import missed
from bot.ui.incoming.callers import Channel, bots_permissions, the_bot_in
from cogs.posts.listening import rechecking
from cogs.posts.listening.channels import closed_private_threads, with_threads
from cogs.posts.listening.hearing import Hearing
from cogs.posts.listening.missed_messages import MissedMessages

# An edit that mends a roll is looked for in this many earlier messages, where one is this recent.
REACH_MESSAGES = 100
REACH_SECONDS = 14 * DAY
_SOONEST_ARCHIVED = HOUR  # after a thread's last message
_IN_MEMORY = 1000  # messages
_LOOKAHEAD = 100  # of them, among which the reposts of the others and the bot's replies would be


async def catch_up(hearing: Hearing, guild: discord.Guild, followed: Collection[int]) -> None:
    """It opens no file for a server whose channels have long been quiet."""
    since = await hearing.ears.services.referee.store.agenda.heard_until(guild.id)
    since = since or await hearing.serve(Caller(guild=guild.id), missed.latest_heard)
    seen = set()
    for each in followed:
        async for channel in _channels(guild, each, since, hearing.now):
            if channel.id not in seen and bots_permissions(channel).read_message_history:
                seen.add(channel.id)
                with suppress(discord.Forbidden, discord.NotFound):
                    await _catch_up_in(hearing, channel, since)


async def _channels(
    guild: discord.Guild, followed: int, since: int, now: int
) -> AsyncIterator[Channel]:
    """A followed channel and its threads, less those that have long been quiet."""
    place: Any = guild.get_channel_or_thread(followed)
    if place is None:  # an archived thread is in no cache
        with suppress(discord.Forbidden, discord.NotFound):
            place = await guild.fetch_channel(followed)
    if place is None:
        return
    is_quiet = all(is_long_quiet(each, since) for each in (place, *getattr(place, "threads", ())))
    if not is_quiet or now - since > _SOONEST_ARCHIVED:
        async for channel in with_threads(place, archived_after=since):
            if not is_long_quiet(channel, since):
                yield channel
        async for channel in closed_private_threads(place, after=since):
            yield channel


def is_long_quiet(channel: object, since: int) -> bool:
    last = getattr(channel, "last_message_id", None)
    return bool(last and discord.utils.snowflake_time(last).timestamp() < since - REACH_SECONDS)


async def _catch_up_in(hearing: Hearing, channel: Channel, since: int) -> None:
    caller = the_bot_in(channel)
    if (campaign := await hearing.serve(caller, missed.campaign_following)) is None:
        return
    # Asked first: a post that is newer than this may be missing only because it was just sent.
    newest = await hearing.serve(caller, missed.newest_post)
    start = discord.Object(max(since * 1000 - discord.utils.DISCORD_EPOCH, 1) << 22)
    earlier = [each async for each in channel.history(limit=REACH_MESSAGES, before=start)][::-1]
    first = earlier[0].id if len(earlier) == REACH_MESSAGES else 0
    found = MissedMessages(hearing, channel, since, bool(campaign.gm_roles))
    async for messages, ahead in _stretches(channel, earlier, start.id - 1):
        await found.take_in(messages, ahead)
        last = ahead[0].id - 1 if ahead else newest
        await rechecking.drop_deleted(hearing, channel, messages, first, last)
        first = last + 1


async def _stretches(
    channel: Channel, earlier: list[discord.Message], after: int
) -> AsyncIterator[tuple[list[discord.Message], list[discord.Message]]]:
    """All the messages, some at a time and oldest first, each time with some that follow."""
    messages = earlier
    async for message in channel.history(limit=None, after=discord.Object(after)):
        messages.append(message)
        if len(messages) >= _IN_MEMORY:
            yield messages[:-_LOOKAHEAD], messages[-_LOOKAHEAD:]
            messages = messages[-_LOOKAHEAD:]
    yield messages, []
