"""What an import checks of the timers, claims and standing orders."""

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.game.core.document_checks import Checks, Problems, Surroundings, counters
from bot.game.core.documents.characters import Orders
from bot.game.core.documents.claims import Claim, TrialMark
from bot.game.core.entry_kinds import EntryKind
from bot.game.waits.deadlines import WAIT_KINDS
from bot.game.waits.documents import Timer


def _orders(orders: Orders, around: Surroundings) -> Problems:
    if typed := ", ".join(f"{part.name} {part.hours}" for part in orders.routine):
        try:
            understood = tuple(around.game.read_routine(typed)) == orders.routine
        except Refusal:
            understood = False
        if not understood:
            yield f"has a routine that /orders would not give: {quoted(typed)}"


def _claim(claim: Claim, around: Surroundings) -> Problems:
    yield from around.entry(claim.number, EntryKind.CLAIM)
    if claim.kind not in ("giving", "item", "build", "travel"):
        yield from around.only_if(around.game.has_trials)
    if (claim.kind == "item") != (claim.item is not None):
        yield "should name an “item” if it is for one, and not otherwise"
    if (claim.kind == "travel") != (claim.place is not None):
        yield "should name a “place” if it is for travel, and not otherwise"
    if claim.kind in ("study", "trial", "trait"):
        yield from around.skills(claim.skill)
    if (claim.kind == "trial") != (claim.check is not None):
        yield "should name a “check” if it is a trial, and not otherwise"
    if claim.check is not None:
        yield from around.check_by(claim.check, claim.character)
    yield from counters(bonus=abs(claim.bonus), granted=abs(claim.granted or 0))


def _trial_mark(mark: TrialMark, around: Surroundings) -> Problems:
    yield from around.only_if(around.game.has_trials)
    yield from around.entry(mark.check, EntryKind.CHECK)
    yield from around.entry(mark.claim)


def _timer(timer: Timer, around: Surroundings) -> Problems:
    """Its wait may be over. That is allowed: the timer then fires and does nothing."""
    if all(timer.subject != kind.document.collection for kind in around.hooks[WAIT_KINDS]):
        yield "has an unknown “subject”"
    yield from around.entry(timer.number)


CHECKS: Checks = {Orders: _orders, Claim: _claim, TrialMark: _trial_mark, Timer: _timer}
