"""The routes of a game file's buttons."""

from bot.game.core.routing import route


@route("rules-file")
def rules_file() -> None:
    """Hand back the campaign's game file."""


@route("rules-ask")
def ask() -> None:
    """Open the form that takes a game file."""


@route("rules-upload")
def upload() -> None:
    """The form that takes a game file."""


@route("rules-replace")
def replace(proposal: int, seen: int) -> None:
    """Use an uploaded game file. `seen` is a checksum of the changes that the GM was shown."""


@route("rules-keep")
def keep(proposal: int) -> None:
    """Throw an uploaded game file away."""


GAME_FILE = rules_file().button("Game file")
