"""Things that wait for someone: each is keyed by the number of the entry that opened it."""

from typing import Annotated, Literal

from pydantic import Field

from bot.game.core.documents.base import (
    AskerId,
    AskersWords,
    CharacterId,
    Document,
    Id,
    MemberId,
    Moment,
    Reason,
    Serial,
)
from bot.game.core.report import Line, Offer, Report
from bot.rules.arms import Arms
from bot.rules.conditions import ConditionsThen
from bot.rules.display import Tone
from bot.rules.model import Count, Frozen, Name
from bot.rules.rolls import Challenge

Effort = Annotated[int, Field(ge=0, le=9)]


class ClaimedItem(Frozen):
    """What a GM is asked to approve. It is kept here, so that it cannot change meanwhile."""

    name: Name
    count: Count
    in_hold: bool = False
    arms: Arms | None = None


class Claim(Document):
    """Something that a player asks a GM to grant."""

    collection = "claim"
    number: Serial
    kind: Literal["study", "trial", "trait", "giving", "favour", "item", "build", "travel"]
    character: CharacterId
    since: Moment
    skill: str = ""
    text: Reason = ""  # the insight, the trial's reason, the trait's name, or the favour
    bonus: int = 0
    check: Serial | None = None
    granted: int | None = None  # the XP, or 1 for yes; 0 is declined
    price: Count = 0  # what the GM charged for saying yes
    settled_by: MemberId | None = None
    item: ClaimedItem | None = None
    place: Name | None = None  # where they ask to travel to
    origin: Name | None = None  # and where the party was then
    route_sum: int = 0  # a checksum of the days and clocks that the route took then

    @property
    def key(self) -> int:
        return self.number

    @property
    def shelved(self) -> bool:
        return self.granted is not None

    @property
    def board(self) -> int:
        return self.number


class TrialMark(Document):
    """This check has been claimed as a trial for this character."""

    collection = "trial"
    check: Serial
    character: CharacterId
    claim: Serial

    @property
    def key(self) -> str:
        return f"{self.check}.{self.character}"

    @property
    def shelved(self) -> bool:
        return True


class Request(Document):
    collection = "request"
    number: Serial
    challenge: Challenge
    or_skill: Name | None = None  # each character rolls whichever of the two is higher
    reason: AskersWords
    hidden: bool
    asked_by: AskerId
    since: Moment
    deadline: Moment | None

    @property
    def key(self) -> int:
        return self.number

    @property
    def shelved(self) -> bool:
        return True

    @property
    def board(self) -> int:
        return self.number


class Result(Frozen):
    """What everyone may know of a roll."""

    entry: Serial
    text: str
    tone: Tone


class Answer(Document):
    """One character's answer to a request.

    Each is stored separately, so that it can be undone alone.
    """

    collection = "answer"
    request: Serial
    character: CharacterId
    result: Result | None = None
    excuse: Literal["away", "cannot act", "cancelled"] | None = None

    @property
    def key(self) -> str:
        return f"{self.request}.{self.character}"

    @property
    def shelved(self) -> bool:
        return bool(self.result or self.excuse)

    @property
    def board(self) -> int:
        return self.request


class Contest(Document):
    """An opposed check. The challenger's effort is sealed here and nowhere else."""

    collection = "contest"
    number: Serial
    challenger: CharacterId
    defender: CharacterId
    skill: Name
    their_skill: Name
    traits: Reason
    effort: Effort
    reason: AskersWords
    asked_by: AskerId
    since: Moment
    deadline: Moment | None
    result: Result | None = None
    withdrawn: bool = False
    for_player: bool = False  # a GM opened it with a player's character
    stat: Name | None = None
    their_stat: Name | None = None
    conditions: ConditionsThen | None = None

    @property
    def key(self) -> int:
        return self.number

    @property
    def shelved(self) -> bool:
        return bool(self.result) or self.withdrawn

    @property
    def board(self) -> int:
        return self.number


class Timer(Document):
    """A deadline. Undo does not touch it, so when it fires, its wait may turn out to be over."""

    collection = "timer"
    number: Serial
    subject: str  # the collection of the document that waits
    channel: Id  # where it was set. Reminders go elsewhere if the campaign has left
    nudge: Moment | None  # the next reminder: to players before the deadline, to the GM after
    deadline: Moment
    reminders: Annotated[int, Field(ge=0, le=99)] = 0  # sent to the GM since the deadline
    paused_at: Moment | None = None

    @property
    def key(self) -> int:
        return self.number

    @property
    def due(self) -> int | None:
        return None if self.paused_at else self.nudge or self.deadline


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


class Buttons(Document):
    """The buttons of a posted message, kept so that each can be taken off once it is of no use."""

    collection = "buttons"
    number: Serial  # the entry that opened what they are for
    channel: Id
    message: Id
    offers: tuple[Offer, ...]
    showing: tuple[Offer, ...]
    has_choices: bool = False  # such as where damage goes. The card says when they are made
    settles: bool = False  # the card says that the wait is over
    note: Line | None = None  # above the card, such as that play has paused

    @property
    def key(self) -> str:
        return f"{self.number}.{self.message}"

    @property
    def shelved(self) -> bool:
        return True
