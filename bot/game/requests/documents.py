"""Requests and opposed checks. Each is keyed by the number of the entry that opened it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from bot.common.display import Tone
from bot.common.model import Frozen, Name
from bot.game.core.documents.base import (
    AnyCharacterId,
    AskerId,
    AskersWords,
    CharacterId,
    Document,
    Moment,
    Numbered,
    Reason,
    Serial,
    Share,
)
from bot.rules.conditions import ConditionsThen
from bot.rules.rolls import Challenge

Effort = Annotated[int, Field(ge=0, le=9)]

MAX_ASKED = 30
MAX_REQUESTS = 100
MAX_OPPOSED = 100


class Request(Numbered):
    collection = "request"
    always_shelved = True
    challenge: Challenge
    or_skill: Name | None = None  # each character rolls whichever of the two is higher
    reason: AskersWords
    hidden: bool
    anyone: bool = False  # the first roll closes it
    asked_by: AskerId
    since: Moment
    deadline: Moment | None

    @property
    def skills(self) -> str:
        return " or ".join(filter(None, (self.challenge.skill, self.or_skill)))


Excuse = Literal["away", "cannot act", "cancelled", "not needed", "not rolled"]


class Result(Frozen):
    """What everyone may know of a roll."""

    entry: Serial
    text: str
    tone: Tone
    working: str = ""
    trials: tuple[AnyCharacterId, ...] = ()  # those who could claim it as one


class Answer(Document):
    """One character's answer to a request.

    Each is stored separately, so that it can be undone alone.
    """

    collection = "answer"
    request: Serial
    character: CharacterId
    result: Result | None = None
    excuse: Excuse | None = None

    @property
    def key(self) -> str:
        return f"{self.request}.{self.character}"

    @property
    def shelved(self) -> bool:
        return bool(self.result or self.excuse)

    @property
    def live_card(self) -> int:
        return self.request

    def shares(self) -> Iterator[Share]:
        if not self.shelved:
            yield Share(MAX_ASKED, f"rolls owed to request {self.request}")
            yield Share(MAX_REQUESTS, "open requests", of_wait=self.request)


class OpposedCheck(Numbered):
    """An opposed check. The challenger's effort is sealed here and nowhere else."""

    collection = "contest"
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
    def shelved(self) -> bool:
        return bool(self.result) or self.withdrawn

    def shares(self) -> Iterator[Share]:
        if not self.shelved:
            yield Share(MAX_OPPOSED, "open opposed checks")
