"""Asking Discord for a thread."""

from collections.abc import Sequence
from typing import Final

import discord

# In minutes. It is the longest that Discord lets a thread be idle before it is archived.
_A_WEEK: Final = 10080


async def start_thread(parent: discord.TextChannel, name: str, *, private: bool) -> discord.Thread:
    kinds = discord.ChannelType
    return await parent.create_thread(
        name=name,
        type=kinds.private_thread if private else kinds.public_thread,
        invitable=not private,
        auto_archive_duration=_A_WEEK,
    )


async def start_forum_post(
    forum: discord.ForumChannel, name: str, tags: Sequence[discord.ForumTag]
) -> discord.Thread:
    made = await forum.create_thread(
        name=name, content="A new scene.", applied_tags=tags, auto_archive_duration=_A_WEEK
    )
    return made.thread
