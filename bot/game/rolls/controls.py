"""The routes of the buttons on a roll."""

from bot.game.core.routing import route


@route("secret-view")
def secret_view(number: int) -> None:
    """See a secret roll."""


@route("secret-reveal")
def secret_reveal(number: int) -> None:
    """Show a secret roll to everyone."""


@route("trial")
def trial(check: int, character: int) -> None:
    """Claim a check as a trial, in a game that has them."""
