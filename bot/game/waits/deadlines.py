"""Everything that the table waits for, and ending a wait that has become needless."""

from collections.abc import Awaitable, Callable, Sequence

from bot.common.durations import MINUTE
from bot.game.core.hooks import Hook
from bot.game.core.table import Table
from bot.game.waits import waiting
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Aftermath, Wait, WaitKind

WAIT_KINDS = Hook[Sequence[WaitKind]]()
AFTER_A_COMMAND = Hook[Sequence[Callable[[Table, Aftermath], Awaitable[None]]]]()


async def all_waits(table: Table) -> list[Wait]:
    """Those that were formally asked for in play."""
    kinds = [kind for kind in table.hooks[WAIT_KINDS] if kind.is_play and not kind.remind]
    return await _waits_of(table, kinds)


async def all_that_is_awaited(table: Table) -> list[Wait]:
    """With whose move it is in each followed channel, and who asks for a seat."""
    return await _waits_of(table, table.hooks[WAIT_KINDS])


async def with_kinds(table: Table) -> list[tuple[WaitKind, Wait]]:
    """All that is awaited, kind by kind."""
    return [(kind, wait) for kind in table.hooks[WAIT_KINDS] for wait in await kind.waits(table)]


async def _waits_of(table: Table, kinds: Sequence[WaitKind]) -> list[Wait]:
    found = [wait for kind in kinds for wait in await kind.waits(table)]
    return sorted(found, key=lambda wait: wait.number)


async def find_wait(table: Table, number: int) -> tuple[WaitKind, Wait] | None:
    """What this entry opened, if that is still open."""
    for kind in table.hooks[WAIT_KINDS]:
        if wait := await kind.wait_for(table, number):
            return kind, wait
    return None


def kind_of(table: Table, timer: Timer) -> WaitKind:
    return next(k for k in table.hooks[WAIT_KINDS] if k.document.collection == timer.subject)


async def settle_waits(table: Table) -> None:
    """Stop waiting for characters that this command has put out of play."""
    if table.recorded:
        aftermath = Aftermath(table)
        for settle in table.hooks[AFTER_A_COMMAND]:
            await settle(table, aftermath)


async def hurry(table: Table, user: int) -> None:
    """A player has gone away: end each wait that is only for them, unless a GM set its deadline."""
    for kind in (each for each in table.hooks[WAIT_KINDS] if not (each.set_by_gm or each.remind)):
        for wait in await kind.waits(table):
            if wait.owing and wait.owing[0].owner == user:
                home = await waiting.home_of(table, wait.number)
                waiting.set_timer(table, kind.document, 0, home, wait.number)


async def renew(table: Table, number: int) -> None:
    """Give a wait that has reopened its whole time again, if its deadline went by meanwhile."""
    timer = table.find(Timer, number)  # one that is past its deadline only reminds the GM
    is_running = timer and (timer.paused_at or timer.deadline > table.now)
    if is_running or not (found := await find_wait(table, number)):
        return
    kind, wait = found
    if wait.deadline:
        span, home = max(wait.deadline - wait.since, MINUTE), await waiting.home_of(table, number)
        waiting.set_timer(table, kind.document, span, home, number)
