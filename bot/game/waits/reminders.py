"""What happens when a timer is due: a nudge, the deadline, and then reminders for the GM."""

from bot.common.display import Tone
from bot.common.durations import DAY
from bot.game.core import roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, queue_notice
from bot.game.core.report import Mark, Pings, Report
from bot.game.core.table import Table
from bot.game.waits import waiting
from bot.game.waits.deadlines import kind_of, settle_waits
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Wait

_LONGEST_SILENCE = 365 * DAY  # the GM's reminders stop once they would be further apart


async def due_timers(table: Table, heard_all: bool = True) -> list[int]:
    """One that a post answers is held until any posts that the bot missed have been read."""
    due = [timer for timer in table.all(Timer) if _is_due(table, timer)]
    return [timer.number for timer in due if heard_all or not kind_of(table, timer).excuse]


def _is_due(table: Table, timer: Timer) -> bool:
    return timer.due is not None and timer.due <= table.now


async def ring(table: Table, number: int) -> None:
    timer = table.find(Timer, number)
    if timer is None or not _is_due(table, timer):
        return
    kind = kind_of(table, timer)
    wait = None if table.campaign.archived else await kind.wait_for(table, number)
    home = await waiting.home_of(table, number)
    if wait and await waiting.is_paused(table, number):
        table.save_without_undo(timer.replace(paused_at=table.now))
    elif timer.deadline > table.now:
        table.save_without_undo(timer.replace(nudge=None))
        if wait:
            _nudge(table, wait, timer, home)
    else:
        # After downtime both times may have passed. The nudge would be pointless, so it is dropped.
        table.delete_without_undo(timer)
        if wait:
            await kind.expire(table, wait, home)
            _remind_later(table, wait, timer)
            await settle_waits(table)


def _remind_later(table: Table, wait: Wait, timer: Timer) -> None:
    """Each reminder waits twice as long as the one before."""
    silence = (wait.remind_after or 0) * 2**timer.reminders
    if 0 < silence <= _LONGEST_SILENCE:
        table.save_without_undo(
            timer.replace(nudge=table.now + silence, reminders=timer.reminders + 1)
        )


async def give_up(table: Table, number: int) -> None:
    """Drop a timer that raised an error, and ask the GMs to settle its wait."""
    if timer := table.find(Timer, number):
        table.delete_without_undo(timer)
        report = Report(
            title=f"I could not act on the deadline of #{number}",
            lines=["Nothing was rolled or spent. A GM can deal with it from /waiting."],
            tone=Tone.BAD,
            pings=table.gm_pings,
        )
        queue_notice(table, await waiting.home_of(table, number), report)


def _nudge(table: Table, wait: Wait, timer: Timer, home: int) -> None:
    late = [c for c in wait.owing if not roster.is_away(table, c) and not c.retired]
    kind = kind_of(table, timer)
    if kind.excuse:
        late = [c for c in late if not kind.excuse(table, c)]
    elif kind.set_by_gm:
        late = [c for c in late if not waiting.cannot_act(c)]
    if not late or not wait.offers:
        return
    gms = Pings()
    if any(character.npc for character in late):
        gms = waiting.pings_for(table, wait.asked_by)
    report = Report(
        title=f"Still waiting for {waiting.few_names(late)}",
        lines=[wait.what, ("Due ", Mark(kind=EntryKind.TIME, value=timer.deadline))],
        number=wait.number,
        offers=wait.offers,
        pings=owners(*late) | gms,
        call=f"{waiting.call_to(late, wait.call)}: time is short",
    )
    queue_notice(table, home, report)
