"""The routes of the buttons, menus and forms of a GM's preparation."""

from bot.game.core.controls import look
from bot.game.core.routing import route

MAP = look("map").button("Map")
MARKET = look("market").button("Market")
CLOCKS = look("clocks").button("Clocks")


@route("prep-pick")
def pick(name: str, menu: int) -> None:
    """A menu whose choice is the key to draw this look-up with."""


@route("table-upload")
def table_upload() -> None:
    """The form for a new table, which may hold a file."""


@route("table-ask")
def table_ask() -> None:
    """Open that form."""


@route("trade")
def trade(selling: int, holder: int, count: int, item: str) -> None:
    """Posted with no price, so it shows one and asks again."""


@route("trade-at")
def trade_at(selling: int, holder: int, count: int, price_sum: int, item: str) -> None:
    """Buy or sell for another holder than the one that could not, at the price that was shown."""


@route("place-jump")
def place_jump(place: str) -> None:
    """Put the party in a place, with no journey."""


@route("leave-fight")
def leave_fight(place: str) -> None:
    """End the party's fights, and take the route to a place."""


@route("pack-ask")
def pack_ask() -> None:
    """Open the form that takes a pack."""


@route("pack-upload")
def pack_upload() -> None:
    """The form that takes a pack."""


@route("pack-download")
def pack_download() -> None:
    """Hand back the campaign's preparation as a pack."""


@route("pack-load")
def pack_load(upload: int, replace: int) -> None:
    """Load a pack that has names in common with the campaign."""


@route("pack-cargo")
def pack_cargo(upload: int, replace: int, add: int) -> None:
    """Load a pack whose hold and purse the party may have had, with them or without."""


@route("pack-drop")
def pack_drop(upload: int) -> None:
    """Load none of it."""
