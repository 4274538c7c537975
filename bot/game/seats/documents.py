"""Recruiting cards, and the table's lines and veils."""

from typing import Annotated

from pydantic import Field

from bot.game.core.documents.base import AskerId, AskersWords, Document, Id, Numbered

MAX_LIMITS = 20  # lines, and as many veils
MAX_LIMIT_TEXT = 100
MAX_RECRUITING = 10
MAX_PITCH = 1000  # characters

_Subjects = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=MAX_LIMIT_TEXT)], ...],
    Field(max_length=MAX_LIMITS),
]


class Limits(Document):
    """It is outside the journal, which would say who added each."""

    collection = "limits"

    lines: _Subjects = ()
    veils: _Subjects = ()


class Recruiting(Numbered):
    """A recruiting card that is kept current."""

    collection = "recruiting"

    channel: Id
    pitch: AskersWords = ""  # shown above the premise
    author: AskerId
