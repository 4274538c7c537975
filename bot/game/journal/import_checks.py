"""What an import checks of the bookmarks."""

from bot.game.core.document_checks import Checks, Problems, Surroundings
from bot.game.journal.documents import Bookmark


def _bookmark(bookmark: Bookmark, around: Surroundings) -> Problems:
    return around.entry(bookmark.read_to)


CHECKS: Checks = {Bookmark: _bookmark}
