"""The routes of the buttons, menus and forms that all games share."""

from bot.game.core.routing import route


@route("look")
def look(name: str, key: str = "") -> None:
    """Open a private look-up."""


PANEL = "play"  # the look-up that /play opens
PLAY = look(PANEL).button("Play", "main")


@route("page")
def page(name: str, page: int, key: str) -> None:
    """Turn a look-up to another page."""


@route("share")
def share(name: str, page: int, key: str) -> None:
    """Post a look-up's page for everyone."""


@route("meant")
def meant(option: int, start: int, end: int, text: str = "") -> None:
    """Run the command that a question shows, with this text in place of part of an option."""


@route("manual")
def manual(game: str) -> None:
    """The menu of help pages."""


@route("manual-share")
def manual_share(game: str, key: str) -> None:
    """Post a help page for everyone."""


@route("ready")
def ready(name: str) -> None:
    """Take a ready-made character."""


@route("build-new")
def build_new() -> None:
    """Start making a character."""


@route("build-named")
def build_named() -> None:
    """The form that names a new character."""


@route("build-edit")
def build_edit(character: int) -> None:
    """Reopen the builder, in a game that has one."""


@route("claim")
def claim(number: int, granted: int) -> None:
    """Settle a claim. The amount is XP or, for a yes-or-no claim, 1 or 0."""


@route("claim-view")
def claim_view(number: int) -> None:
    """See a claim as a GM."""
