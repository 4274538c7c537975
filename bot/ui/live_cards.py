"""Public cards that are drawn afresh as the wait that they show changes."""

from collections.abc import Awaitable, Callable

from bot.game.core.table import Table
from bot.ui.card import Card

Draw = Callable[[Table, int], Awaitable[Card | None]]
LIVE_CARDS: dict[str, Draw] = {}


def live_card(kind: str) -> Callable[[Draw], Draw]:
    """It draws the card of an entry of this kind, given its number, or None once that is undone."""

    def declare(draw: Draw) -> Draw:
        assert kind not in LIVE_CARDS, kind
        return LIVE_CARDS.setdefault(kind, draw)

    return declare
