"""Items and Credits."""

from typing import Annotated, Self

from pydantic import Field

from bot.common.model import Count, Name
from bot.game.core.documents.base import CharacterId, Document
from bot.rules.arms import Arms

PARTY = 0
MAX_ITEMS = 250
MAX_ITEM_TEXT = 300

ItemText = Annotated[str, Field(min_length=1, max_length=MAX_ITEM_TEXT)]


class Inventory(Document):
    collection = "inventory"
    keyed_by = "holder"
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


class Purse(Document):
    collection = "purse"
    credits: Count = 0
