"""What a fight between minifigs leaves waiting."""

from typing import Annotated

from pydantic import Field

from bot.game.core.documents.base import (
    AnyCharacterId,
    AskerId,
    AskersWords,
    CharacterId,
    Moment,
    Numbered,
    Serial,
)
from bot.rules.bricks.combat import Clash, Remark, Swing
from bot.rules.bricks.damage import MAX_HITS

Hits = Annotated[int, Field(ge=0, le=MAX_HITS)]


class PendingHits(Numbered):
    """An attack, or hits that a GM entered. It is open while the victim has a choice to make."""

    collection = "blow"
    character: CharacterId  # who takes the hits or, if there are none, who was attacked
    opponent: AnyCharacterId | None = None
    clash: Clash | None = None
    charge: Swing | None = None
    run_on: Annotated[int, Field(ge=0, le=999)] = 0  # pips of the charge beyond its target
    went: Remark = ""  # how the attacker closed in
    reason: AskersWords = ""
    hits: Hits
    left: Hits
    events: Annotated[tuple[Remark, ...], Field(max_length=MAX_HITS + 1)] = ()
    asked_by: AskerId
    since: Moment
    deadline: Moment | None = None
    veiled: bool = False  # its events are for GMs, since they tell what a foe wears
    card: Serial | None = None  # the entry whose card shows it, if that is not its own

    @property
    def shelved(self) -> bool:
        return not self.left
