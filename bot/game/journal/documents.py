"""How far each member has read."""

from bot.game.core.documents.base import Document, OwnerId, Serial


class Bookmark(Document):
    """The newest entry when a member last read a recap."""

    collection = "bookmark"
    keyed_by = "user"
    user: OwnerId
    read_to: Serial
