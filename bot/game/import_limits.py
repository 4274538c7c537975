"""How much of each thing a campaign file may hold. It is counted while the file is being read."""

from collections import Counter
from collections.abc import Iterator

from bot.game import claims, contests, requests
from bot.game.creation import MAX_CHARACTERS, MAX_PER_PLAYER
from bot.game.documents.base import Document
from bot.game.documents.belongings import MAX_MACROS, MAX_NOTES, Macro, Note
from bot.game.documents.characters import Character
from bot.game.documents.pending import Answer, Claim, Contest

MAX_ENTRIES = 10_000_000
MAX_DOCUMENTS = 10_000_000
# Documents that are not shelved are kept in memory while their campaign is played.
MAX_IN_USE = 20_000
MAX_CHARACTERS_IN_USE = 32_000_000  # of their text


class Tally:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._open_requests: set[int] = set()

    def add(self, document: Document, size: int) -> str:
        """Count a document of `size` characters, and say which limit that breaks, if any."""
        for noun, amount, limit in self._shares(document, size):
            self._counts[noun] += amount
            if self._counts[noun] > limit:
                return f"there are more than {limit:,} {noun}, which is the limit"
        return ""

    def _shares(self, document: Document, size: int) -> Iterator[tuple[str, int, int]]:
        """What this document counts toward, by how much, and the limit."""
        yield "documents", 1, MAX_DOCUMENTS
        if isinstance(document, Note):
            yield "notes", 1, MAX_NOTES
        if document.shelved:
            return
        yield "documents in use", 1, MAX_IN_USE
        yield "characters of text in the documents in use", size, MAX_CHARACTERS_IN_USE
        match document:
            case Character(owner=owner):
                yield "characters", 1, MAX_CHARACTERS
                if owner:
                    yield f"characters of member {owner}", 1, MAX_PER_PLAYER
            case Macro(user=user):
                yield f"macros of member {user}", 1, MAX_MACROS
            case Claim(character=character):
                yield f"open claims of character {character}", 1, claims.MAX_OPEN
            case Contest():
                yield "open opposed checks", 1, contests.MAX_OPEN
            case Answer(request=request):
                yield f"rolls owed to request {request}", 1, requests.MAX_ASKED
                if request not in self._open_requests:
                    self._open_requests.add(request)
                    yield "open requests", 1, requests.MAX_OPEN
