"""The routes of Bricks & Basilisks' own buttons."""

from bot.game.core.routing import Handle, route


@route("blow")
def blow(number: int, left: int, choice: str) -> None:
    """Block one hit. `left` is how many the card showed."""


@route("blow-view")
def blow_view(number: int) -> None:
    """See the choices for some hits in private."""


@route("monster-look")
def look(character: int) -> None:
    """Open the form that picks a monster's look."""


@route("minifig-cast-at")
def cast_at(wizard: Handle, target: Handle, move: bool, gem: bool, spell: str) -> None:
    """Cast a spell, once it is clear how."""
