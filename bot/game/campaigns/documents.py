"""The card that a channel keeps pinned."""

from typing import Annotated

from pydantic import Field

from bot.common.model import Count
from bot.game.core.documents.base import Document, Id, Moment, Serial


class TableCard(Document):
    """A channel's card of where things stand. It is the server's, so it outlives its campaign."""

    collection = "tablecard"
    keyed_by = "channel"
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
    def due(self) -> int | None:
        return self.check_at
