"""The routes of Bad Apple's own buttons, menus and forms."""

from bot.game.core.routing import route


@route("award")
def award(character: int, channel: int, post: int) -> None:
    """The form of Award XP."""


@route("advance")
def advance(character: int, skill: str, level: int, borrow: int, levels: int = 1) -> None:
    """Spend XP to reach a level, from so many below it."""


@route("study-ask")
def study_ask(character: int) -> None:
    """Open the form of a study claim."""


@route("study-typed")
def study_typed(character: int) -> None:
    """The form of a study claim."""


@route("favour-ask")
def favour_ask(character: int) -> None:
    """Open the form that calls in a favour."""


@route("favour-typed")
def favour_typed(character: int) -> None:
    """The form that calls in a favour."""


@route("favour-price")
def favour_price(number: int, price: int) -> None:
    """Grant a favour for this much Reputation."""
