"""The routes of the buttons, menus and forms of a GM's preparation."""

from bot.game.core.routes import look
from bot.game.core.routing import route

MAP = look.to("map").button("Map")
MARKET = look.to("market").button("Market")
CLOCKS = look.to("clocks").button("Clocks")


@route("pack-load")
def pack_load(upload: int, replace: int) -> None:
    """Load a pack that has names in common with the campaign."""


@route("pack-cargo")
def pack_cargo(upload: int, replace: int, add: int) -> None:
    """Load a pack whose hold and purse the party may have had, with them or without."""


@route("pack-drop")
def pack_drop(upload: int) -> None:
    """Load none of it."""


@route("tables-add")
def tables_add(upload: int, replacing: bool) -> None:
    """Add all the tables that were found in a file."""


@route("tables-choose")
def tables_choose(upload: int) -> None:
    """Open the form that picks some of them."""


@route("tables-drop")
def tables_drop(upload: int) -> None:
    """Add none of them."""


@route("prices-answer")
def prices_answer(upload: int, question: str, chosen: str) -> None:
    """Answer a question about a price list, and go on loading it."""


@route("prices-drop")
def prices_drop(upload: int) -> None:
    """Load none of a price list."""
