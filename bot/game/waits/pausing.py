"""Pausing waits while their scene is paused, or their campaign has no channel."""

from bot.game.core.documents.campaign import Campaign, Directory
from bot.game.core.documents.scenes import Cast, Pause
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.waits import waiting
from bot.game.waits.deadlines import all_waits
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Aftermath


async def follow_campaigns(server: Server, former: Directory) -> None:
    """Pause and resume waits, and redraw their cards, as campaigns move or are archived."""
    if (server.directory.bindings, server.directory.default) != (former.bindings, former.default):
        for table in await server.all_tables():
            await _follow_bindings(table, former)
    for table in server.tables.values():
        if any(_archived_or_reopened(*change) for change in table.changed):
            table.live_cards.update(wait.number for wait in await all_waits(table))


def _archived_or_reopened(before: object, after: object) -> bool:
    if not isinstance(before, Campaign) or not isinstance(after, Campaign):
        return False
    return before.archived != after.archived


async def _follow_bindings(table: Table, former: Directory) -> None:
    for wait in await all_waits(table):
        home = await waiting.home_of(table, wait.number)
        if table.is_played_in(home) != table.is_played_in(home, former):
            table.live_cards.add(wait.number)
    await follow_timers(table)


async def follow_timers(table: Table) -> None:
    """Stop the clock of each wait that is paused, and restart that of each that no longer is."""
    for timer in table.all(Timer):
        paused = await waiting.is_paused(table, timer.number)
        if paused and not timer.paused_at:
            table.save_without_undo(timer.replace(paused_at=table.now))
        elif timer.paused_at and not paused:
            lost = table.now - timer.paused_at
            nudge = timer.nudge + lost if timer.nudge else None
            table.save_without_undo(
                timer.replace(nudge=nudge, deadline=timer.deadline + lost, paused_at=None)
            )
            table.live_cards.add(timer.number)


async def follow_casts(table: Table, aftermath: Aftermath) -> None:
    """A thread with a cast is outside its channel's pause, and closing a scene ends its own."""
    if table.all(Pause) and any(isinstance(old or new, Cast) for old, new in table.changed):
        await follow_timers(table)
        table.live_cards.update(wait.number for wait in await all_waits(table))
