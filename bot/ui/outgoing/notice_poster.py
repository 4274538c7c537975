"""Sending one stored notice: to its channel, beside that, or as a reaction to a post."""

from contextlib import suppress
from functools import partial

import discord

from bot.game.core.documents.notices import Notice
from bot.game.core.table import Table
from bot.game.posts import side_channels
from bot.game.posts.side_channels import Side
from bot.game.waits import outbox
from bot.game.waits.documents import Sent
from bot.ui.card import Card
from bot.ui.incoming.callers import Channel, bots_permissions
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.error_cards import UNREACHABLE, is_final, log_undelivered
from bot.ui.outgoing.side_poster import SidePoster
from bot.ui.report_card import in_one_line

_HISTORY_SEARCHED = 25  # messages after a command, among which its reply would be
NOTED, ROLLED = "✅", "🎲"


class NoticePoster:
    def __init__(self, client: discord.Client, poster: ChannelPoster, aside: SidePoster) -> None:
        self._client = client
        self._poster = poster
        self._aside = aside

    async def deliver(self, guild: int, campaign: int, notice: Notice) -> list[tuple[int, int]]:
        """Strike it off once it is sent, or refused in a way that will not change.

        Returns the live cards that are out of date.
        """
        poster, report = self._poster, notice.report
        is_owed, side = await poster.chore(guild, campaign, partial(_standing, notice=notice))
        if not is_owed:
            return []
        try:
            sent = await self._send(guild, campaign, notice, side)
        except UNREACHABLE as error:
            log_undelivered(error, f"a notice in channel {notice.channel}")
            if is_final(error):
                await poster.strike_off(guild, campaign, notice, None)
            return []
        if sent and notice.entries and sent.channel == notice.channel:
            await poster.link(guild, campaign, notice.entries, sent.message, live=True)
        outdated = await poster.strike_off(guild, campaign, notice, sent)
        if report.opens_live_card and report.number:
            outdated.append((campaign, report.number))  # a press may have come meanwhile
        return outdated

    async def _send(
        self, guild: int, campaign: int, notice: Notice, side: Side | None
    ) -> Sent | None:
        """None if a reaction was enough."""
        report = notice.report
        if report.in_card and await self._react(notice, ROLLED):
            return None
        card = await self._poster.card_for(guild, campaign, notice)
        nonce = f"{guild & 0xFFFFFFFFFF:x}.{campaign:x}.{notice.id:x}"
        if notice.interaction:
            nonce = f"{notice.interaction:x}"  # the one that the reply would have posted it with
        if side:
            if sent := await self._aside.post(guild, campaign, notice.channel, side, card, nonce):
                await self._react(notice, NOTED)  # a post's author can be sent no private receipt
                return sent
            if not (report.must_be_answered or report.pings.rings):
                card = in_one_line(report)
        message = await self._sent_by_its_reply(notice, card) or await self._poster.post(
            notice.channel, campaign, card, nonce, notice.reply_to
        )
        return Sent(channel=notice.channel, message=message)

    async def _react(self, notice: Notice, emoji: str) -> bool:
        place = self._client.get_channel(notice.channel)
        if not (notice.reply_to and isinstance(place, Channel)):
            return False
        ours = bots_permissions(place)
        if not (ours.add_reactions and ours.read_message_history):
            return False
        try:
            await place.get_partial_message(notice.reply_to).add_reaction(emoji)
        except UNREACHABLE as error:
            log_undelivered(error, f"a reaction to post {notice.reply_to}")
            return False
        return True

    async def _sent_by_its_reply(self, notice: Notice, card: Card) -> int | None:
        """The card's message, if it arrived and the bot stopped before it could note that."""
        if notice.interaction is None:
            return None
        channel = self._client.get_partial_messageable(notice.channel)
        recent = channel.history(after=discord.Object(notice.interaction), limit=_HISTORY_SEARCHED)
        with suppress(discord.Forbidden):
            async for message in recent:
                if message.author == self._client.user and _shows(message, card):
                    return message.id
        return None


async def _standing(table: Table, notice: Notice) -> tuple[bool, Side | None]:
    side = side_channels.beside(table, notice.channel) if notice.report.bookkeeping else None
    return outbox.is_owed(table, notice), side


def _shows(message: discord.Message, card: Card) -> bool:
    """Each card's footer starts with its entry's number."""
    number = card.footer.split()[:1]
    return any(
        embed.title == card.title and (embed.footer.text or "").split()[:1] == number
        for embed in message.embeds
    )
