"""What an imported campaign's hits must be like."""

from bot.game.bricks.documents import PendingHits
from bot.game.core.document_checks import Checks, Problems, Surroundings
from bot.game.core.entry_kinds import EntryKind
from bot.rules.bricks.sheet import BricksSheet


def _blow(blow: PendingHits, around: Surroundings) -> Problems:
    yield from around.only_if(around.game.sheet_type is BricksSheet)
    yield from around.entry(blow.number, EntryKind.COMBAT)
    if blow.left and blow.left + len(blow.events) > blow.hits:  # each hit adds one event
        yield "has more hits “left” and “events” than it has “hits”"


CHECKS: Checks = {PendingHits: _blow}
