"""The life that a member is rolling."""

from typing import Annotated

from pydantic import Field

from bot.common.model import Count
from bot.game.core.documents.base import Document, OwnerId, Serial
from bot.rules.adventurer.careers.life import Life

MAX_LISTED = 10


class Lives(Document):
    """It lies outside the journal, so that no undo takes a roll back."""

    collection = "lives"
    keyed_by = "user"
    always_shelved = True
    user: OwnerId
    begun: Count = 0
    life: Life | None = None
    # The entries with the rolls of the latest that were saved or given up.
    ended: Annotated[tuple[Serial, ...], Field(max_length=MAX_LISTED)] = ()
