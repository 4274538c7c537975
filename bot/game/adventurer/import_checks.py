"""What an imported life must be like."""

from bot.game.adventurer.documents import Lives
from bot.game.core.document_checks import Checks, Problems, Surroundings, counters
from bot.game.core.entry_kinds import EntryKind
from bot.rules.adventurer.careers.life import MAX_TERMS, Stage

_BEFORE_A_CAREER = (Stage.BACKGROUND, Stage.CAREER, Stage.TURNED_AWAY)
_BEFORE_A_TERM = (*_BEFORE_A_CAREER, Stage.STAYING, Stage.KEPT)


def _lives(lives: Lives, around: Surroundings) -> Problems:
    yield from counters(begun=lives.begun)
    for number in lives.ended:
        yield from around.entry(number, EntryKind.CHARACTER)
    if (life := lives.life) is None:
        return
    if not (life.services or life.stage in _BEFORE_A_CAREER):
        yield "is at a “stage” that needs a career in “services”"
    if life.terms < len(life.services) or (
        life.terms == MAX_TERMS and life.stage in _BEFORE_A_TERM
    ):
        yield "has a number of “terms” that does not fit its “services” and “stage”"
    yield from counters(step=life.step, debt=life.debt, credits=life.credits)


CHECKS: Checks = {Lives: _lives}
