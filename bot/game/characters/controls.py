"""The routes of the controls for characters."""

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


@route("character-ask")
def character_ask(character: int) -> None:
    """Open the form that edits a character."""


@route("character-edit")
def character_edit(character: int) -> None:
    """The form that edits a character."""


@route("persona-page")
def persona_page(upload: int, page: int) -> None:
    """Turn to other names from a Tupperbox or PluralKit export."""


@route("persona-pick")
def persona_pick(upload: int, menu: int) -> None:
    """A menu of those names."""


@route("persona-ask")
def persona_ask(upload: int, place: int) -> None:
    """Open the form that makes a character of one."""


@route("persona-make")
def persona_make(upload: int, place: int) -> None:
    """The form that makes a character of one."""


@route("persona-portrait")
def persona_portrait(upload: int, place: int) -> None:
    """Give its portrait to one's own character of that name."""


@route("persona-discard")
def persona_discard(upload: int) -> None:
    """Delete what was kept of the export."""


@route("recover")
def recover(character: int, kind: str, hours: int) -> None:
    """Take a rest that the game has offered."""


@route("spill")
def spill(character: int, amount: int, stat: str) -> None:
    """Take the damage that one stat had no room for off another."""


@route("sheet-reveal")
def reveal_sheet(character: int) -> None:
    """Let everyone see what a character gained and lost in closed channels."""
