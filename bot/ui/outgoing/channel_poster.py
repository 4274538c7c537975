"""Messages that are not replies: posts to a channel, and keeping posted cards current."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.common.display import Tone, listed
from bot.game.core import links
from bot.game.core.documents.notices import Notice
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import corrections
from bot.game.posts.words import posted_of
from bot.game.referee import CampaignGone, Done, Referee
from bot.game.waits import outbox
from bot.game.waits.documents import Sent
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows, view_of
from bot.ui.incoming.callers import Channel, bots_permissions, the_bot
from bot.ui.live_cards import LIVE_CARDS
from bot.ui.outgoing import said_posts, webhooks
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from bot.ui.outgoing.pictures import even_without_picture, with_picture_drawn
from bot.ui.report_card import report_card
from db.errors import StorageError
from db.journal import Entry

T = TypeVar("T")

_DELETED, ANOTHERS_MESSAGE, _THREAD_IS_ARCHIVED = 10008, 50005, 50083
_NO_PICTURES = (
    "I lack **Attach Files** here, so cards come without their pictures. I say this once."
)
_Job = Callable[[int, int, int], Awaitable[None]]  # of a guild, a campaign and an entry's number


async def send_message(
    client: discord.Client,
    channel: int,
    arguments: dict[str, Any],
    nonce: str,
    reply_to: int | None = None,
) -> discord.Message:
    answering = _as_reply(client, channel, reply_to) if reply_to else {}
    return await client.get_partial_messageable(channel).send(nonce=nonce, **answering, **arguments)


def _as_reply(client: discord.Client, channel: int, message: int) -> dict[str, Any]:
    """Discord refuses a reply from a bot that may not read the channel's history."""
    place = client.get_channel(channel)
    if not isinstance(place, Channel) or not bots_permissions(place).read_message_history:
        return {}
    # A proxy bot may have deleted the post by now.
    post = discord.MessageReference(
        message_id=message, channel_id=channel, fail_if_not_exists=False
    )
    return {"reference": post}


class ChannelPoster:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        # The edits under way, each with whether its card has changed again since it began.
        self._editing: dict[tuple[_Job, int, int, int], bool] = {}

    async def post(
        self,
        channel: int,
        campaign: int | None,
        card: Card,
        nonce: str,
        reply_to: int | None = None,
    ) -> int:
        return (await self.post_parts(channel, campaign, card, nonce, reply_to))[0]

    async def post_parts(
        self,
        channel: int,
        campaign: int | None,
        card: Card,
        nonce: str,
        reply_to: int | None = None,
    ) -> list[int]:
        """Discord drops a repeat of a recent nonce, so a retry does not post twice."""

        async def send(number: int, part: Card) -> discord.Message:
            arguments = await part.arguments(campaign)
            return await send_message(
                self._client, channel, arguments, f"{nonce}.{number}", reply_to
            )

        sent = [
            await self._even_without_picture(channel, campaign, part, partial(send, number))
            for number, part in enumerate(card.parts())
        ]
        return [message.id for message in sent]

    async def _even_without_picture(
        self, channel: int, campaign: int | None, card: Card, send: Callable[[Card], Awaitable[T]]
    ) -> T:
        place = self._client.get_channel(channel)
        if card.picture and isinstance(place, Channel) and not bots_permissions(place).attach_files:
            result, lacks_permission = await send(replace(card, picture=None)), True
        else:
            result, lacks_permission = await even_without_picture(card, send)
        if lacks_permission:
            await self.ask_to_attach_files(channel, campaign)
        return result

    async def ask_to_attach_files(self, channel: int, campaign: int | None) -> None:
        """Tell the GMs, once for each channel, why its cards have no pictures."""
        place = self._client.get_channel(channel)
        if not (campaign and isinstance(place, Channel)):
            return
        first_time = partial(outbox.gms_to_tell_of_files, channel=channel)
        with suppress(CampaignGone, StorageError, *UNREACHABLE):
            if gms := await self.chore(place.guild.id, campaign, first_time):
                card = Card(body=_NO_PICTURES, tone=Tone.MIXED, pings=gms, call="No pictures here")
                await self.post(channel, campaign, card, f"files{channel:x}")

    async def delete(self, channel: int, message: int) -> None:
        try:
            await (
                self._client.get_partial_messageable(channel).get_partial_message(message).delete()
            )
        except UNREACHABLE as error:
            log_undelivered(error, f"the deletion of message {message}")

    async def link(
        self, guild: int, campaign: int, entries: Sequence[int], message: int, live: bool = False
    ) -> None:
        """Store which message shows these entries.

        For a `live` card, which is redrawn later, do so at once.
        """
        try:
            await self._referee.store.link(guild, campaign, entries, message, urgent=live)
        except StorageError as error:
            log_undelivered(error, "a link to the journal")

    async def card_for(self, guild: int, campaign: int, notice: Notice) -> Card:
        card, number = report_card(notice.report), notice.report.number
        if notice.report.opens_live_card and number:
            live, _ = await self.draw(guild, campaign, number)
            return replace(live, pings=card.pings, call=card.call)
        return card

    async def strike_off(
        self, guild: int, campaign: int, notice: Notice, sent: Sent | None
    ) -> list[tuple[int, int]]:
        """Mark a notice as sent.

        Returns the cards that were already out of date when they arrived.
        """
        note = partial(outbox.note_sent, notice=notice, sent=sent)
        return [(campaign, number) for number in await self.chore(guild, campaign, note)]

    async def draw(self, guild: int, campaign: int, number: int) -> tuple[Card, Entry | None]:
        """An entry's live card as it stands now. With no entry, there is none to redraw."""

        async def look(server: Server) -> tuple[Card, Entry | None]:
            table, entry = await server.live_card(campaign, number)
            gone = Card(body="This was undone or erased.", footer=f"#{number}")
            if entry is None or entry.kind not in LIVE_CARDS or entry.facts.get("of_a_choice"):
                return gone, None
            card = await LIVE_CARDS[entry.kind](table, number) or gone
            if card.is_awaited and (why := await outbox.why_idle(table, number, entry.channel)):
                card = replace(
                    card, body=f"{card.body}\n⏸️ {md.bold(why)}", tone=Tone.MIXED, rows=()
                )
            return card, entry

        card, entry = (await self._referee.serve(the_bot(self._client, guild), look)).result
        return await with_picture_drawn(card, guild), entry

    async def catch_up(self, guild: int, done: Done[Any]) -> None:
        """Bring up to date every posted card that a use case has outdated."""
        for channel, message in done.unwanted:
            await self.delete(channel, message)
        for thread, user in done.evicted:
            try:
                await self._client.http.remove_user_from_thread(thread, user)
            except UNREACHABLE as error:  # no later whisper goes there either way
                log_undelivered(error, f"a removal from thread {thread}")
        if done.live_cards or done.reversed:
            await self._for_each(self._mark, guild, done.reversed)
            await self.refresh(guild, done.live_cards)

    async def refresh(
        self, guild: int, live_cards: Sequence[tuple[int, int]], unless: str | None = None
    ) -> None:
        """Redraw these cards, and their reminders' buttons, `unless` that is still their body."""
        if unless is not None:
            live_cards = [
                each for each in live_cards if (await self.draw(guild, *each))[0].body != unless
            ]
        await self._for_each(self._redraw, guild, live_cards)

    async def _for_each(self, job: _Job, guild: int, cards: Sequence[tuple[int, int]]) -> None:
        await asyncio.gather(*(self._until_current(job, guild, *card) for card in cards))

    async def _until_current(self, job: _Job, guild: int, campaign: int, number: int) -> None:
        """One edit of a card at a time, so an older drawing never lands on a newer one.

        However many changes come while Discord makes an edit wait, one more edit covers them all.
        """
        key = job, guild, campaign, number
        under_way, self._editing[key] = key in self._editing, True
        if under_way:
            return
        try:
            while self._editing[key]:
                self._editing[key] = False
                with suppress(CampaignGone):
                    await job(guild, campaign, number)
        finally:
            del self._editing[key]

    async def _redraw(self, guild: int, campaign: int, number: int) -> None:
        card, entry = await self.draw(guild, campaign, number)
        if entry and (brief := Facts.of(entry).brief) and brief.card != number:
            await self._until_current(self._redraw, guild, campaign, brief.card)
        elif entry and entry.message:
            try:
                show = partial(self._show, campaign, entry)
                await self._even_without_picture(links.channel_of(entry), campaign, card, show)
            except UNREACHABLE as error:
                log_undelivered(error, f"an edit of message {entry.message}")
                if getattr(error, "code", None) in (_DELETED, _THREAD_IS_ARCHIVED):
                    await self._post_afresh(guild, campaign, entry, card)
        outdated = partial(outbox.refresh_buttons, number=number)
        for posted in await self.chore(guild, campaign, outdated):
            view = view_of(in_rows(posted.showing), campaign)
            note = {} if posted.note is None else {"content": md.line(posted.note) or None}
            await self.edit(posted.channel, posted.message, {"view": view, **note})

    async def _show(self, campaign: int, entry: Entry, card: Card) -> None:
        changes = await card.arguments(campaign, editing=True)
        if not card.is_awaited and not entry.undone_by:
            changes["content"] = None  # the ping's text is out of date too
        channel = self._client.get_partial_messageable(links.channel_of(entry))
        await channel.get_partial_message(entry.message or 0).edit(**changes)

    async def _post_afresh(self, guild: int, campaign: int, entry: Entry, card: Card) -> None:
        """Results are shown nowhere else. In an archived thread, this also reopens it."""
        assert entry.message is not None
        if entry.undone_by or card.may_be_deleted:
            return
        try:
            message = await self.post(links.channel_of(entry), campaign, card, f"{entry.message:x}")
        except UNREACHABLE as error:
            log_undelivered(error, f"a new copy of card #{entry.number}")
            return
        await self.move_card(guild, campaign, entry, card, message)

    async def move_card(
        self, guild: int, campaign: int, entry: Entry, card: Card, message: int
    ) -> None:
        """From now on this message shows the entry's live card, and the old one says so."""
        await self.link(guild, campaign, [entry.number], message, live=True)
        if entry.message is None:
            return
        moved = Card(title=card.title, body="This card has moved down.", footer=card.footer)
        changes = await moved.arguments(campaign, editing=True)
        await self.edit(links.channel_of(entry), entry.message, changes | {"content": None})

    async def _mark(self, guild: int, campaign: int, number: int) -> None:
        """Say above a card which of its entries are undone, and leave the card as it was."""

        async def look(table: Table) -> list[Entry]:
            entry = await table.opening(number)
            return await links.shown_with(table, entry) if entry and entry.message else []

        shown = await self.chore(guild, campaign, look)
        if not shown or not (first := shown[0]).message:
            return
        post = shown[-1]
        if post.number == number and post.kind == EntryKind.SAY and posted_of(post).removed:
            left = await self.chore(guild, campaign, partial(corrections.remains_of, entry=post))
            await said_posts.take_down(self._client, left)
            if not left.speech.rolls:
                return
        undone = [f"#{each.number} by #{each.undone_by}" for each in shown if each.undone_by]
        note = md.clip(f"↩️ **Undone:** {listed(undone)}", 500) if undone else ""
        changes = {"content": note or None} | ({"view": None} if first.undone_by else {})
        if await self.edit(links.channel_of(first), first.message, changes) == ANOTHERS_MESSAGE:
            try:
                await webhooks.mark(self._client, first.channel, first.message, note)
            except UNREACHABLE as error:
                log_undelivered(error, f"a note under post {first.message}")

    async def edit(self, channel: int, message: int, changes: dict[str, Any]) -> int | None:
        """Discord's error code, if it refuses. The card then stays stale, which does no harm."""
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await target.edit(**changes)
        except UNREACHABLE as error:
            log_undelivered(error, f"an edit of message {message}")
            return error.code if isinstance(error, discord.HTTPException) else None
        return None

    async def chore(self, guild: int, campaign: int, chore: Callable[[Table], Awaitable[T]]) -> T:
        return (
            await self._referee.look_after(the_bot(self._client, guild), campaign, chore)
        ).result
