"""The routes of Bad Apple's own buttons, menus and forms."""

from bot.game.core.routing import route


@route("build-skill")
def build_skill(draft: int) -> None:
    """The builder's menu of skills."""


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


@route("award")
def award(character: int, channel: int, post: int) -> None:
    """The form of Award XP."""


@route("advance")
def advance(character: int, skill: str, level: int, borrow: int) -> None:
    """Spend XP to reach a level."""


@route("study-ask")
def study_ask(character: int) -> None:
    """Open the form of a study claim."""


@route("study-typed")
def study_typed(character: int) -> None:
    """The form of a study claim."""


@route("favour-ask")
def favour_ask(character: int) -> None:
    """Open the form that calls in a favour."""


@route("favour-typed")
def favour_typed(character: int) -> None:
    """The form that calls in a favour."""


@route("favour-price")
def favour_price(number: int, price: int) -> None:
    """Grant a favour for this much Reputation."""
