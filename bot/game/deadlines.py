"""What happens when a timer is due, and the list of everything that the table waits for."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.game import blows, contests, requests, roster, turns, waiting
from bot.game.documents.pending import Contest, Notice, Request, Timer
from bot.game.documents.skirmish import Blow
from bot.game.documents.story import Turns
from bot.game.report import Mark, Pings, Report
from bot.game.server import SERVER, Server
from bot.game.table import Table
from bot.game.telling import owners, post
from bot.game.waiting import Wait
from bot.rules.durations import HOUR, MINUTE

MAX_ATTEMPTS = 11  # over 25 hours
_SET_BY_A_GM = (Request.collection, Turns.collection)


class Subject(Protocol):
    """A module whose documents wait for someone."""

    async def wait_for(self, table: Table, number: int, /) -> Wait | None: ...
    async def waits(self, table: Table, /) -> list[Wait]: ...
    async def expire(self, table: Table, wait: Wait, channel: int, /) -> None: ...


SUBJECTS: dict[str, Subject] = {
    Request.collection: requests,
    Contest.collection: contests,
    Turns.collection: turns,
    Blow.collection: blows,
}


async def all_waits(table: Table) -> list[Wait]:
    found = [wait for subject in SUBJECTS.values() for wait in await subject.waits(table)]
    return sorted(found, key=lambda wait: wait.number)


async def stop_waiting_needlessly(table: Table) -> None:
    """After anything that may have taken a character out of play."""
    if table.recorded and table.recorded[-1].kind not in ("undo", "campaign"):
        await requests.stop_waiting_needlessly(table)
        await turns.stop_waiting_needlessly(table)


async def hurry(table: Table, user: int) -> None:
    """Bring forward the deadline of each choice that is an absent player's alone."""
    for kind in (Contest, Blow):
        for wait in await SUBJECTS[kind.collection].waits(table):
            if wait.owing[0].owner == user:
                home = await waiting.home_of(table, wait.number)
                waiting.set_timer(table, kind, 0, home, wait.number)


async def fire(server: Server) -> list[tuple[int, Notice]]:
    """Act on every timer that is due, and hand over the notices to send now."""
    now, sending = server.occasion.now, []
    for campaign, due in (await server.occasion.file.dues()).items():
        if due <= now and campaign == SERVER:
            server.erased = True
        elif due <= now:
            table = await server.table(campaign)
            for timer in table.all(Timer):
                if timer.due is not None and timer.due <= now:
                    await _ring(table, timer)
            await stop_waiting_needlessly(table)
            sending += [(campaign, notice) for notice in _take_notices(table)]
    return sending


async def _ring(table: Table, timer: Timer) -> None:
    subject = SUBJECTS[timer.subject]
    wait = None if table.campaign.archived else await subject.wait_for(table, timer.number)
    if timer.deadline > table.now:
        table.keep(timer.replace(nudge=None))
        if wait:
            _nudge(table, wait, timer)
        return
    # After downtime both times may have passed. The nudge would be pointless, so it is dropped.
    table.discard(timer)
    if wait:
        await subject.expire(table, wait, timer.channel)


def _nudge(table: Table, wait: Wait, timer: Timer) -> None:
    late = [c for c in wait.owing if not roster.is_away(table, c) and not c.retired]
    if timer.subject in _SET_BY_A_GM:
        late = [c for c in late if not waiting.cannot_act(c)]
    if not late or not wait.offers:
        return
    who = roster.names(late) if len(late) < 4 else f"{len(late)} characters"
    gms = Pings()
    if any(character.npc for character in late):
        asked = timer.subject in _SET_BY_A_GM
        gms = waiting.pings_for(table, wait.asked_by) if asked else table.gm_pings
    report = Report(
        title=f"Still waiting for {who}",
        lines=[wait.what, ("Due ", Mark(kind="time", value=timer.deadline))],
        number=wait.number,
        offers=wait.offers,
        pings=owners(*late) | gms,
    )
    post(table, timer.channel, report)


def _take_notices(table: Table) -> list[Notice]:
    """Each attempt is counted before it is made, so that no notice is tried for ever."""
    due = [notice for notice in table.all(Notice) if notice.due <= table.now]
    for notice in due:
        if notice.attempts + 1 >= MAX_ATTEMPTS:
            table.discard(notice)
        else:
            retry_at = table.now + min(MINUTE * 4**notice.attempts, 4 * HOUR)
            table.keep(notice.replace(attempts=notice.attempts + 1, send_at=retry_at))
    return due


def strike_off(campaign: int, notice: Notice) -> Callable[[Server], Awaitable[None]]:
    async def use_case(server: Server) -> None:
        (await server.table(campaign)).discard(notice)

    return use_case
