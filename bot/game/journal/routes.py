"""The routes of the journal's buttons."""

from bot.game.core.routing import route


@route("redo")
def redo(entry: int) -> None:
    """Reverse an undo."""
