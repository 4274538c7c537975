"""Fights, who is in them, attacks that wait for their target, and the order of turns."""

from typing import Annotated, Self

from pydantic import Field

from bot.common.model import Count, Frozen, Name
from bot.game.core.documents.base import (
    AnyCharacterId,
    AskerId,
    CharacterId,
    Document,
    Moment,
    Numbered,
    Reason,
    Serial,
)
from bot.game.core.documents.items import MAX_ITEM_TEXT, MAX_ITEMS
from bot.rules.arms import MAX_DAMAGE, Arms
from bot.rules.board import Board, Spot
from bot.rules.conditions import ConditionsThen
from bot.rules.rolls import MAX_MODIFIER

MAX_FIGHTS = 20
MAX_FIGHTERS = 30
MAX_COPIES = 100  # made in one fight, counting those that have been taken out of it
MAX_STRIKES = 200

_Pips = Annotated[int, Field(ge=0, le=999)]


class Spoil(Frozen):
    """Some of one item that the fallen left."""

    name: Name
    count: Count
    unapproved: Count = 0
    arms: Arms | None = None
    text: Annotated[str, Field(max_length=MAX_ITEM_TEXT)] = ""


class Fight(Document):
    """It belongs to the channel of the entry that began it."""

    collection = "fight"
    keyed_by = "number"

    number: Serial
    called_by: Serial  # the entry that last said who is up. Its card is the live one
    # The two calls before that one. Their cards may still be getting results.
    earlier_calls: Annotated[tuple[Serial, ...], Field(max_length=2)] = ()
    round: Count = 1
    step: Count = 0  # the rank whose turn it is
    fixed: bool = False
    foes_first: bool = False
    span: Moment | None  # seconds allowed for each turn
    since: Moment
    asked_by: AskerId
    board: Board | None = Field(default=None, alias="plate")
    # The copies made for it, and the names that they were given.
    copies: Annotated[tuple[AnyCharacterId, ...], Field(max_length=MAX_COPIES)] = ()
    copy_names: Annotated[tuple[Name, ...], Field(max_length=MAX_COPIES)] = ()
    ended_by: Serial | None = None
    spoils: Annotated[tuple[Spoil, ...], Field(max_length=MAX_ITEMS)] = ()

    @property
    def shelved(self) -> bool:
        return self.ended_by is not None

    @property
    def live_card(self) -> int:
        return self.called_by

    def called_again(self, call: int) -> Self:
        earlier = (*self.earlier_calls, self.called_by)[-2:] if call != self.called_by else ()
        return self.replace(called_by=call, earlier_calls=earlier)


class Fighter(Document):
    """One character's place in a fight. Each is stored apart, so that attacks undo apart."""

    collection = "fighter"
    keyed_by = "character"

    character: CharacterId
    fight: Serial
    is_foe: bool
    rank: Count  # lower ones act first, and equal ones in any order
    acted: Count = 0  # the last round in which they did, or were passed over
    skipped: bool = False
    allowed: bool = False  # by a GM, to act once out of turn or again
    tag: Annotated[str, Field(max_length=4)] = ""  # its label on a board
    spot: Spot | None = None
    moved: Count = 0  # the last round in which they did
    came_from: Spot | None = None  # where that move began
    pips: _Pips = 0  # how far that was
    # What is left of a charge whose victim fell. The turn lasts until it is used.
    ride_on: _Pips = 0
    only_moves: bool = False  # they have acted, and the turn ends with a move that is paid for
    # When they spent their last turn on a post. Until their next, it can be made an attack.
    posted_at: Moment = 0
    summoner: AnyCharacterId | None = None  # a summoned creature attacks by itself


class DeclaredAttack(Frozen):
    """An attack that is made but not rolled. The attacker's effort is sealed here."""

    weapon: Name
    arms: Arms
    effort: Annotated[int, Field(ge=0, le=9)] = 0
    traits: Reason = ""
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    boon: Annotated[int, Field(ge=-1, le=1)] = 0
    how: Annotated[str, Field(max_length=400)] = ""
    conditions: ConditionsThen | None = None


class PendingAttack(Numbered):
    """An attack that waits for its target: to defend, or else to place its damage."""

    collection = "strike"

    target: CharacterId
    attacker: AnyCharacterId | None = None
    declared: DeclaredAttack | None = Field(default=None, alias="swung")
    damage: Annotated[int, Field(ge=0, le=MAX_DAMAGE)] = 0  # still to be placed
    asked_by: AskerId
    since: Moment
    deadline: Moment | None
    card: Serial | None = None  # the entry whose card shows it, if that is not its own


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
    def up(self) -> list[int]:
        """Whose turn it is: one character in a fixed order, else all who have yet to act."""
        left = [each for each in self.order if each not in self.done]
        return left[:1] if self.fixed else left

    @property
    def live_card(self) -> int:
        return self.called_by
