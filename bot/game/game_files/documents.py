"""A game file that waits to be confirmed."""

from bot.game.core.documents.base import Document, OwnerId, Serial
from bot.game.core.documents.campaign import GameFileText


class Proposal(Document):
    """A game file that a GM has uploaded, and has yet to confirm."""

    collection = "proposal"
    keyed_by = "user"
    always_shelved = True
    user: OwnerId
    id: Serial
    rules: GameFileText
