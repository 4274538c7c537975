"""The routes of the story's controls."""

from bot.game.core.routing import route


@route("here-as")
def here_as(session: int, character: int) -> None:
    """Count one of several characters."""


@route("book")
def book(ended_by: int) -> None:
    """Download the chapter that this entry ended, as a book."""


@route("summary-ask")
def summary_ask() -> None:
    """Open the form for the story's summary."""


@route("note-reveal")
def note_reveal(note: int, to_all: int) -> None:
    """Reveal a GM's note, or open a note that is for some to everyone."""
