"""The characters that a document needs, found by the names of its fields."""

from bot.game.documents.base import Document
from bot.game.documents.belongings import PARTY, Inventory

_NAMING_CHARACTERS = ("character", "challenger", "attacker", "defender", "holder", "active")


def characters_in(document: Document) -> set[int]:
    named = (getattr(document, field, None) for field in _NAMING_CHARACTERS)
    ids = {each for each in (*named, *getattr(document, "order", ())) if each is not None}
    return ids - {PARTY} if isinstance(document, Inventory) else ids
