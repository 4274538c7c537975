"""After /forget-me: stop waiting for the erased characters, and move the game on."""

from contextlib import suppress
from dataclasses import replace

from bot.common.errors import Refusal
from bot.game.campaigns import channels
from bot.game.core import admission, roster
from bot.game.core.caller import NOBODY
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Pings, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.fights import rounds, turns
from bot.game.fights.documents import Fight, Turns
from bot.game.posts import prompts
from bot.game.requests import requests
from bot.game.waits import deadlines, waiting
from bot.game.waits.waiting import Wait


async def shut_the_door(server: Server, table: Table) -> None:
    """That they were removed is erased too, so they must not find it open."""
    was_open = await admission.joining(table) == "open"
    if table.campaign.joining != "closed":
        table.save_without_undo(table.campaign.replace(joining="ask"))
    if was_open and table.all(ChannelInfo):
        report = Report(
            title="Newcomers must now ask for a seat",
            lines=["Someone who was removed has had their data erased, so I would not know them."],
            bookkeeping=True,
        )
        with suppress(Refusal):  # the game has no channel
            queue_notice(table, channels.home(server, table).channel, report)


async def move_on_without_caller(table: Table, before: list[Wait]) -> None:
    if table.campaign.archived:
        return
    # The bot is the actor from here on, or the journal would store the member's name again.
    gone, table.caller = table.caller.user, replace(table.caller, user=NOBODY, interaction=None)
    after = {wait.number: wait for wait in await deadlines.all_waits(table)}
    order, calls = table.find(Turns), {fight.called_by for fight in table.all(Fight)}
    table.live_cards |= calls
    for wait in (each for each in before if each.number not in calls):
        now = after.get(wait.number)
        if order and order.called_by == wait.number:
            if not now or not any(character in wait.owing for character in now.owing):
                await turns.call_unasked(table, order)
        elif now is None:
            plays_on = any(c.owner == wait.asked_by for c in roster.party(table))
            asker = wait.asked_by if plays_on or table.has_gm_rights(wait.asked_by) else NOBODY
            users = {asker} - {gone, NOBODY}
            report = Report(
                title=f"#{wait.number} is closed",
                call="Something that you asked for is closed",
                lines=["A character that it needed has left the game."],
                pings=Pings(users=tuple(sorted(users))),
            )
            queue_notice(table, await waiting.home_of(table, wait.number), report)
    await rounds.move_on(table)
    await requests.close_finished(table)
    await prompts.close_finished(table)
    await turns.skip_the_absent(table)
