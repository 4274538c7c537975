"""The routes of the scenes' controls."""

from bot.game.core.routes import look
from bot.game.core.routing import Target, route

STORY = "scene-story"  # a page


@route("scene-close-ask")
def close_ask(channel: int) -> None:
    """Open the form that closes a scene, and asks for its summary."""


def story_of(channel: int, opened_by: int, closed_by: int) -> Target:
    return look.to(STORY, f"{channel}:{opened_by}:{closed_by}")
