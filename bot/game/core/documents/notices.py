"""Messages that the bot owes."""

from bot.common.model import Count
from bot.game.core.documents.base import (
    Document,
    Id,
    Moment,
    Serial,
)
from bot.game.core.report import Report


class Notice(Document):
    """A message that is still to be sent.

    It is stored in the same commit as the change that it reports.
    """

    collection = "notice"
    id: Serial
    channel: Id
    report: Report
    entries: tuple[Serial, ...] = ()  # those that the message shows
    attempts: Count = 0
    send_at: Moment
    interaction: Id | None = None  # the interaction whose reply tries to send it first
    reply_to: Id | None = None  # a message

    @property
    def key(self) -> int | str:
        """A reply's notice uses its entry's number as its `id`, which another notice may have."""
        return f"reply{self.id}" if self.interaction else self.id

    @property
    def due(self) -> int:
        return self.send_at
