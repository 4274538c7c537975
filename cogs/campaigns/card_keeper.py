"""Posts, pins, edits and deletes table cards, so that each matches what is stored."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.game.campaigns import table_cards
from bot.game.campaigns.documents import TableCard
from bot.game.campaigns.table_cards import Outcome
from bot.game.core.server import Server
from bot.game.referee import Referee
from bot.ui.card import Card
from bot.ui.incoming.callers import the_bot
from bot.ui.invite import invite_link
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from cogs.campaigns.table_card import table_card
from db.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

_TOO_MANY_PINS, _TOO_MANY_OLD_EDITS = 30003, 30046
_NOT_POSTED = {
    Outcome.FAILED: "Discord did not take the table card just now. I will try again shortly.",
    Outcome.SHUT: "I may not post the table card there. Let me in, then use `/story card`.",
    Outcome.GONE: "I could not find the channel for the table card.",
}


class CardKeeper:
    def __init__(self, client: discord.Client, referee: Referee, poster: ChannelPoster) -> None:
        self._client = client
        self._referee = referee
        self._poster = poster
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by channel

    async def attend(self, guild: int) -> None:
        """Visit the cards that are due, but none for which Discord is still making us wait."""
        due = await self._run(guild, table_cards.due_channels)
        if free := [channel for channel in due if channel not in self._turns]:
            await asyncio.gather(*(self._visit_or_put_off(guild, channel) for channel in free))
            await self._referee.store.reschedule(guild)

    async def _visit_or_put_off(self, guild: int, channel: int) -> None:
        async def put_off(server: Server) -> None:
            if card := table_cards.stored(server, channel):
                table_cards.begin_visit(server, card)

        try:
            await self.visit(guild, channel)
        except StorageError:
            raise
        except Exception:  # it must not hold up the server's deadlines
            log.exception("The table card of channel %s failed", channel)
            await self._run(guild, put_off)

    async def visit(self, guild: int, channel: int) -> str:
        """Make the channel match its stored card. Returns what a GM should know, in Markdown."""
        async with self._turns.setdefault(channel, asyncio.Lock()):
            work = await self._run(guild, partial(_begin, channel=channel))
            if work is None:
                return ""
            card, drawing = work
            outcome, message = await self._show(card, drawing)
            deleted = {each for each in card.unwanted if await self._delete(channel, each)}

            async def end(server: Server) -> None:
                if now := table_cards.end_visit(server, card, outcome, message, deleted):
                    await _settle(server, now.replace(shown=_digest(drawing)) if drawing else now)

            await self._run(guild, end)
            if drawing is None or card.message:
                return ""
            return await self._pin(channel, message) if message else _NOT_POSTED[outcome]

    async def _show(self, card: TableCard, drawing: Card | None) -> tuple[Outcome, int | None]:
        try:
            if drawing and card.message:
                changes = await drawing.arguments(card.campaign, editing=True)
                await self._message(card.channel, card.message).edit(**changes)
            elif drawing:
                nonce = f"t{card.placed_by:x}"
                posted = await self._poster.post(card.channel, card.campaign, drawing, nonce)
                return Outcome.DONE, posted
        except UNREACHABLE as error:
            log_undelivered(error, f"the table card of channel {card.channel}")
            return _outcome_of(error), card.message
        return Outcome.DONE, card.message

    async def _delete(self, channel: int, message: int) -> bool:
        """False if it is worth trying again."""
        try:
            await self._message(channel, message).delete()
        except UNREACHABLE as error:
            log_undelivered(error, f"the deletion of table card {message}")
            return _outcome_of(error) is not Outcome.FAILED
        return True

    async def _pin(self, channel: int, message: int) -> str:
        try:
            await self._message(channel, message).pin()
        except discord.Forbidden:
            return (
                "I lack **Pin Messages** there, so the table card is not pinned. Pin it yourself,"
                " or have someone with Manage Server"
                f" [invite me again]({invite_link(self._client.application_id or 0)})."
            )
        except UNREACHABLE as error:
            log_undelivered(error, f"the pin of table card {message}")
            if isinstance(error, discord.HTTPException) and error.code == _TOO_MANY_PINS:
                return (
                    "The channel has no room for another pin. Unpin one, then pin the table card."
                )
            return "Discord did not let me pin the table card. You can try to pin it yourself."
        return ""

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def _run(self, guild: int, chore: Callable[[Server], Awaitable[T]]) -> T:
        return (await self._referee.serve(the_bot(self._client, guild), chore)).result


async def _begin(server: Server, channel: int) -> tuple[TableCard, Card | None] | None:
    """The card and, if that must be sent, its drawing. None if there is nothing to ask Discord."""
    card = table_cards.stored(server, channel)
    if card is None:
        return None
    drawing = await table_card(server, card) if card.campaign else None
    if drawing and _digest(drawing) == card.shown:
        if not card.unwanted:
            await table_cards.rest(server, card)
            return None
        drawing = None
    # An edit that seems to fail may still arrive, so what the message shows is now unknown.
    table_cards.begin_visit(server, card.replace(shown="") if drawing else card)
    return card, drawing


async def _settle(server: Server, card: TableCard) -> None:
    if card.unwanted:  # its timer is still set, for another try at deleting them
        server.own.save_without_undo(card)
    elif _digest(await table_card(server, card)) == card.shown:
        await table_cards.rest(server, card)
    else:
        table_cards.look_again(server, card)


def _digest(card: Card) -> str:
    drawn = repr((card.title, card.body, card.footer, card.rows))
    return hashlib.blake2b(drawn.encode(), digest_size=8).hexdigest()


def _outcome_of(error: BaseException) -> Outcome:
    if not isinstance(error, discord.HTTPException) or error.code == _TOO_MANY_OLD_EDITS:
        return Outcome.FAILED
    return {400: Outcome.SHUT, 403: Outcome.SHUT, 404: Outcome.GONE}.get(
        error.status, Outcome.FAILED
    )
