"""Which characters a document cannot do without. It goes by the names of its fields."""

from bot.game.documents.base import Document
from bot.game.documents.belongings import PARTY

_NAMING_CHARACTERS = ("character", "challenger", "attacker", "defender", "holder", "active")


def characters_in(document: Document) -> set[int]:
    named = (getattr(document, field, None) for field in _NAMING_CHARACTERS)
    return {each for each in (*named, *getattr(document, "order", ())) if each not in (None, PARTY)}
