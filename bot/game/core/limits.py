"""How much of each thing a campaign file may hold. Undo keeps to the same limits."""

from collections import Counter
from collections.abc import Iterable

from bot.game.core.documents.base import Document, Share
from bot.game.core.unit_of_work import UnitOfWork

MAX_ENTRIES = 10_000_000
_MAX_DOCUMENTS = 10_000_000
# Documents that are not shelved are kept in memory while their campaign is played.
MAX_IN_USE = 20_000
_MAX_CHARACTERS_IN_USE = 32_000_000  # of their text


class Tally:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._open_waits: set[int] = set()

    def add(self, document: Document, size: int) -> str:
        """Count a document of `size` characters, and say which limit that breaks, if any."""
        shares = [Share(_MAX_DOCUMENTS, "documents")]
        if not document.shelved:
            shares += [
                Share(MAX_IN_USE, "documents in use"),
                Share(_MAX_CHARACTERS_IN_USE, "characters of text in the documents in use", size),
            ]
        broken = self._count([*shares, *document.shares()])
        return f"there are more than {broken}, which is the limit" if broken else ""

    def add_in_play(self, document: Document) -> str:
        """Count it only toward the limits that commands keep to, and name any that it breaks."""
        return self._count(document.shares())

    def _count(self, shares: Iterable[Share]) -> str:
        for limit, noun, amount, wait in shares:
            if wait is not None:
                if wait in self._open_waits:
                    continue
                self._open_waits.add(wait)
            self._counts[noun] += amount
            if self._counts[noun] > limit:
                return f"{limit:,} {noun}"
        return ""


async def broken_by(
    work: UnitOfWork, changed: Iterable[tuple[Document | None, Document | None]]
) -> str:
    """The limit, such as "500 notes", that these changes have taken a campaign past, if any."""
    added = {new.ref: new for old, new in changed if new and _counted_as(new) - _counted_as(old)}
    tally = Tally()
    for kind in {type(document) for document in added.values()}:
        for other in await (work.fetch_all(kind) if kind.limit else work.all_in_turns(kind)):
            if other.ref not in added:
                tally.add_in_play(other)
    return next(filter(None, map(tally.add_in_play, added.values())), "")


def _counted_as(document: Document | None) -> Counter[str]:
    return Counter({share.noun: share.amount for share in document.shares()} if document else {})
