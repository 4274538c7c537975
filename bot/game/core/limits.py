"""How much of each thing a campaign file may hold. Undo keeps to the same limits."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.game.characters.creation import MAX_CHARACTERS, MAX_PER_PLAYER
from bot.game.core import claims
from bot.game.core.documents.base import Document
from bot.game.core.documents.belongings import (
    MAX_MACROS,
    MAX_NOTES,
    MAX_PICTURES,
    Macro,
    Note,
    Picture,
)
from bot.game.core.documents.characters import Character
from bot.game.core.documents.pending import Answer, Claim, Contest
from bot.game.core.unit_of_work import Work
from bot.game.posts import prompts
from bot.game.posts.documents import Cue
from bot.game.prep import documents
from bot.game.requests import opposed_checks, requests
from bot.rules.prep import tables

MAX_ENTRIES = 10_000_000
_MAX_DOCUMENTS = 10_000_000
# Documents that are not shelved are kept in memory while their campaign is played.
MAX_IN_USE = 20_000
_MAX_CHARACTERS_IN_USE = 32_000_000  # of their text

_Share = tuple[str, int, int]  # what a document counts toward, by how much, and the limit


def _by_kind() -> dict[type, tuple[str, int]]:
    return {
        Note: ("notes", MAX_NOTES),
        Picture: ("pictures", MAX_PICTURES),
        documents.RandomTable: ("tables", documents.MAX_TABLES),
        documents.Clock: ("clocks", documents.MAX_CLOCKS),
        documents.Location: ("places", documents.MAX_PLACES),
        documents.Route: ("routes", documents.MAX_ROUTES),
    }


class Tally:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._open_waits: set[int] = set()

    def add(self, document: Document, size: int) -> str:
        """Count a document of `size` characters, and say which limit that breaks, if any."""
        broken = self._count(self._shares(document, size))
        return f"there are more than {broken}, which is the limit" if broken else ""

    def add_in_play(self, document: Document) -> str:
        """Count it only toward the limits that commands keep to, and name any that it breaks."""
        return self._count(self._shares_in_play(document))

    def _count(self, shares: Iterable[_Share]) -> str:
        for noun, amount, limit in shares:
            self._counts[noun] += amount
            if self._counts[noun] > limit:
                return f"{limit:,} {noun}"
        return ""

    def _shares(self, document: Document, size: int) -> Iterator[_Share]:
        yield "documents", 1, _MAX_DOCUMENTS
        if not document.shelved:
            yield "documents in use", 1, MAX_IN_USE
            yield "characters of text in the documents in use", size, _MAX_CHARACTERS_IN_USE
        yield from self._shares_in_play(document)

    def _shares_in_play(self, document: Document | None) -> Iterator[_Share]:
        if limit := _by_kind().get(type(document)):
            yield limit[0], 1, limit[1]
        if isinstance(document, documents.RandomTable):
            yield "rows of tables", len(document.chart.rows), tables.MAX_ROWS_IN_ALL
        if document and not document.shelved:
            yield from self._shares_in_use(document)

    def _shares_in_use(self, document: Document) -> Iterator[_Share]:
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
                yield "open opposed checks", 1, opposed_checks.MAX_OPEN
            case Answer(request=number):
                yield f"rolls owed to request {number}", 1, requests.MAX_ASKED
                yield from self._opening(number, "open requests", requests.MAX_OPEN)
            case Cue(prompt=number):
                yield f"posts owed to prompt {number}", 1, prompts.MAX_ASKED
                yield from self._opening(number, "open prompts", prompts.MAX_OPEN)

    def _opening(self, number: int, noun: str, limit: int) -> Iterator[_Share]:
        if number not in self._open_waits:
            self._open_waits.add(number)
            yield noun, 1, limit


async def broken_by(work: Work, changed: Iterable[tuple[Document | None, Document | None]]) -> str:
    """The limit, such as "500 notes", that these changes have taken a campaign past, if any."""
    added = {new.ref: new for old, new in changed if new and _counted_as(new) - _counted_as(old)}
    tally = Tally()
    for kind in {type(document) for document in added.values()}:
        counts_shelved = kind in _by_kind()
        for other in await (work.fetch_all(kind) if counts_shelved else work.all_in_turns(kind)):
            if other.ref not in added:
                tally.add_in_play(other)
    return next(filter(None, map(tally.add_in_play, added.values())), "")


def _counted_as(document: Document | None) -> Counter[str]:
    return Counter({noun: amount for noun, amount, _ in Tally()._shares_in_play(document)})
