"""Characters and the people who play them."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.common.model import Count, Name
from bot.game.core.documents.base import (
    CharacterId,
    Document,
    Moment,
    OwnerId,
    Serial,
    Share,
)
from bot.rules.registry import AnySheet
from bot.rules.sheet import Activity

MAX_BACKSTORY = 4000
MAX_URL = 500
# Stricter than the URL standard, because Discord rejects a whole card that has one odd address.
URL_PATTERN = (
    r"^https?://([A-Za-z0-9-]+\.)+[A-Za-z][A-Za-z0-9-]+(:\d{1,5})?"
    r"([/?][A-Za-z0-9._~:/?#@!$&'()*+,;=%-]*)?$"
)

MAX_CHARACTERS = 300
MAX_PER_PLAYER = 100
AWAY_AFTER = 2  # deadlines missed in a row


def handle_of(character: int) -> str:
    return f"<id{character}>"


def id_in(handle: str) -> int:
    return int(handle.removeprefix("<id").removesuffix(">"))


class Character(Document):
    collection = "character"
    keyed_by = "id"
    id: Serial
    name: Name
    owner: OwnerId | None  # an NPC has none
    sheet: AnySheet
    portrait: Annotated[str, Field(max_length=MAX_URL, pattern=f"^$|{URL_PATTERN}")] = ""
    backstory: Annotated[str, Field(max_length=MAX_BACKSTORY)] = ""
    retired: bool = False
    retired_by_gm: bool = False  # then only a GM may restore it
    died: bool = False  # and so is retired too
    benched: bool = False  # likewise, but only until their player has a seat
    played: bool = False
    may_give: bool = True
    introduced: bool = False  # an NPC's name is not offered to players until they have met

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def dead(self) -> bool:
        return self.died or self.sheet.dead

    @property
    def fate(self) -> str:
        """Why they are out of play, if they are."""
        if self.benched:
            return "not in the party"
        return "dead" if self.died else "retired" if self.retired else ""

    @property
    def handle(self) -> str:
        """Names this character in a button, whatever it is renamed to."""
        return handle_of(self.id)

    def shares(self) -> Iterator[Share]:
        yield Share(MAX_CHARACTERS, "characters")
        if self.owner:
            yield Share(MAX_PER_PLAYER, f"characters of member {self.owner}")


class Seat(Document):
    collection = "seat"
    keyed_by = "user"
    user: OwnerId
    active: CharacterId | None = None
    characters_had: Count = 0
    # One who is outside has left, or has yet to be let in. One who is removed may not even ask.
    standing: Literal["seated", "outside", "removed"] = "seated"


class Orders(Document):
    collection = "orders"
    keyed_by = "character"
    undone_in_parts = True
    goes_with_character = True
    character: CharacterId
    # None leaves it to the table's default, and 0 is "never roll for me".
    effort: Annotated[int, Field(ge=0, le=9)] | None = None
    routine: Annotated[tuple[Activity, ...], Field(max_length=16)] = ()
    # To defend without being asked, or to do that and also attack when their turn runs out.
    fight: Literal["", "defend", "attack"] = ""


class Absence(Document):
    collection = "absence"
    keyed_by = "user"
    user: OwnerId
    until: Moment | None  # None lasts until they say that they are back


class Missed(Document):
    """How many deadlines a player has missed since they last posted or pressed anything."""

    collection = "missed"
    keyed_by = "user"

    user: OwnerId
    count: Annotated[int, Field(ge=0, le=AWAY_AFTER)] = 0
    at: Moment = 0  # when the latest of them passed
    # Those that only a post set. Missing them marks nobody away, but the move stops waiting.
    moves: Annotated[int, Field(ge=0, le=AWAY_AFTER)] = 0

    @classmethod
    def blank(cls, key: str) -> Self:
        return cls(user=int(key))
