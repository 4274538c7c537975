"""Characters that are not made yet."""

from typing import Annotated, Literal

from pydantic import Field

from bot.common.model import Frozen, Name
from bot.game.core.documents.base import AnyCharacterId, Document, OwnerId, Serial

MAX_PERSONA_NAME = 100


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
    keyed_by = "user"
    always_shelved = True
    user: OwnerId
    id: Serial
    npc: bool = False
    personas: tuple[Persona, ...]
