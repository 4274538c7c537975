"""After /forget-me: stop waiting for the erased characters, and move the game on."""

from dataclasses import replace

from bot.game.core import roster
from bot.game.core.caller import NOBODY
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Pings, Report
from bot.game.core.table import Table
from bot.game.fights import rounds, turns
from bot.game.fights.documents import Fight, Turns
from bot.game.posts import prompts
from bot.game.requests import requests
from bot.game.waits import deadlines, waiting
from bot.game.waits.waiting import Wait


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
