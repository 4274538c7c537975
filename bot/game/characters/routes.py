"""The routes of the controls for characters."""

from bot.game.core.routing import route


@route("recover")
def recover(character: int, kind: str, hours: int) -> None:
    """Take a rest that the game has offered."""
