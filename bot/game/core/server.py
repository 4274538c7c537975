"""A server's campaigns, and which of them a channel belongs to."""

import asyncio
from dataclasses import replace
from typing import Self

from bot.common.durations import HOUR, MINUTE
from bot.common.errors import Refusal, Remedy
from bot.game.core import admission
from bot.game.core.caller import Caller
from bot.game.core.documents.campaign import Campaign, ChannelInfo, Directory
from bot.game.core.table import Table, Transaction
from bot.game.core.unit_of_work import UnitOfWork
from bot.rules.registry import game_from
from db.journal import Entry

SERVER = 0
WIPE_AGAIN_AFTER = 10 * MINUTE
WIPE_WORDS_AFTER = HOUR  # a wipe rewrites the whole file, so one serves many edits of posts


class NoCampaignHere(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "No campaign is played in this channel. Go to one that has a campaign, start one here"
            " with /campaign create, or have a GM use /campaign bind.",
            Remedy.START_CAMPAIGN,
        )


class Server:
    def __init__(self, transaction: Transaction, work: UnitOfWork) -> None:
        self.transaction = transaction
        self.caller = transaction.caller
        self.tables: dict[int, Table] = {}
        self.erased = False  # something was deleted that must not linger in the file
        self.unwanted: list[tuple[int, int]] = []  # messages to delete, each after its channel
        self.evicted: list[tuple[int, int]] = []  # members to take out, each after their thread
        self.own = work  # the documents that belong to no campaign
        self._unborn: Table | None = None

    @classmethod
    async def load(cls, transaction: Transaction) -> Self:
        contents = await transaction.file.contents(SERVER)
        return cls(transaction, UnitOfWork(transaction.file, transaction.batch, SERVER, contents))

    @property
    def directory(self) -> Directory:
        return self.own.one(Directory)

    def update(self, **changes: object) -> None:
        self.own.save_without_undo(self.directory.replace(**changes))

    @property
    def campaign_here(self) -> int | None:
        """The nearest binding: thread, channel, category, then the server's default."""
        directory = self.directory
        return directory.bound_to(self.caller.channels) or directory.default

    async def table(self, campaign: int) -> Table:
        if campaign not in self.tables:
            contents = await self.transaction.file.contents(campaign)
            is_just_opened = not contents.parsed
            table = Table(self.transaction, campaign, contents, lambda: self.directory)
            if is_just_opened and (rules := table.campaign.rules):
                await asyncio.to_thread(game_from, rules)  # too long for the event loop
            self.tables[campaign] = table
        return self.tables[campaign]

    async def all_tables(self) -> list[Table]:
        return [await self.table(campaign) for campaign in self.directory.campaigns]

    async def table_here(self, expected: int | None = None) -> Table:
        """This channel's table. A button passes the campaign that it was posted for."""
        campaign = self.campaign_here
        if campaign is None and not self.directory.campaigns:
            # A server with no campaign gets a default one, as soon as anything is written to it.
            campaign = self.directory.next_id
            self._unborn = await self.table(campaign)
        if expected is not None and expected != campaign:
            raise Refusal(
                "That card belongs to a campaign that is no longer played in this channel."
                " If it has moved, use /waiting there.",
                Remedy.WAITING,
            )
        if campaign is None:
            raise NoCampaignHere
        return await self.at_the_door_of(campaign)

    async def at_the_door_of(self, campaign: int) -> Table:
        """Its table, for a caller who may have no seat. An onlooker's chat needs no door."""
        table = await self.table(campaign)
        if not self.caller.posting and admission.is_outside(table):
            table.door = await admission.door_of(table)
            table.has_asked_lately = await admission.has_asked_lately(table)
        return table

    async def live_card(self, campaign: int, number: int) -> tuple[Table, Entry | None]:
        """An entry with a live card, and the table as seen from that card's channel."""
        table = await self.table(campaign)
        entry = await table.opening(number)
        if entry and (place := table.find(ChannelInfo, entry.channel)):
            channels = (place.channel, place.parent)
            table.caller = replace(self.caller, channels=channels, in_thread=True)
        table.for_everyone = True
        return table, entry

    async def shown_to_all(self, campaign: int, caller: Caller) -> Table:
        """A campaign as last committed, to be read as everyone in that caller's channel may."""
        transaction = replace(self.transaction, caller=caller)
        contents = await transaction.file.contents(campaign)
        table = Table(transaction, campaign, contents, lambda: self.directory)
        table.for_everyone = True
        return table

    async def found(self, reserved: int | None = None) -> Table:
        """A table for a new campaign, under the next id or one that was set aside for it."""
        table = await self.table(reserved or self.directory.next_id)
        self._enrol(table)
        return table

    def finish(self) -> None:
        unborn = self._unborn
        if unborn and (unborn.recorded or self.transaction.batch.documents):
            self._enrol(unborn)
            self.update(default=unborn.id)
            unborn.save_without_undo(unborn.one(Campaign))
        if self.erased:
            self.update(wipe_due=self.transaction.now + WIPE_AGAIN_AFTER)
        elif not self.directory.wipe_due and any(t.erased_words for t in self.tables.values()):
            self.update(wipe_due=self.transaction.now + WIPE_WORDS_AFTER)
        if any(table.take_written() for table in self.tables.values()):
            raise RuntimeError("a use case saved documents and did not journal them")

    def _enrol(self, table: Table) -> None:
        directory = self.directory
        next_id = max(directory.next_id, table.id + 1)
        self.update(next_id=next_id, campaigns=(*directory.campaigns, table.id))
