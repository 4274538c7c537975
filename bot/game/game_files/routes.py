"""The routes of a game file's buttons."""

from bot.game.core.routing import route


@route("rules-file")
def rules_file() -> None:
    """Hand back the campaign's game file."""


GAME_FILE = rules_file.button("Game file")
