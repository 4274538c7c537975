"""Deadlines, reminders, and the buttons that answer a wait."""

from typing import Annotated

from pydantic import Field

from bot.common.model import Count, Frozen
from bot.game.core.documents.base import AnyCharacterId, Document, Id, Moment, OwnerId, Serial
from bot.game.core.report import Button, Line, Report


class Timer(Document):
    """A deadline. Undo does not touch it, so when it fires, its wait may turn out to be over."""

    collection = "timer"
    keyed_by = "number"
    number: Serial
    subject: str  # the collection of the document that waits
    channel: Id  # where it was set. Reminders go elsewhere if the campaign has left
    nudge: Moment | None  # the next reminder: to players before the deadline, to the GM after
    deadline: Moment
    reminders: Annotated[int, Field(ge=0, le=99)] = 0  # sent to the GM since the deadline
    paused_at: Moment | None = None

    @property
    def due(self) -> int | None:
        return None if self.paused_at else self.nudge or self.deadline


class Break(Document):
    """No deadline runs until then."""

    collection = "break"

    until: Moment


class ProseAnswer(Document):
    """A player owed a roll and wrote a post, so the bot will soon make the roll for them."""

    collection = "prose"

    wait: Serial
    character: AnyCharacterId
    post: Serial
    roll_at: Moment

    @property
    def key(self) -> str:
        return f"{self.wait}.{self.character}"

    @property
    def due(self) -> int:
        return self.roll_at

    @property
    def live_card(self) -> int:
        return self.wait


class Sent(Frozen):
    channel: Id
    message: Id
    is_direct: bool = False  # a direct message


class Ended(Frozen):
    """A wait whose asker has done nothing since it ended."""

    what: str
    last_entry: Serial


class Reminder(Document):
    """The one message that tells a person all that they owe. It is deleted once they owe none."""

    collection = "reminder"
    keyed_by = "user"

    user: OwnerId
    about: Serial  # the wait that last called for one
    channel: Id  # where that began
    unsent: Report | None = None  # what a new message is to say of it
    lists: tuple[Serial, ...] = ()  # waits and claims
    to_settle: tuple[Serial, ...] = ()  # waits that others owe, which this GM was asked to settle
    ended: dict[Serial, Ended] = Field(default_factory=dict)
    sent: Sent | None = None
    attempts: Count = 0
    send_at: Moment | None = None  # when Discord is next to be told of a change

    @property
    def due(self) -> int | None:
        return self.send_at


class PostedButtons(Document):
    """The buttons of a posted message, kept so that each can be taken off once it is of no use."""

    collection = "buttons"
    always_shelved = True
    number: Serial  # the entry that opened what they are for
    channel: Id
    message: Id
    offers: tuple[Button, ...]
    showing: tuple[Button, ...]
    has_choices: bool = False  # such as where damage goes. The card says when they are made
    settles: bool = False  # the card says that the wait is over
    note: Line | None = None  # above the card, such as that play has paused

    @property
    def key(self) -> str:
        return f"{self.number}.{self.message}"
