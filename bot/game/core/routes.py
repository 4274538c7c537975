"""The routes of the buttons, menus and forms that all games share."""

from bot.game.core.routing import route


@route("look")
def look(name: str, key: str = "") -> None:
    """Open a private page."""


PANEL = "play"  # the page that /play opens
PLAY = look.to(PANEL).button("Play", "main")


@route("meant")
def meant(option: int, start: int, end: int, text: str = "") -> None:
    """Run the command that a question shows, with this text in place of part of an option."""


@route("ready")
def ready(name: str) -> None:
    """Take a ready-made character."""


@route("build-new")
def build_new() -> None:
    """Start making a character."""


@route("life")
def roll_a_life() -> None:
    """Begin one or carry on with it, in a game that has careers."""


@route("build-edit")
def build_edit(character: int) -> None:
    """Reopen the builder, in a game that has one."""


@route("my-games")
def my_games(start: int = 0, here: bool = False) -> None:
    """List the caller's games, on every server or on this one, leaving out the first `start`."""


@route("scene-resume")
def resume(channel: int) -> None:
    """End that channel's pause."""


AGREEMENT = look.to("agreement").button("Agreement")
MY_GAMES = my_games.button("My games")
WAITING = look.to("waiting").button("Who owes what")
NOTES = look.to("notes").button("Notes")
