"""The routes of the buttons for items."""

from bot.game.core.routing import route


@route("ask-for-item")
def ask_for_item(holder: int, item: str) -> None:
    """Ask a GM to approve an item that a player added."""
