"""What a player asks a GM to grant."""

from collections.abc import Iterator
from typing import Literal

from bot.common.model import Count, Frozen, Name
from bot.game.core.documents.base import (
    CharacterId,
    Document,
    MemberId,
    Moment,
    Numbered,
    Reason,
    Serial,
    Share,
)
from bot.rules.arms import Arms

MAX_CLAIMS = 25


class ClaimedItem(Frozen):
    """What a GM is asked to approve. It is kept here, so that it cannot change meanwhile."""

    name: Name
    count: Count
    in_hold: bool = False
    arms: Arms | None = None


class Claim(Numbered):
    """Something that a player asks a GM to grant."""

    collection = "claim"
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
    def shelved(self) -> bool:
        return self.granted is not None

    def shares(self) -> Iterator[Share]:
        if not self.shelved:
            yield Share(MAX_CLAIMS, f"open claims of character {self.character}")


class TrialMark(Document):
    """This check has been claimed as a trial for this character."""

    collection = "trial"
    always_shelved = True
    check: Serial
    character: CharacterId
    claim: Serial

    @property
    def key(self) -> str:
        return f"{self.check}.{self.character}"
