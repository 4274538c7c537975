"""What happens when a timer is due: a nudge, the deadline, and then reminders for the GM."""

from collections.abc import Awaitable, Callable, Sequence

from bot.common.display import Tone
from bot.common.durations import DAY
from bot.game.core import routes
from bot.game.core.hooks import Hook
from bot.game.core.journalling import owners, queue_notice
from bot.game.core.report import Mark, Report
from bot.game.core.table import Table
from bot.game.waits import breaks, lapses, prose_answers, reminding, waiting
from bot.game.waits.deadlines import kind_of, settle_waits
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Wait

_LONGEST_SILENCE = 365 * DAY  # the GM's reminders stop once they would be further apart


# What else falls due in a campaign. Each looks at its own documents.
CHORES = Hook[Sequence[Callable[[Table], Awaitable[None]]]]()


async def due_timers(table: Table) -> list[int]:
    """The chores come first, since one may answer a wait whose deadline has also passed."""
    for chore in table.hooks[CHORES]:
        await chore(table)
    return _due_numbers(table)


async def due_timers_alone(table: Table) -> list[int]:
    """After a chore has raised an error. A roll that it owed is left to its deadline."""
    prose_answers.drop_those_due(table)
    return _due_numbers(table)


def _due_numbers(table: Table) -> list[int]:
    return [timer.number for timer in table.all(Timer) if _is_due(table, timer)]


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
    elif (later := waiting.clocks_run_from(table)) > table.now:
        breaks.put_off(table, timer, later - (timer.due or 0))  # it was paused as the break began
    elif timer.deadline > table.now:
        table.save_without_undo(timer.replace(nudge=None))
        if wait and kind.remind:
            await kind.remind(table, wait)
        elif wait:
            await _nudge(table, wait, timer, home)
    else:
        # After downtime both times may have passed. The nudge would be pointless, so it is dropped.
        table.delete_without_undo(timer)
        if wait:
            if not timer.reminders:
                await lapses.note_missed(table, kind, wait, home)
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
            lines=["Nothing was rolled or spent. A GM can deal with it."],
            tone=Tone.BAD,
            offers=[routes.WAITING],
            pings=table.gm_pings,
            bookkeeping=True,
        )
        queue_notice(table, await waiting.home_of(table, number), report)


async def _nudge(table: Table, wait: Wait, timer: Timer, home: int) -> None:
    if not wait.offers:
        return
    table.live_cards.add(wait.number)  # if it was deleted, it is then posted afresh
    late = prose_answers.unanswered(table, kind_of(table, timer), wait)
    for owner in dict.fromkeys(character.owner for character in late):
        theirs = [character for character in late if character.owner == owner]
        whom = "an answer" if wait.is_optional else waiting.few_names(theirs)
        report = Report(
            title=f"Still waiting for {whom}",
            lines=[wait.what, ("Due ", Mark(kind="time", value=timer.deadline))],
            number=wait.number,
            offers=wait.offers,
            pings=owners(*theirs) if owner else waiting.pings_for(table, wait.asked_by),
            call=f"{waiting.call_to(theirs, wait.call)}: time is short",
        )
        await reminding.remind(table, home, wait.number, report, once=True)
