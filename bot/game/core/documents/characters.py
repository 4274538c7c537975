"""Characters and the people who play them."""

from typing import Annotated, Literal

from pydantic import Field

from bot.game.core.documents.base import (
    AnyCharacterId,
    CharacterId,
    Document,
    Moment,
    OwnerId,
    Serial,
)
from bot.rules.model import Count, Frozen, Name
from bot.rules.registry import AnySheet
from bot.rules.sheet import Activity

MAX_BACKSTORY = 4000
MAX_URL = 500
MAX_PERSONA_NAME = 100
# Stricter than the URL standard, because Discord rejects a whole card that has one odd address.
URL_PATTERN = (
    r"^https?://([A-Za-z0-9-]+\.)+[A-Za-z][A-Za-z0-9-]+(:\d{1,5})?"
    r"([/?][A-Za-z0-9._~:/?#@!$&'()*+,;=%-]*)?$"
)


class Character(Document):
    collection = "character"
    id: Serial
    name: Name
    owner: OwnerId | None  # an NPC has none
    sheet: AnySheet
    portrait: Annotated[str, Field(max_length=MAX_URL, pattern=f"^$|{URL_PATTERN}")] = ""
    backstory: Annotated[str, Field(max_length=MAX_BACKSTORY)] = ""
    retired: bool = False
    retired_by_gm: bool = False  # then only a GM may restore it
    died: bool = False  # and so is retired too
    played: bool = False
    may_give: bool = True
    introduced: bool = False  # an NPC's name is not offered to players until they have met

    @property
    def key(self) -> int:
        return self.id

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def dead(self) -> bool:
        return self.died or self.sheet.dead

    @property
    def fate(self) -> str:
        """Why they are out of play, if they are."""
        return "dead" if self.died else "retired" if self.retired else ""

    @property
    def handle(self) -> str:
        """Names this character in a button, whatever it is renamed to."""
        return f"<id{self.id}>"


class Seat(Document):
    collection = "seat"
    user: OwnerId
    active: CharacterId | None = None
    characters_had: Count = 0

    @property
    def key(self) -> int:
        return self.user


class Draft(Document):
    """A member's character in the builder."""

    collection = "draft"
    user: OwnerId
    id: Serial
    name: Name
    skills: str = ""
    stats: str = ""
    npc: bool = False
    editing: AnyCharacterId | None = None
    focus: str | None = None
    answers: dict[str, str] = Field(default_factory=dict)  # to the backstory questions, by heading
    # A member keeps one draft in each slot: a new character, a new NPC, and a rebuild.
    slot: Literal["", "npc", "rebuild"] = ""
    # For a rebuild, these fields as they were copied from the character.
    copied: dict[Literal["name", "skills", "stats"], str] = Field(default_factory=dict)

    @property
    def key(self) -> int | str:
        return f"{self.user}.{self.slot}" if self.slot else self.user


class Persona(Frozen):
    """Someone in a Tupperbox or PluralKit export. The name may be too long for a character."""

    name: Annotated[str, Field(min_length=1, max_length=MAX_PERSONA_NAME)]
    portrait: str = ""
    backstory: str = ""
    notes: tuple[str, ...] = ()  # what was left out, and why


class Personas(Document):
    """What a member may pick from, out of the last such export that they uploaded."""

    collection = "personas"
    user: OwnerId
    id: Serial
    npc: bool = False
    personas: tuple[Persona, ...]

    @property
    def key(self) -> int:
        return self.user

    @property
    def shelved(self) -> bool:
        return True  # it can be long, and is seldom wanted


class Orders(Document):
    collection = "orders"
    undone_in_parts = True
    goes_with_character = True
    character: CharacterId
    effort: Annotated[int, Field(ge=0, le=9)] | None = None
    routine: Annotated[tuple[Activity, ...], Field(max_length=16)] = ()
    # To defend without being asked, or to do that and also attack when their turn runs out.
    fight: Literal["", "defend", "attack"] = ""

    @property
    def key(self) -> int:
        return self.character


class Absence(Document):
    collection = "absence"
    user: OwnerId
    until: Moment | None  # None lasts until they say that they are back

    @property
    def key(self) -> int:
        return self.user
