"""The routes of the journal's buttons."""

from bot.game.core.routing import route


@route("catch-up")
def catch_up() -> None:
    """Read the recap."""


@route("undo")
def undo(entry: int, newest_blocker: int) -> None:
    """Confirm an undo, together with the later entries that depend on it."""


@route("redo")
def redo(entry: int) -> None:
    """Reverse an undo."""
