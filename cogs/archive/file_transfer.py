"""Sending and receiving campaign files. The long work is done off the event loop."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, Literal
from weakref import WeakValueDictionary

import discord

from bot.common.steps import Steps
from bot.game.archive import campaign_file, importing
from bot.game.archive.exporting import Export
from bot.game.campaigns import campaigns
from bot.game.core.limits import MAX_ENTRIES, Tally
from bot.game.core.report import Report
from bot.game.core.worker import Worker
from bot.ui.card import Card, file_name
from bot.ui.outgoing.reply import Reply
from cogs.archive.file_parts import MAX_UNPACKED, File, FileParts, packing, unpacked
from cogs.archive.spreadsheet import spreadsheet
from db.errors import translating_errors

Format = Literal["json", "markdown", "csv", "html", "epub"]

MAX_PARTS = 5  # the attachment options of /campaign import
BOOKS: tuple[Format, ...] = ("html", "epub")
_SUFFIXES = {"markdown": "md"}
_LARGEST_UPLOAD = 24 * 2**20  # a request may be 25 MiB, whatever a server allows for a file
_ENVELOPE = 16 * 1024  # the room that the card and the headers take in an upload


class FileTransfer:
    def __init__(self) -> None:
        self._worker = Worker()
        self._locks: WeakValueDictionary[tuple[int | None, str], asyncio.Lock]
        self._locks = WeakValueDictionary()

    def _one_at_a_time(self, reply: Reply, job: str) -> asyncio.Lock:
        """A server queues behind its own jobs only, and so cannot crowd out another's."""
        return self._locks.setdefault((reply.interaction.guild_id, job), asyncio.Lock())

    async def send(self, reply: Reply, export: Export, form: Format, card: Card) -> None:
        """The card's buttons go with the last part, and only if every earlier one arrived."""
        upload = min(reply.interaction.filesize_limit, _LARGEST_UPLOAD)
        limit = max(upload - _ENVELOPE, _ENVELOPE)
        send = self._send_book if form in BOOKS else self._send_text
        await send(reply, export, form, card, limit)

    async def _send_text(
        self, reply: Reply, export: Export, form: Format, card: Card, limit: int
    ) -> None:
        name, notes = file_name(export.campaign.name, _SUFFIXES.get(form, form)), [card.body]
        try:
            async with self._one_at_a_time(reply, "export"):
                file_parts = await self._worker.run(packing(_lines(export, form), name, limit))
                if len(file_parts.files) > 1:
                    notes.append(f"It is in {len(file_parts.files)} gzipped parts. Keep them all.")
                if form == "json" and (
                    why := await self._worker.run(_obstacle(export, file_parts))
                ):
                    notes.append(f"⚠️ `/campaign import` will not take it as it is: {why}.")
        finally:
            await self._worker.call(export.snapshot.close)
        *earlier, last = file_parts.files
        for number, file in enumerate(earlier, start=1):
            body = f"Part {number} of {len(file_parts.files)}"
            if not await reply.send(Card(body=body, file=file, private=True)):
                return
        await reply.send(replace(card, body="\n\n".join(notes), file=last))

    async def _send_book(
        self, reply: Reply, export: Export, form: Format, card: Card, limit: int
    ) -> None:
        """Each volume is sent before the next is made, so that only one is in memory."""
        volumes, number = _volumes(export, form, limit), 1
        try:
            async with self._one_at_a_time(reply, "export"):
                file, is_last = await self._worker.run(_next_made(volumes))
                while not is_last:
                    if not await reply.send(Card(body=f"Volume {number}", file=file, private=True)):
                        return
                    file, is_last = await self._worker.run(_next_made(volumes))
                    number += 1
        finally:
            await self._worker.call(export.snapshot.close)
        note = f"\n\nIt is in {number} volumes, and this is the last." if number > 1 else ""
        await reply.send(replace(card, body=card.body + note, file=file))

    async def receive(
        self, reply: Reply, attachments: Sequence[discord.Attachment], name: str | None
    ) -> None:
        await reply.run_on_server(campaigns.require_founder)
        async with self._one_at_a_time(reply, "import"):
            with ExitStack() as stack:
                files = [(a.filename, await _saved(reply, a, stack)) for a in attachments]
                serve, hooks = reply.run_on_server, reply.services.referee.hooks
                report = await importing.import_file(
                    serve, hooks, self._worker, unpacked(files), name
                )
        # Discord shows the options behind a public reply, and the file holds the GM's secrets.
        await reply.report(Report(title="The import is done", private=True, public_copy=report))


# The story's writers bring in markdown-it and Jinja, which an idle bot should not carry. Being
# generators, these two import them in the worker's thread, where that holds up no command.
def _lines(export: Export, form: Format) -> Iterator[str]:
    if form == "markdown":
        from cogs.archive.story.markdown_export import chronicle

        yield from chronicle(export)
    else:
        yield from campaign_file.write(export) if form == "json" else spreadsheet(export)


def _volumes(export: Export, form: Format, limit: int) -> Iterator[tuple[File, bool] | None]:
    from cogs.archive.book.volumes import volumes

    yield from volumes(export, form == "epub", limit)


def _next_made(volumes: Iterator[tuple[File, bool] | None]) -> Steps[tuple[File, bool]]:
    while (made := next(volumes)) is None:
        yield
    return made


async def _saved(reply: Reply, attachment: discord.Attachment, stack: ExitStack) -> IO[bytes]:
    """The upload in a temporary file, so that it is not in memory for the whole import."""
    content = await reply.download(attachment, campaign_file.MAX_BYTES)
    with translating_errors():
        file = stack.enter_context(TemporaryFile())  # noqa: SIM115 - the stack closes it
        await asyncio.to_thread(file.write, content)
    return file


def _obstacle(export: Export, file_parts: FileParts) -> Steps[str]:
    """Which limit of an import this export breaks, if any."""
    if file_parts.unpacked_size > MAX_UNPACKED:
        return f"it unpacks to over {MAX_UNPACKED >> 20:,} MB"
    if export.last_entry > MAX_ENTRIES:
        return f"it has over {MAX_ENTRIES:,} entries"
    if len(file_parts.files) > MAX_PARTS:
        return (
            f"that takes {MAX_PARTS} files. Join the parts in order into one `.json.gz`, and"
            " import that where Discord allows a larger upload"
        )
    tally = Tally()
    for document in campaign_file.documents_written(export):
        if excess := tally.add(document, len(document.model_dump_json())):
            return excess
        yield
    return ""


TRANSFER = FileTransfer()
