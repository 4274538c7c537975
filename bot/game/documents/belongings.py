"""Items, notes, scenes and macros."""

from typing import Annotated, Self

from pydantic import Field

from bot.game.documents.base import CharacterId, Document, Id, OwnerId, Serial
from bot.rules.arms import Arms
from bot.rules.model import Count, Name
from bot.rules.rolls import SavedCheck
from bot.rules.text import fold

PARTY = 0
MAX_ITEMS = 250
MAX_ITEM_TEXT = 300
MAX_NOTES = 500
MAX_NOTE = 4000
MAX_MACROS = 100
MAX_MACRO = 300

Prose = Annotated[str, Field(min_length=1, max_length=MAX_NOTE)]
ItemText = Annotated[str, Field(min_length=1, max_length=MAX_ITEM_TEXT)]


class Inventory(Document):
    collection = "inventory"
    goes_with_character = True
    holder: CharacterId  # a character, or PARTY
    items: dict[Name, Count] = Field(default_factory=dict, max_length=MAX_ITEMS)
    # These three have the names of `items` as their keys.
    arms: dict[Name, Arms] = Field(default_factory=dict, max_length=MAX_ITEMS)
    texts: dict[Name, ItemText] = Field(default_factory=dict, max_length=MAX_ITEMS)
    # How many of them a player made up. Those count for nothing until a GM approves them.
    unapproved: dict[Name, Count] = Field(default_factory=dict, max_length=MAX_ITEMS)

    def approved(self, item: str) -> int:
        return max(0, self.items.get(item, 0) - self.unapproved.get(item, 0))

    @classmethod
    def blank(cls, key: str) -> Self:
        return cls(holder=int(key))

    @property
    def key(self) -> int:
        return self.holder


class Purse(Document):
    collection = "purse"
    credits: Count = 0


class Note(Document):
    collection = "note"
    id: Serial
    title: Name
    text: Prose
    author: OwnerId
    gm_only: bool
    channel: Id  # a note is seen by those who can see where it was written

    @property
    def key(self) -> int:
        return self.id

    @property
    def shelved(self) -> bool:
        return True  # notes are long and seldom read, so they are not kept in memory


class Scene(Document):
    collection = "scene"
    channel: Id
    text: Prose
    author: OwnerId

    @property
    def key(self) -> int:
        return self.channel


class Macro(Document):
    collection = "macro"
    user: OwnerId
    name: Name
    dice: Annotated[str, Field(max_length=MAX_MACRO)]  # or, of a check, what it is in words
    check: SavedCheck | None = None
    shared: bool = False  # by a GM, with the whole table

    @property
    def key(self) -> str:
        return f"{self.user}.{fold(self.name)}"
