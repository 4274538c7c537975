"""Items, notes, scenes and macros."""

from base64 import b64decode
from typing import Annotated, Self

from pydantic import Field

from bot.game.core.documents.base import AnyCharacterId, CharacterId, Document, Id, OwnerId, Serial
from bot.rules.arms import Arms
from bot.rules.model import Count, Name
from bot.rules.rolls import SavedCheck
from bot.rules.text import fold

PARTY = 0
MAX_ITEMS = 250
MAX_ITEM_TEXT = 300
MAX_NOTES = 500
MAX_NOTE = 4000
MAX_READERS = 50
MAX_PICTURES = 100
MAX_PICTURE = 300 * 1024  # bytes as it is stored, which an imported record has room for
MAX_MACROS = 100
MAX_MACRO = 300

Prose = Annotated[str, Field(min_length=1, max_length=MAX_NOTE)]
ItemText = Annotated[str, Field(min_length=1, max_length=MAX_ITEM_TEXT)]


class Inventory(Document):
    collection = "inventory"
    goes_with_character = True
    holder: CharacterId  # a character, or PARTY
    items: dict[Name, Count] = Field(default_factory=dict, max_length=MAX_ITEMS)
    # These four have the names of `items` as their keys.
    arms: dict[Name, Arms] = Field(default_factory=dict, max_length=MAX_ITEMS)
    texts: dict[Name, ItemText] = Field(default_factory=dict, max_length=MAX_ITEMS)
    skills: dict[Name, Name] = Field(default_factory=dict, max_length=MAX_ITEMS)  # if one was asked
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
    text: Annotated[str, Field(max_length=MAX_NOTE)]  # empty only beside a picture
    author: OwnerId
    gm_only: bool
    channel: Id  # a note is seen by those who can see where it was written
    # If there are any, their players read it wherever that was, and no others but its author.
    readers: Annotated[tuple[AnyCharacterId, ...], Field(max_length=MAX_READERS)] = ()
    has_picture: bool = False

    @property
    def key(self) -> int:
        return self.id

    @property
    def shelved(self) -> bool:
        return True  # notes are long and seldom read, so they are not kept in memory


class Picture(Document):
    """A note's. It is kept apart, so that listing the notes reads no pictures."""

    collection = "picture"
    note: Serial
    author: OwnerId
    base64: Annotated[str, Field(max_length=MAX_PICTURE * 4 // 3)]  # of a WebP

    @property
    def content(self) -> bytes:
        return b64decode(self.base64, validate=True)

    @property
    def key(self) -> int:
        return self.note

    @property
    def shelved(self) -> bool:
        return True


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
