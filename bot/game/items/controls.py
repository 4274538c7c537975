"""The routes of the buttons for items."""

from bot.game.core.routing import route


@route("ask-to-give")
def ask_to_give(character: int) -> None:
    """Ask a GM for permission to give things away."""


@route("ask-for-item")
def ask_for_item(holder: int, item: str) -> None:
    """Ask a GM to approve an item that a player added."""


@route("gather")
def gather(character: int) -> None:
    """Move a dead character's things to the party's hold."""
