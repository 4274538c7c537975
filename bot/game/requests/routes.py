"""The routes of the controls for requests and opposed checks."""

from bot.game.core.routing import route


@route("request")
def request(effort: int, number: int, character: int = 0, bits: int = 0, shown: int = 0) -> None:
    """Roll for a request. Each of the `bits` is a trait, and `shown` a checksum of any odds."""


@route("request-view")
def request_view(number: int) -> None:
    """See one's odds and traits for a request."""


@route("oppose-view")
def oppose_view(number: int) -> None:
    """See one's traits for an opposed check."""


@route("request-trial")
def request_trial(number: int) -> None:
    """Claim one's own roll for a request as a trial, in a game that has them."""
