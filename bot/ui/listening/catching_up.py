"""Finding what was posted, edited and deleted in a server while the bot was not listening."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from functools import partial

import discord

from bot.game.posts import keeping
from bot.rules.durations import DAY, HOUR
from bot.ui.incoming.callers import Channel, bots_permissions, the_bot_in
from bot.ui.listening.channels import with_threads
from bot.ui.listening.hearing import Hearing
from bot.ui.listening.messages import Sender

MAX_MISSED = 5000  # messages, in each channel or thread
# Edits and deletions are looked for in this many earlier messages, where one is this recent.
REACH_MESSAGES = 100
REACH_SECONDS = 14 * DAY
_SOONEST_ARCHIVED = HOUR  # after a thread's last message


async def catch_up(hearing: Hearing, guild: discord.Guild, followed: Collection[int]) -> None:
    """It opens no file, and asks Discord nothing, for channels that have long been quiet."""
    heard_until = await hearing.ears.desk.referee.store.agenda.heard_until(guild.id)
    was_long = heard_until and hearing.now - heard_until > _SOONEST_ARCHIVED
    async for channel in _channels(guild, followed, heard_until if was_long else None):
        last = channel.last_message_id
        is_quiet = last and _time_of(last) < heard_until - REACH_SECONDS
        if not is_quiet and bots_permissions(channel).read_message_history:
            with suppress(discord.Forbidden, discord.NotFound):
                await _catch_up_in(hearing, channel, heard_until)


async def _channels(
    guild: discord.Guild, followed: Collection[int], archived_after: int | None
) -> AsyncIterator[Channel]:
    seen = set()
    for each in followed:
        place: object = guild.get_channel_or_thread(each)
        if place is None and archived_after:  # an archived thread is in no cache
            with suppress(discord.Forbidden, discord.NotFound):
                place = await guild.fetch_channel(each)
        async for channel in with_threads(place, archived_after):
            if channel.id not in seen:
                seen.add(channel.id)
                yield channel


async def _catch_up_in(hearing: Hearing, channel: Channel, heard_until: int) -> None:
    caller, interpreter = the_bot_in(channel), hearing.ears.interpreter
    if (latest_post := await hearing.serve(caller, keeping.latest_post)) is None:
        return
    since = heard_until or latest_post
    messages, is_whole = await _read_back(channel, since)
    if not messages:  # which is also what Discord gives to a bot that may not read the history
        return
    first = 0 if is_whole else messages[0].id
    kept = await hearing.serve(caller, partial(keeping.kept_since, first=first))
    answered = {
        m.reference.message_id for m in messages if m.reference and m.author == channel.guild.me
    }
    for message in (m for m in messages if interpreter.sender(m) is not Sender.OTHER):
        if posted := kept.get(message.id):
            if interpreter.read(message, hearing.now).differs_from(posted) and not posted.removed:
                await hearing.changed(message, channel)
        elif (message.edited_at or message.created_at).timestamp() >= since:
            # A reply of ours means that it has rolled, though perhaps before a backup was restored.
            await hearing.changed(message, channel, rolls=message.id not in answered)
    absent = {key for key, posted in kept.items() if not posted.removed} - {m.id for m in messages}
    # One that is newer than all that were read may have been sent a moment after.
    gone = [each for each in absent if each < messages[-1].id or await _is_gone(channel, each)]
    if gone:
        await hearing.deleted(channel.id, gone)


async def _read_back(channel: Channel, since: int) -> tuple[list[discord.Message], bool]:
    """The messages since then and some before, oldest first, and whether those are all it has."""
    messages, earlier = [], 0
    async for message in channel.history(limit=None):
        messages.append(message)
        earlier += message.created_at.timestamp() < since
        if earlier >= REACH_MESSAGES or len(messages) >= MAX_MISSED:
            return messages[::-1], False
    return messages[::-1], True


async def _is_gone(channel: Channel, message: int) -> bool:
    try:
        await channel.fetch_message(message)
    except discord.NotFound:
        return True
    return False


def _time_of(message: int) -> float:
    return discord.utils.snowflake_time(message).timestamp()
