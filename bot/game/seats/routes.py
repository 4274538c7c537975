"""The routes of the controls for joining. Each may be used far from its campaign's channels."""

from bot.game.core.routing import route


@route("apply")
def apply(campaign: int) -> None:
    """Show the agreement and the way to ask for a seat, or what became of asking."""


@route("hand-on-ask")
def hand_on_ask(user: int) -> None:
    """Open the form that gives a former player's characters to someone else."""


@route("apply-pick")
def apply_pick() -> None:
    """As `apply`, for the campaign that was picked from a menu."""
