"""An entry as a line or two of a live card, which gathers many entries."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field

from bot.common.model import Frozen
from bot.game.core.documents.base import Serial

MAX_BRIEF = 600


class Brief(Frozen):
    """It tells no more than the entry's public text does."""

    card: Serial  # the entry whose live card shows it, which may be its own
    line: Annotated[str, Field(max_length=MAX_BRIEF)] = ""
    working: Annotated[str, Field(max_length=MAX_BRIEF)] = ""
    is_title: bool = False
    is_open: bool = False  # it says only that an attack was made, so the outcome replaces it
    hurt: Serial | None = None  # the character whose damage a GM might change

    def reworded(self, change: Callable[[str], str]) -> Self:
        line, working = (change(text)[:MAX_BRIEF] for text in (self.line, self.working))
        return self.replace(line=line, working=working)


def card_tag(card: int) -> str:
    return f"k{card}"
