"""A server's campaigns, and what each knows of its own set-up."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from bot.common.durations import DAY, HOUR
from bot.common.model import Count, Frozen, Name
from bot.game.core.documents.base import (
    Document,
    Id,
    MemberId,
    Moment,
    OwnerId,
    Serial,
)
from bot.rules.game_reading import MAX_BYTES
from bot.rules.registry import CHOICES, DEFAULT_RULESET, OWN_GAME, game_from
from bot.rules.ruleset import Ruleset

Span = Annotated[int, Field(ge=1, le=365 * DAY)]
Joining = Literal["open", "ask", "closed"]
MAX_SEATS = 100
GameFileText = Annotated[str, Field(max_length=MAX_BYTES)]


def _known_ruleset(key: str) -> str:
    if key not in (*CHOICES, OWN_GAME):
        raise ValueError(f"the rulesets are {', '.join(CHOICES)}")
    return key


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, OSError, ValueError):
        raise ValueError("no such time zone") from None
    return name


class Directory(Document):
    """The server's campaigns. Ids are never reused, so old buttons reach no new campaign."""

    collection = "directory"
    next_id: Serial = 1
    campaigns: tuple[Serial, ...] = ()
    default: Serial | None = None
    bindings: dict[Id, Serial] = Field(default_factory=dict)
    founders: Id | None = None  # a role that may start campaigns without Manage Channels
    wipe_due: Moment | None = None  # deleted data may still linger in the file
    # Ids under which an import is being written, and when to give each up if it is not finished.
    reserved: dict[Serial, Moment] = Field(default_factory=dict)

    @property
    def due(self) -> int | None:
        return min(filter(None, (self.wipe_due, *self.reserved.values())), default=None)

    def bound_to(self, chain: Iterable[int]) -> int | None:
        """The campaign of the first of these channels that has a binding."""
        return next((self.bindings[each] for each in chain if each in self.bindings), None)


class Campaign(Document):
    collection = "campaign"
    name: Name = "Our campaign"
    ruleset: Annotated[str, AfterValidator(_known_ruleset)] = DEFAULT_RULESET
    gm_users: tuple[MemberId, ...] = ()
    gm_roles: tuple[Id, ...] = ()
    archived: bool = False
    deadline: Span | None = 48 * HOUR
    silence: Span | None = 7 * DAY  # how long a followed game may be quiet before a GM is told
    rhythm: bool = True  # whether posts hand the move on
    gm_decides: bool = False  # for those who miss a deadline. Otherwise the bot plays for them
    absent_effort: Annotated[int, Field(ge=1, le=9)] | None = None  # or the game's usual
    joining: Joining | None = None  # by default, open until the game begins
    seats: Annotated[int, Field(ge=1, le=MAX_SEATS)] | None = None
    house_rules: dict[Name, Annotated[int, Field(ge=0, le=999)]] = Field(default_factory=dict)
    rules: GameFileText = ""  # even a shipped game's, so that no release changes a game in play

    @model_validator(mode="after")
    def _has_a_game(self) -> Self:
        if self.ruleset == OWN_GAME and not self.rules:
            raise ValueError("a game of the group's own needs its “rules”")
        return self

    @property
    def game(self) -> Ruleset:
        return game_from(self.rules) if self.rules else CHOICES[self.ruleset]

    @property
    def has_gm(self) -> bool:
        return bool(self.gm_users or self.gm_roles)


class Calendar(Document):
    collection = "calendar"
    day: Count = 1
    downtime: bool = True
    timezone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    # With real time on, the ordinal of the last real date that has been applied.
    real_date: Annotated[int, Field(ge=700_000, le=3_000_000)] | None = None


class Arrival(Frozen):
    """Where a campaign was imported. The messages of entries up to then must not be edited."""

    channel: Id
    last_entry: Serial


class Bookkeeping(Document):
    """Kept outside the journal, so that an undo cannot cause an id to be used twice."""

    collection = "bookkeeping"
    next_id: Serial = 1
    acting_gm: MemberId | None = None
    arrival: Arrival | None = None
    refuge: Id | None = None  # where reminders go once their own channel plays another campaign
    # Any message with a lower id. An import or an erasure loses the record of which ones did.
    may_have_rolled: Id = 0
    has_past_posts: bool = False  # so the journal's numbers are not in the order of time
    # Someone who had handed things on was erased, and so may be back with a "first" character.
    forgot_a_giver: bool = False
    rules_changed: bool = False  # so what is finished with may name skills that are gone
    without_files: tuple[Id, ...] = ()  # channels where the GMs know that pictures are left out


class ChannelInfo(Document):
    """A channel or thread that has entries, and what decides who may read them."""

    collection = "place"
    keyed_by = "channel"
    channel: Id
    guild: Id
    parent: Id
    private: bool
    was_open: bool  # @everyone could view it when last used. Applies once it is deleted
    members: tuple[MemberId, ...] = ()
    category: Id | None = None  # 0 if it is in none, and None if that is not known
    name: Annotated[str, Field(max_length=100)] = ""  # for the book


class SideThread(Document):
    """The thread that the bot made for a followed channel's bookkeeping."""

    collection = "sidethread"
    keyed_by = "parent"
    parent: Id
    thread: Id


class Member(Document):
    """A display name, for cards and exports, where a mention may show as bare digits."""

    collection = "member"
    keyed_by = "user"
    user: OwnerId
    name: Annotated[str, Field(max_length=100)]
    gm: bool | None = None  # whether they had a GM's rights when they last acted
