"""Finding what was posted, edited and deleted in a server while the bot was not listening."""

from bisect import bisect_left
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any

import discord

from bot.game.core.caller import Caller
from bot.game.posts import missed
from bot.rules.durations import DAY, HOUR
from bot.ui.incoming.callers import Channel, bots_permissions, the_bot_in
from bot.ui.listening import proxies
from bot.ui.listening.channels import with_threads
from bot.ui.listening.hearing import Hearing
from bot.ui.listening.messages import Sender

MAX_MISSED = 5000  # messages, in each channel or thread
# Edits and deletions are looked for in this many earlier messages, where one is this recent.
REACH_MESSAGES = 100
REACH_SECONDS = 14 * DAY
_SOONEST_ARCHIVED = HOUR  # after a thread's last message


async def catch_up(hearing: Hearing, guild: discord.Guild, followed: Collection[int]) -> None:
    """It opens no file for a server whose channels have long been quiet."""
    since = await hearing.ears.desk.referee.store.agenda.heard_until(guild.id)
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
    is_quiet = all(_is_quiet(each, since) for each in (place, *getattr(place, "threads", ())))
    if not is_quiet or now - since > _SOONEST_ARCHIVED:
        async for channel in with_threads(place, archived_after=since):
            if not _is_quiet(channel, since):
                yield channel


def _is_quiet(channel: object, since: int) -> bool:
    last = getattr(channel, "last_message_id", None)
    return bool(last and discord.utils.snowflake_time(last).timestamp() < since - REACH_SECONDS)


async def _catch_up_in(hearing: Hearing, channel: Channel, since: int) -> None:
    caller, interpreter = the_bot_in(channel), hearing.ears.interpreter
    if (campaign := await hearing.serve(caller, missed.campaign_following)) is None:
        return
    messages, is_whole = await _read_back(channel, since)
    first = channel.id if is_whole else messages[0].id
    kept = await hearing.serve(caller, partial(missed.kept_since, first=first))
    written = [m for m in messages if interpreter.sender(m) is Sender.MEMBER]
    answered, members = _answered(messages, channel), _Members(channel.guild)
    for message in (m for m in messages if interpreter.sender(m) is not Sender.OTHER):
        if posted := kept.get(message.id):
            if interpreter.read(message, hearing.now).differs_from(posted) and not posted.removed:
                await hearing.changed(message, channel)
        elif _changed_since(message, since) and not _repeats(message, written):
            if campaign.gm_roles and not message.webhook_id:
                message.author = await members.with_roles(message.author)
            await hearing.found(message, channel, rolls=message.id not in answered)
    absent = {key for key, posted in kept.items() if not posted.removed} - {m.id for m in messages}
    # One that is newer than all that were read may have been sent a moment after.
    newest = messages[-1].id if messages else 0
    if gone := [each for each in absent if each < newest or await _is_gone(channel, each)]:
        await hearing.deleted(channel.id, gone)


def _changed_since(message: discord.Message, since: int) -> bool:
    return any(at and at.timestamp() >= since for at in (message.created_at, message.edited_at))


def _repeats(message: discord.Message, written: list[discord.Message]) -> bool:
    """A repost whose original was not deleted. The original is the post."""
    if not (message.webhook_id and message.content):
        return False
    at = bisect_left(written, message.id, key=attrgetter("id"))
    return any(proxies.fit(original, message) for original in written[max(at - 5, 0) : at])


def _answered(messages: list[discord.Message], channel: Channel) -> set[int]:
    """Those that have rolled, if only before a backup was restored, or were refused as they are."""
    by_id, found = {message.id: message for message in messages}, set()
    for reply in (m for m in messages if m.reference and m.author == channel.guild.me):
        if reply.reference and (post := by_id.get(reply.reference.message_id or 0)):
            is_roll = any((embed.footer.text or "").startswith("#") for embed in reply.embeds)
            if is_roll or not post.edited_at or post.edited_at <= reply.created_at:
                found.add(post.id)
    return found


class _Members:
    """A channel's history gives no roles, so each author's are asked for once."""

    def __init__(self, guild: discord.Guild) -> None:
        self._guild = guild
        self._known: dict[int, discord.User | discord.Member] = {}

    async def with_roles(
        self, author: discord.User | discord.Member
    ) -> discord.User | discord.Member:
        if author.id not in self._known:
            self._known[author.id] = author
            with suppress(discord.NotFound):  # they have left
                self._known[author.id] = await self._guild.fetch_member(author.id)
        return self._known[author.id]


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
