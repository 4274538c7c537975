"""Reading uploaded tables and pictures, away from the event loop."""

from functools import cache

import discord

from bot.game.core.steps import Worker
from bot.game.core.table import Table
from bot.game.story import notes
from bot.game.story.documents import MAX_PICTURE
from bot.rules.errors import Refusal
from bot.rules.files import read_text
from bot.rules.prep.tables import Reading
from bot.ui.outgoing.pictures import in_turn
from bot.ui.outgoing.reply import Reply

_MAX_TABLE = 256 * 1024  # bytes


@cache
def worker() -> Worker:
    return Worker()


async def as_gm(table: Table, deed: str) -> None:
    """Run before a download, so that nobody else can have the bot read a file."""
    table.require_gm(deed)
    table.require_unarchived()


async def rows(reply: Reply, typed: str | None, file: discord.Attachment | None) -> Reading:
    from bot.rules.prep import table_text  # an idle bot does without it

    await reply.run(as_gm, "add a table")
    if typed and file:
        raise Refusal("Give rows or a file, not both.")
    text = read_text(await reply.download(file, _MAX_TABLE)) if file else typed or ""
    has_columns = file is not None and file.filename.lower().endswith((".csv", ".tsv"))
    return await worker().call(lambda: table_text.read(text, is_spreadsheet=has_columns))


async def picture(reply: Reply, file: discord.Attachment | None) -> bytes:
    """As it is to be stored, or nothing."""
    if file is None:
        return b""
    content = await reply.download(file, notes.MAX_UPLOAD)

    def shrink() -> bytes:
        from bot.rules.prep import pictures  # an idle bot does without Pillow

        return pictures.shrunk(content, MAX_PICTURE)

    return await in_turn(reply.interaction.guild_id or 0, shrink)
