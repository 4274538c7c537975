"""The routes of the controls for characters."""

from bot.game.core.routing import Handle, route


@route("recover")
def recover(character: int, kind: str, hours: int) -> None:
    """Take a rest that the game has offered."""


@route("character-ask")
def edit(character: Handle) -> None:
    """Open the form for a character's name, portrait, backstory and descriptions."""
