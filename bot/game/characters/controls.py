"""The routes of the character builder."""

from bot.game.core.routing import route


@route("build-skill")
def build_skill(draft: int, page: int = 0) -> None:
    """One of the builder's menus of skills."""


@route("build-level")
def build_level(draft: int, skill: str) -> None:
    """The builder's menu of levels."""


@route("build-type")
def build_type(draft: int) -> None:
    """Open the builder's form."""


@route("build-typed")
def build_typed(draft: int) -> None:
    """The builder's form."""


@route("build-story")
def build_story(draft: int) -> None:
    """Open the builder's backstory questions."""


@route("build-told")
def build_told(draft: int) -> None:
    """The builder's backstory questions."""


@route("build-afresh")
def build_afresh(draft: int) -> None:
    """Reset a draft's numbers."""


@route("build-save")
def build_save(draft: int, unskilled: int = 0) -> None:
    """Save a draft. With `unskilled` set to 1, save it even if it has no skills."""
