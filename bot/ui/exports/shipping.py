"""Builds and reads campaign files off the event loop, a few at a time."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Literal

import discord

from bot.game import campaign_file, campaigns, importing
from bot.game.exporting import Export
from bot.rules.files import check_size
from bot.ui.card import Card, file_name
from bot.ui.exports.chronicle import chronicle
from bot.ui.exports.parcels import pack, unpack
from bot.ui.exports.spreadsheet import spreadsheet
from bot.ui.reply import Reply

Format = Literal["json", "markdown", "csv"]

_WRITERS: dict[Format, tuple[str, Callable[[Export], Iterator[str]]]] = {
    "json": ("json", campaign_file.write),
    "markdown": ("md", chronicle),
    "csv": ("csv", spreadsheet),
}
_ENVELOPE = 16 * 1024  # of an upload's size, for the card and the headers


class Shipping:
    def __init__(self) -> None:
        # Each such thread competes with the event loop, and an import holds its file in memory.
        self._exporting = asyncio.Semaphore(2)
        self._importing = asyncio.Semaphore(1)

    async def send(self, reply: Reply, export: Export, form: Format, card: Card) -> None:
        """The card's buttons go with the last part, and only if every earlier one arrived."""
        suffix, writer = _WRITERS[form]
        name = file_name(export.campaign.name, suffix)
        limit = max(reply.interaction.filesize_limit - _ENVELOPE, _ENVELOPE)
        with closing(export.snapshot):
            async with self._exporting:
                parcel = await asyncio.to_thread(pack, writer(export), name, limit)
        *earlier, last = parcel.files
        for number, file in enumerate(earlier, start=1):
            body = f"Part {number} of {len(parcel.files)}"
            if not await reply.send(Card(body=body, file=file, private=True)):
                break
        else:
            notes = [card.body, *_notes(form, len(parcel.files), parcel.unpacked_size)]
            if await reply.send(replace(card, body="\n\n".join(notes), file=last)):
                return
        await reply.send(Card(body="Discord would not take the file. Try again.", private=True))

    async def receive(
        self, reply: Reply, attachments: Sequence[discord.Attachment], name: str | None
    ) -> None:
        limit = campaign_file.MAX_BYTES
        await reply.run_on_server(campaigns.require_founder)
        check_size(sum(attachment.size for attachment in attachments), limit)
        async with self._importing:
            files = [(each.filename, await reply.download(each, limit)) for each in attachments]
            contents = await asyncio.to_thread(lambda: importing.read(unpack(files, limit)))
            report = await reply.run_on_server(importing.import_campaign, contents, name)
        # The reply is private because the command behind a public one would offer the file.
        await reply.report(report.replace(private=True, aside=report))


def _notes(form: Format, parts: int, size: int) -> Iterator[str]:
    if parts > 1:
        yield f"It is in {parts} gzipped parts. Keep them all."
    if form == "json" and size > campaign_file.MAX_BYTES:
        yield f"⚠️ It is over the {campaign_file.MAX_BYTES >> 20} MB that `/campaign import` takes."
