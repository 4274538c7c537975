"""A break, such as for a holiday. Every deadline is put off by as long as it lasts."""

from bot.common.dates import read_until
from bot.common.display import Tone
from bot.common.durations import means_off
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core.documents.campaign import Calendar
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Line, Mark, Report
from bot.game.core.table import Table
from bot.game.waits import waiting
from bot.game.waits.documents import Break, Timer
from bot.game.waits.waiting import Aftermath

_ENDS_IT = ("now", "today", "over", "end", "ends")


async def call(table: Table, until: str) -> Report:
    table.require_gm("call a break")
    if means_off(until) or fold(until) in _ENDS_IT:
        return _end(table)
    end = read_until(until, table.now, table.one(Calendar).timezone)
    if table.find(Break) == Break(until=end):
        raise Refusal("There is a break until then already.")
    _set(table, end)
    note = "No deadline runs until ", Mark(kind="time", value=end), ". You can still post and play."
    return record_and_report(table, EntryKind.TIME, "A break", notes=[note], tone=Tone.MIXED)


def _end(table: Table) -> Report:
    if not line(table):
        raise Refusal("There is no break to end.")
    _set(table, table.now)
    note = "Deadlines run again, with the time that they had left."
    return record_and_report(
        table, EntryKind.TIME, "The break is over", notes=[note], tone=Tone.GOOD
    )


def line(table: Table) -> Line:
    """Empty unless there is a break now."""
    end = waiting.clocks_run_from(table)
    return ("⏸️ On a break until ", Mark(kind="time", value=end)) if end > table.now else ""


def _left(pause: object, now: int) -> int:
    return max(pause.until - now, 0) if isinstance(pause, Break) else 0


def _set(table: Table, until: int) -> None:
    before, after = table.find(Break), Break(until=until)
    table.save(after)
    _move_deadlines(table, before, after)


async def follow_undo(table: Table, aftermath: Aftermath) -> None:
    for before, after in table.changed if aftermath.is_undo else ():
        _move_deadlines(table, before, after)


def _move_deadlines(table: Table, before: object, after: object) -> None:
    if later_by := _left(after, table.now) - _left(before, table.now):
        for timer in (each for each in table.all(Timer) if not each.paused_at):
            put_off(table, timer, later_by)


def put_off(table: Table, timer: Timer, seconds: int) -> None:
    """A deadline that has passed stays so, and only the GM's next reminder moves."""
    has_passed = timer.reminders > 0
    deadline = timer.deadline if has_passed else timer.deadline + seconds
    nudge = timer.nudge and timer.nudge + seconds
    table.save_without_undo(timer.replace(nudge=nudge, deadline=deadline))
    table.live_cards.add(timer.number)
