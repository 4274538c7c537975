"""The routes of the story's controls."""

from bot.game.core.routing import route


@route("here")
def here(session: int) -> None:
    """Be counted in a session."""


@route("here-as")
def here_as(session: int, character: int) -> None:
    """Count one of several characters."""


@route("session-end")
def session_end(ending: int) -> None:
    """End a session or chapter despite a warning."""


@route("book")
def book(ended_by: int) -> None:
    """Download the chapter that this entry ended, as a book."""


@route("raise-pick")
def raise_pick(character: int, menu: int) -> None:
    """A menu of skills to raise."""


@route("raise")
def raise_skill(character: int, boost: int, level: int, fee: int, skill: str) -> None:
    """Roll to raise a skill, on the terms that its card showed."""


@route("learn-pick")
def learn_pick(character: int) -> None:
    """The menu of skills to learn."""


@route("learn-ask")
def learn_ask(character: int) -> None:
    """Open the form for a new skill."""


@route("learn-typed")
def learn_typed(character: int) -> None:
    """The form for a new skill."""


@route("learn")
def learn(character: int, skill: str) -> None:
    """Learn a skill."""


@route("note-add")
def note_add(gm_only: int) -> None:
    """The form for a new note."""


@route("note-pick")
def note_pick() -> None:
    """A menu whose choice is a note to read."""


@route("note-edit")
def note_edit(note: int) -> None:
    """The form that edits a note."""


@route("note-publish")
def note_publish(note: int) -> None:
    """Show a note from a closed channel to everyone."""


@route("scene-ask")
def scene_ask() -> None:
    """Open the form for the scene."""


@route("scene")
def scene() -> None:
    """The form for the scene."""


@route("summary-ask")
def summary_ask() -> None:
    """Open the form for the story's summary."""


@route("summary")
def summary() -> None:
    """The form for the story's summary."""


@route("handout")
def handout() -> None:
    """The form for a new note, which may hold a picture."""


@route("handout-ask")
def handout_ask() -> None:
    """Open that form."""


@route("note-reveal")
def note_reveal(note: int, to_all: int) -> None:
    """Reveal a GM's note, or open a note that is for some to everyone."""
