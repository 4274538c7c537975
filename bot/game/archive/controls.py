"""The routes of the buttons on an export's card."""

from bot.game.core.routing import route


@route("export")
def export(campaign: int, form: str, secrets: str) -> None:
    """Download a campaign in this format. `secrets` is "with", "without" or "usual"."""


@route("book-epub")
def book_epub(ended_by: int) -> None:
    """Download the chapter that this entry ended, as an EPUB."""
