"""Messages that are not replies: posts to a channel, and keeping live cards current."""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

import discord

from bot.game.referee import Referee
from bot.game.server import Server
from bot.ui.callers import the_bot
from bot.ui.card import Card
from bot.ui.failures import UNREACHABLE, log_undelivered
from bot.ui.routes import Routes
from db.errors import StorageError
from db.journal import Entry


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, routes: Routes) -> None:
        self._client = client
        self._referee = referee
        self._routes = routes
        self._editing: WeakValueDictionary[tuple[int, ...], asyncio.Lock] = WeakValueDictionary()

    async def post(self, channel: int, campaign: int | None, card: Card, nonce: str) -> int:
        """Discord drops a repeat of a recent nonce, so a retry does not post twice."""
        target = self._client.get_partial_messageable(channel)
        sent = [
            await target.send(nonce=f"{nonce}.{number}", **await part.arguments(campaign))
            for number, part in enumerate(card.parts())
        ]
        return sent[0].id

    async def link(
        self, guild: int, campaign: int, entries: Sequence[int], message: int, live: bool = False
    ) -> None:
        """A `live` card is redrawn through its link, so that one must not be lost."""
        try:
            await self._referee.store.link(guild, campaign, entries, message, urgent=live)
        except StorageError as error:
            log_undelivered(error, "a link to the journal")

    async def draw(self, guild: int, campaign: int, number: int) -> tuple[Card, Entry | None]:
        """An entry's live card as it stands now."""

        async def look(server: Server) -> tuple[Card, Entry | None]:
            table, entry = await server.board(campaign, number)
            card = await self._routes.boards[entry.kind](table, number) if entry else None
            return card or Card(body="This was undone or erased.", footer=f"#{number}"), entry

        return (await self._referee.serve(the_bot(self._client, guild), look)).result

    async def refresh(
        self, guild: int, boards: Sequence[tuple[int, int]], unless: str | None = None
    ) -> None:
        """A card that cannot be edited goes stale and no more: its buttons look their state up."""
        for campaign, number in boards:
            # Read and edit under one lock, or an older drawing could land on a newer one.
            async with self._editing.setdefault((guild, campaign, number), asyncio.Lock()):
                card, entry = await self.draw(guild, campaign, number)
                if entry is None or entry.message is None or card.body == unless:
                    continue
                channel = self._client.get_partial_messageable(entry.channel)
                try:
                    await channel.get_partial_message(entry.message).edit(
                        **await card.arguments(campaign, editing=True)
                    )
                except UNREACHABLE as error:
                    log_undelivered(error, f"the new state of card #{number}")
