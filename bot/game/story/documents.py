"""Where the story stands, and its notes and scenes."""

from base64 import b64decode
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.common.model import Count, Frozen, Name, Outline
from bot.common.text import fold
from bot.game.core.documents.base import (
    AnyCharacterId,
    Document,
    Id,
    Moment,
    OwnerId,
    Serial,
)

MAX_TITLE = 100
MAX_NOTES = 500
_OPENING = 80  # characters of a note that its outline keeps
MAX_NOTE = 4000
MAX_READERS = 50
MAX_PICTURES = 100
MAX_PICTURE = 300 * 1024  # bytes as it is stored, which an imported record has room for
Prose = Annotated[str, Field(min_length=1, max_length=MAX_NOTE)]
Title = Annotated[str, Field(max_length=MAX_TITLE)]


class Session(Frozen):
    ordinal: Count
    title: Title
    side: bool
    opened_by: Serial  # the journal entry


class Arc(Frozen):
    """A chapter or an epic, with the sessions that count toward its bonus."""

    ordinal: Count
    title: Title
    sessions: Count = 0
    cast: tuple[AnyCharacterId, ...] = ()


class Story(Document):
    collection = "story"
    session: Session | None = None
    chapter: Arc | None = None
    epic: Arc | None = None
    sessions_begun: Count = 0
    chapters_begun: Count = 0
    epics_begun: Count = 0

    @property
    def live_card(self) -> int | None:
        return self.session.opened_by if self.session else None


class Summary(Document):
    """Where things stand, in the GM's words. Every player may read it."""

    collection = "summary"
    text: Prose
    author: OwnerId
    written: Moment


class Premise(Document):
    """What the game is about. Anyone who thinks of joining may read it."""

    collection = "premise"

    text: Prose
    author: OwnerId


class Ending(Document):
    """The end of a session or chapter that waits for the GM to confirm it."""

    collection = "ending"
    id: Serial
    session: Serial  # the entry that opened it, or 0 if none is open
    also: tuple[AnyCharacterId, ...] = ()
    absent: tuple[AnyCharacterId, ...] = ()
    chapter_success: bool | None = None  # None when only the session is ending


class Note(Document):
    collection = "note"
    keyed_by = "id"
    always_shelved = True
    limit = MAX_NOTES, "notes"
    id: Serial
    title: Name
    text: Annotated[str, Field(max_length=MAX_NOTE)]  # empty only beside a picture
    author: OwnerId
    gm_only: bool
    channel: Id  # a note is seen by those who can see where it was written
    # If there are any, their players read it wherever that was, and no others but its author.
    readers: Annotated[tuple[AnyCharacterId, ...], Field(max_length=MAX_READERS)] = ()
    has_picture: bool = False


class NoteOutline(Outline):
    """All that a list of notes needs."""

    id: int
    title: str
    opening: Annotated[
        str, Field(alias="text"), AfterValidator(lambda text: " ".join(text.split())[:_OPENING])
    ]
    author: int
    gm_only: bool
    channel: int
    readers: tuple[int, ...] = ()
    has_picture: bool = False

    @cached_property
    def folded(self) -> str:
        return fold(self.title)


class Picture(Document):
    """A note's. It is kept apart, so that listing the notes reads no pictures."""

    collection = "picture"
    keyed_by = "note"
    always_shelved = True
    limit = MAX_PICTURES, "pictures"
    note: Serial
    author: OwnerId
    base64: Annotated[str, Field(max_length=MAX_PICTURE * 4 // 3)]  # of a WebP

    @property
    def content(self) -> bytes:
        return b64decode(self.base64, validate=True)


class Scene(Document):
    collection = "scene"
    keyed_by = "channel"
    channel: Id
    text: Prose
    author: OwnerId
