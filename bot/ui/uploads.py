"""Reading uploaded files, away from the event loop."""

from functools import cache

import discord

from bot.game.core.table import Table
from bot.game.core.worker import Worker
from bot.game.story import notes
from bot.game.story.documents import MAX_PICTURE
from bot.ui.outgoing.pictures import in_turn
from bot.ui.outgoing.reply import Reply


@cache
def worker() -> Worker:
    return Worker()


async def as_gm(table: Table, deed: str) -> None:
    """Run before a download, so that nobody else can have the bot read a file."""
    table.require_gm(deed)
    table.require_unarchived()


async def picture(reply: Reply, file: discord.Attachment | None) -> bytes:
    """As it is to be stored, or nothing."""
    if file is None:
        return b""
    content = await reply.download(file, notes.MAX_UPLOAD)

    def shrink() -> bytes:
        from bot.formats import pictures  # an idle bot does without Pillow

        return pictures.shrunk(content, MAX_PICTURE)

    return await in_turn(reply.interaction.guild_id or 0, shrink)
