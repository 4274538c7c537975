"""Where the story stands: sessions, chapters, epics and the order of turns."""

from typing import Annotated

from pydantic import Field

from bot.game.core.documents.base import (
    AnyCharacterId,
    AskerId,
    CharacterId,
    Document,
    Id,
    Moment,
    OwnerId,
    Serial,
)
from bot.game.core.documents.belongings import Prose
from bot.rules.model import Count, Frozen

MAX_TITLE = 100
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
    def board(self) -> int | None:
        return self.session.opened_by if self.session else None


class Summary(Document):
    """Where things stand, in the GM's words. Every player may read it."""

    collection = "summary"
    text: Prose
    author: OwnerId
    written: Moment


class Bookmark(Document):
    """The newest entry when a member last read a recap."""

    collection = "bookmark"
    user: OwnerId
    read_to: Serial

    @property
    def key(self) -> int:
        return self.user


class TableCard(Document):
    """A channel's card of where things stand. It is the server's, so it outlives its campaign."""

    collection = "tablecard"
    campaign: Serial | None  # None once it is only to be taken down
    channels: Annotated[tuple[Id, ...], Field(min_length=1)]  # its own, then those around that
    in_thread: bool
    placed_by: Id  # the interaction
    message: Id | None = None  # None until it is posted
    shown: str = ""  # a digest of what the message shows, if that is known
    unwanted: tuple[Id, ...] = ()  # earlier messages, still to be deleted
    tried_at: Moment = 0  # when Discord was last asked to change it
    failures: Count = 0
    check_at: Moment | None = None
    may_show_erased: bool = False  # it has not been redrawn since a /forget-me

    @property
    def channel(self) -> int:
        return self.channels[0]

    @property
    def key(self) -> int:
        return self.channel

    @property
    def due(self) -> int | None:
        return self.check_at


class Ending(Document):
    """The end of a session or chapter that waits for the GM to confirm it."""

    collection = "ending"
    id: Serial
    session: Serial  # the entry that opened it, or 0 if none is open
    also: tuple[AnyCharacterId, ...] = ()
    absent: tuple[AnyCharacterId, ...] = ()
    chapter_success: bool | None = None  # None when only the session is ending


class Turns(Document):
    collection = "turns"
    order: tuple[CharacterId, ...]
    fixed: bool
    span: Moment | None  # seconds allowed for each turn
    round: Count = 1
    done: tuple[AnyCharacterId, ...] = ()
    called_by: Serial  # the entry that last said who is up
    since: Moment
    asked_by: AskerId
    skipped: tuple[AnyCharacterId, ...] = ()  # those of `done` who did not act

    @property
    def board(self) -> int:
        return self.called_by
