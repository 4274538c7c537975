"""The routes of the controls for requests and opposed checks."""

from bot.game.core.routing import route


@route("request")
def request(effort: int, number: int, character: int = 0, bits: int = 0, shown: int = 0) -> None:
    """Roll for a request. Each of the `bits` is a trait, and `shown` a checksum of any odds."""


@route("request-view")
def request_view(number: int) -> None:
    """See one's odds and traits for a request."""


@route("request-trait")
def request_trait(number: int, character: int) -> None:
    """The menu of traits for a request."""


@route("request-force")
def request_force(number: int) -> None:
    """Roll for those who have not answered."""


@route("request-cancel")
def request_cancel(number: int) -> None:
    """Cancel a request."""


@route("oppose")
def oppose(effort: int, number: int, bits: int = 0) -> None:
    """Answer an opposed check."""


@route("oppose-view")
def oppose_view(number: int) -> None:
    """See one's traits for an opposed check."""


@route("oppose-trait")
def oppose_trait(number: int) -> None:
    """The menu of traits for an opposed check."""


@route("oppose-force")
def oppose_force(number: int) -> None:
    """Roll for the defender."""


@route("oppose-withdraw")
def oppose_withdraw(number: int) -> None:
    """Withdraw an opposed check."""
