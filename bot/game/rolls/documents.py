"""Rolls that are saved under a name."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from bot.common.model import Name
from bot.common.text import fold
from bot.game.core.documents.base import Document, OwnerId, Share
from bot.rules.rolls import SavedCheck

MAX_MACROS = 100
MAX_MACRO = 300


class Macro(Document):
    collection = "macro"
    user: OwnerId
    name: Name
    dice: Annotated[str, Field(max_length=MAX_MACRO)]  # or, of a check, what it is in words
    check: SavedCheck | None = None
    shared: bool = False  # by a GM, with the whole table

    @property
    def key(self) -> str:
        return f"{self.user}.{fold(self.name)}"

    def shares(self) -> Iterator[Share]:
        yield Share(MAX_MACROS, f"macros of member {self.user}")
