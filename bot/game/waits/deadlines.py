"""What happens when a timer is due, and the list of everything that the table waits for."""

from collections.abc import Container
from typing import Protocol

from bot.game.archive import reservations
from bot.game.core import roster
from bot.game.core.documents.base import COLLECTIONS
from bot.game.core.documents.campaign import Campaign, Directory
from bot.game.core.documents.pending import Contest, Notice, Request, Timer
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, post
from bot.game.core.report import Mark, Pings, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.fights import lineup, rounds, strikes, turns
from bot.game.fights.documents import Fight, Strike
from bot.game.posts import prompts
from bot.game.posts.documents import Prompt
from bot.game.requests import opposed_checks, requests
from bot.game.story.documents import Turns
from bot.game.waits import waiting
from bot.game.waits.waiting import Wait
from bot.rules.display import Tone
from bot.rules.durations import DAY, HOUR, MINUTE

MAX_ATTEMPTS = 11  # over 25 hours
_LONGEST_SILENCE = 365 * DAY  # the GM's reminders stop once they would be further apart
_SET_BY_A_GM = (Request.collection, Prompt.collection, Turns.collection, Fight.collection)


class Subject(Protocol):
    """A module whose documents wait for someone."""

    async def wait_for(self, table: Table, number: int, /) -> Wait | None: ...
    async def waits(self, table: Table, /) -> list[Wait]: ...
    async def expire(self, table: Table, wait: Wait, channel: int, /) -> None: ...


SUBJECTS: dict[str, Subject] = {
    Request.collection: requests,
    Contest.collection: opposed_checks,
    Turns.collection: turns,
    Prompt.collection: prompts,
    Fight.collection: rounds,
    Strike.collection: strikes,
}


async def all_waits(table: Table) -> list[Wait]:
    found = [wait for subject in SUBJECTS.values() for wait in await subject.waits(table)]
    return sorted(found, key=lambda wait: wait.number)


async def find_wait(table: Table, number: int) -> tuple[str, Wait] | None:
    """What this entry opened, with the name of its subject, if that is still open."""
    for name, subject in SUBJECTS.items():
        if wait := await subject.wait_for(table, number):
            return name, wait
    return None


async def stop_waiting_needlessly(table: Table) -> None:
    """Stop waiting for characters that this command has put out of play."""
    if not table.recorded:
        return
    is_undo = table.recorded[-1].kind in (EntryKind.UNDO, EntryKind.CAMPAIGN)
    if lineup.has_fighting(table):  # first, since it may put more characters out of play
        rounds.redraw(table)
        if not is_undo:
            await rounds.stop_waiting_needlessly(table)
    changed = waiting.whose_state_changed(table)
    if changed:
        table.boards.update(requests.owed_by(table, changed), prompts.owed_by(table, changed))
        await opposed_checks.reconsider(table, changed)
    if not is_undo:
        # Going through every open request is slow at a big table, so do it only after these.
        if changed or any(isinstance(after, Request) for _, after in table.changed):
            await requests.stop_waiting_needlessly(table)
        if changed:
            await prompts.stop_waiting_needlessly(table)
        await turns.stop_waiting_needlessly(table)


async def hurry(table: Table, user: int) -> None:
    """A player has gone away: end at once each wait that is only for them, unless a GM set its
    deadline.
    """
    for name in (each for each in SUBJECTS if each not in _SET_BY_A_GM):
        for wait in await SUBJECTS[name].waits(table):
            if wait.owing[0].owner == user:
                home = await waiting.home_of(table, wait.number)
                waiting.set_timer(table, COLLECTIONS[name], 0, home, wait.number)


async def renew(table: Table, number: int) -> None:
    """Give a wait that has reopened its whole time again, if its deadline went by meanwhile."""
    timer = table.find(Timer, number)  # one that is past its deadline only reminds the GM
    is_running = timer and (timer.paused_at or timer.deadline > table.now)
    if is_running or not (found := await find_wait(table, number)):
        return
    subject, wait = found
    if wait.deadline:
        span, home = max(wait.deadline - wait.since, MINUTE), await waiting.home_of(table, number)
        waiting.set_timer(table, COLLECTIONS[subject], span, home, number)


async def follow_campaigns(server: Server, former: Directory) -> None:
    """Pause and resume waits, and redraw their cards, as campaigns move or are archived."""
    if (server.directory.bindings, server.directory.default) != (former.bindings, former.default):
        for table in await server.all_tables():
            await _follow_bindings(table, former)
    for table in server.tables.values():
        if any(_archived_or_reopened(*change) for change in table.changed):
            table.boards.update(wait.number for wait in await all_waits(table))


def _archived_or_reopened(before: object, after: object) -> bool:
    if not isinstance(before, Campaign) or not isinstance(after, Campaign):
        return False
    return before.archived != after.archived


async def _follow_bindings(table: Table, former: Directory) -> None:
    for wait in await all_waits(table):
        home = await waiting.home_of(table, wait.number)
        if table.is_played_in(home) != table.is_played_in(home, former):
            table.boards.add(wait.number)
    for timer in table.all(Timer):
        paused = await waiting.is_paused(table, timer.number)
        if paused and not timer.paused_at:
            table.keep(timer.replace(paused_at=table.now))
        elif timer.paused_at and not paused:
            lost = table.now - timer.paused_at
            nudge = timer.nudge + lost if timer.nudge else None
            table.keep(timer.replace(nudge=nudge, deadline=timer.deadline + lost, paused_at=None))
            table.boards.add(timer.number)


async def due_campaigns(server: Server) -> list[int]:
    """The server's own timers, for a wipe or an abandoned import, are dealt with on the way."""
    dues = await server.occasion.file.dues()
    due = [campaign for campaign, at in dues.items() if at <= server.occasion.now]
    own = server.directory.due
    server.erased = own is not None and own <= server.occasion.now
    reservations.drop_lapsed(server)
    return [campaign for campaign in due if campaign in server.directory.campaigns]


async def due_timers(table: Table, heard_all: bool = True) -> list[int]:
    """A prompt's timer waits until the posts that the bot may have missed have been read."""
    due = [timer for timer in table.all(Timer) if _is_due(table, timer)]
    return [timer.number for timer in due if heard_all or timer.subject != Prompt.collection]


def _is_due(table: Table, timer: Timer) -> bool:
    return timer.due is not None and timer.due <= table.now


async def ring(table: Table, number: int) -> None:
    timer = table.find(Timer, number)
    if timer is None or not _is_due(table, timer):
        return
    subject = SUBJECTS[timer.subject]
    wait = None if table.campaign.archived else await subject.wait_for(table, number)
    home = await waiting.home_of(table, number)
    if wait and await waiting.is_paused(table, number):
        table.keep(timer.replace(paused_at=table.now))
    elif timer.deadline > table.now:
        table.keep(timer.replace(nudge=None))
        if wait:
            _nudge(table, wait, timer, home)
    else:
        # After downtime both times may have passed. The nudge would be pointless, so it is dropped.
        table.discard(timer)
        if wait:
            await subject.expire(table, wait, home)
            _remind_later(table, wait, timer)
            await stop_waiting_needlessly(table)


def _remind_later(table: Table, wait: Wait, timer: Timer) -> None:
    """Each reminder waits twice as long as the one before."""
    silence = (wait.remind_after or 0) * 2**timer.reminders
    if 0 < silence <= _LONGEST_SILENCE:
        table.keep(timer.replace(nudge=table.now + silence, reminders=timer.reminders + 1))


async def give_up(table: Table, number: int) -> None:
    """Drop a timer that raised an error, and ask the GMs to settle its wait."""
    if timer := table.find(Timer, number):
        table.discard(timer)
        report = Report(
            title=f"I could not act on the deadline of #{number}",
            lines=["Nothing was rolled or spent. A GM can deal with it from /waiting."],
            tone=Tone.BAD,
            pings=table.gm_pings,
        )
        post(table, await waiting.home_of(table, number), report)


def _nudge(table: Table, wait: Wait, timer: Timer, home: int) -> None:
    late = [c for c in wait.owing if not roster.is_away(table, c) and not c.retired]
    if timer.subject == Prompt.collection:
        late = [c for c in late if not prompts.excuse(table, c)]
    elif timer.subject in _SET_BY_A_GM:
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
    post(table, home, report)


async def take_notices(table: Table, in_hand: Container[str] = ()) -> list[Notice]:
    """Those to send now. Each attempt is counted before it is made, so none is tried for ever."""
    due = [notice for notice in table.all(Notice) if notice.due <= table.now]
    due = [notice for notice in due if notice.ref not in in_hand]
    for notice in due:
        if notice.attempts + 1 >= MAX_ATTEMPTS:
            table.discard(notice)
        else:
            retry_at = table.now + min(MINUTE * 4**notice.attempts, 4 * HOUR)
            table.keep(notice.replace(attempts=notice.attempts + 1, send_at=retry_at))
    return due
