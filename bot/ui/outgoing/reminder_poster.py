"""Sending, shortening and deleting one person's reminder, where and when they asked for it."""

from dataclasses import replace
from functools import partial

import discord

from bot.common.text import checksum
from bot.game.core import preferences, routes
from bot.game.posts import side_channels
from bot.game.referee import Referee
from bot.game.waits import reminding
from bot.game.waits.documents import Reminder, Sent
from bot.game.waits.reminding import Debt, Draft
from bot.ui import markdown as md
from bot.ui.card import Card
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.error_cards import UNREACHABLE, is_final, log_undelivered
from bot.ui.outgoing.side_poster import SidePoster
from bot.ui.report_card import report_card

_LONGEST_WHAT = 150


class ReminderPoster:
    def __init__(self, referee: Referee, poster: ChannelPoster, aside: SidePoster) -> None:
        self._referee = referee
        self._poster = poster
        self._aside = aside

    async def deliver(self, guild: int, campaign: int, reminder: Reminder) -> None:
        """It is drafted only now, since a card that it links to may just have been posted."""
        chore, former = partial(self._poster.chore, guild, campaign), reminder.sent
        draft = await chore(partial(reminding.draft_of, reminder=reminder))
        sent = former if draft.debts else None
        if draft.lead:
            wishes = await preferences.of(self._referee.store, reminder.user)
            now = self._referee.now()
            if (until := wishes.quiet_until(now)) > now and draft.may_wait_until(until, now):
                await chore(partial(reminding.hold, draft=draft, until=until))
                return
            try:
                sent = await self._send(guild, campaign, draft, wishes.dm_channel)
            except UNREACHABLE as error:
                log_undelivered(error, f"a reminder for channel {draft.channel}")
                if not is_final(error):
                    return
                sent = None
        elif sent:
            changes = await _shortened(draft, sent).arguments(None, editing=True)
            await self._poster.edit(sent.channel, sent.message, changes | {"content": None})
        if former and former != sent:
            await self._poster.delete(former.channel, former.message)
        await chore(partial(reminding.note_shown, draft=draft, sent=sent))

    async def _send(self, guild: int, campaign: int, draft: Draft, direct: int | None) -> Sent:
        poster, reminder, channel = self._poster, draft.reminder, draft.channel
        # A later reminder of the same wait replaces this one, and so must not pass for a repeat.
        same = f"{guild}.{campaign}.{reminder.about}.{reminder.sent}"
        nonce = f"{reminder.user & 0xFFFFFFFFFFFF:x}.{checksum(same):x}"
        if direct:
            card = _as_direct(_new(_readable(draft, is_direct=True), with_buttons=False), draft)
            try:
                message = await poster.post(direct, None, card, nonce)
                return Sent(channel=direct, message=message, is_direct=True)
            except discord.HTTPException as error:
                log_undelivered(error, "a reminder by direct message")
        draft = _readable(draft, is_direct=False)
        if side := await poster.chore(
            guild, campaign, partial(side_channels.current, channel=channel)
        ):
            card = _new(draft, with_buttons=False)
            if sent := await self._aside.post(guild, campaign, channel, side, card, nonce):
                return sent
        card = _new(draft, with_buttons=True)
        return Sent(channel=channel, message=await poster.post(channel, campaign, card, nonce))


def _readable(draft: Draft, is_direct: bool) -> Draft:
    """Without what each debt is, where its readers may not know that."""

    def is_known(debt: Debt) -> bool:
        return debt.for_its_owner if is_direct else debt.for_the_channel

    debts = [debt if is_known(debt) else debt._replace(what="") for debt in draft.debts]
    return replace(draft, debts=debts)


def _new(draft: Draft, with_buttons: bool) -> Card:
    """Away from the story it has a link and no buttons, or the answer would be posted there."""
    lead, report = draft.lead, draft.reminder.unsent
    assert lead
    assert report
    card = report_card(report) if lead.what else replace(_listing([lead]), rows=[[routes.WAITING]])
    card = replace(card, pings=report.pings, call=card.call or card.title)
    lines = [card.body]
    if lead.what and not (with_buttons and card.rows):
        way = md.link("Go to it", lead.post) if lead.post else f"<#{lead.channel}>"
        lines.append(f"➡️ {way}")
    if others := [debt for debt in draft.debts if debt is not lead]:
        lines += ["**Also waiting for you**", *_lines(others)]
    body = "\n".join(filter(None, lines))
    return replace(card, body=body, rows=card.rows if with_buttons else ())


def _shortened(draft: Draft, sent: Sent) -> Card:
    card = _listing(_readable(draft, sent.is_direct).debts)
    return _as_direct(card, draft) if sent.is_direct else replace(card, author=draft.name)


def _listing(debts: list[Debt]) -> Card:
    return Card(title="Waiting for you", body="\n".join(_lines(debts)))


def _lines(debts: list[Debt]) -> list[str]:
    lines = [_line(debt) for debt in debts if debt.what]
    if hidden := len(debts) - len(lines):
        what = f"{hidden} things" if hidden > 1 else "Something"
        lines.append(f"{what} in a closed channel. Use `/waiting` in the game's channel to answer.")
    return lines


def _line(debt: Debt) -> str:
    due = f" · due {md.when(debt.deadline)}" if debt.deadline else ""
    return md.link(md.esc(md.clip(debt.what, _LONGEST_WHAT)), debt.post) + due


def _as_direct(card: Card, draft: Draft) -> Card:
    call = f"{md.esc(draft.campaign)}: {card.call or card.title}"
    return replace(card, author=draft.campaign, call=call, rows=[[routes.MY_GAMES]])
