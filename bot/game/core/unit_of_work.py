"""The unit of work over one campaign's documents: it tracks what was read and what changed."""

import asyncio
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from bot.common.model import Outline
from bot.game.core.documents.base import Document, blank_for, type_of
from db.batch import Batch, Stored
from db.changes import Change, old_values
from db.guild_file import AFTER_ANY_KEY, Contents, GuildFile

D = TypeVar("D", bound=Document)
M = TypeVar("M", bound=Outline)

_TEXT_AT_A_TIME = 100_000  # characters parsed, between which other servers get their turn


class UnitOfWork:
    def __init__(self, file: GuildFile, batch: Batch, campaign: int, contents: Contents) -> None:
        self.id = campaign
        self._file = file
        self._batch = batch
        self._contents = contents
        # Those that were written, or fetched from the shelf, by this unit of work.
        self._current: dict[str, Document | None] = {}
        # Documents written since the last journal entry, as they were before.
        self._before: dict[str, Document | None] = {}
        # Some of them as `compare_in_turns` found them, with what undo needs to take them back.
        self._compared: dict[str, tuple[Document | None, list[Change]]] = {}
        self.live_cards: set[int] = set()

    def find(self, kind: type[D], key: int | str = "") -> D | None:
        """A document that is not shelved, or was fetched."""
        document = self._peek(kind.ref_for(key))
        assert document is None or isinstance(document, kind)
        return document

    def one(self, kind: type[D]) -> D:
        """The campaign's only document of a kind, which starts with its defaults."""
        return self.find(kind) or _defaults(kind)

    def all(self, kind: type[D], prefix: str = "") -> list[D]:
        """Every document whose key starts with `prefix`, and that is not shelved."""
        return [document for document in self._under(kind, prefix) if not document.shelved]

    def keys_ending(self, kind: type[D], endings: tuple[str, ...]) -> set[str]:
        """To pick a few out of thousands unread. Some may since have been deleted or shelved."""
        start = kind.ref_for()
        refs = chain(self._contents.refs_under(start), self._current)
        return {r.removeprefix(start) for r in refs if r.endswith(endings) and r.startswith(start)}

    async def all_in_turns(self, kind: type[D]) -> list[D]:
        """As `all`, for a kind of which there may be thousands that have not been read yet."""
        parsed = 0
        for ref in self._contents.refs_under(kind.ref_for()):
            if ref not in self._contents.parsed:
                parsed += len(self._contents.documents[ref])
                self._peek(ref)
            if parsed > _TEXT_AT_A_TIME:
                parsed = 0
                await asyncio.sleep(0)
        return self.all(kind)

    async def fetch(self, kind: type[D], key: int | str) -> D | None:
        await self.fetch_ref(kind.ref_for(key))
        return self.find(kind, key)

    async def fetch_ref(self, ref: str) -> Document | None:
        if ref not in self._current and ref not in self._contents.documents:
            await self._unshelve(ref, ref)
        return self._peek(ref)

    async def fetch_all(self, kind: type[D], prefix: str = "") -> list[D]:
        """Every document whose key starts with `prefix`, shelved or not."""
        await self._unshelve(kind.ref_for(prefix), kind.ref_for(prefix + AFTER_ANY_KEY))
        return self._under(kind, prefix)

    async def outlines(self, kind: type[D], outline: type[M]) -> list[M]:
        """A few fields of each, for a kind whose documents are many and long."""
        start, read = kind.ref_for(), outline.model_validate_json
        found = dict(await self._file.outlines_under(self.id, start, read))
        for (campaign, ref), stored in self._batch.documents.items():
            if campaign == self.id and ref.startswith(start):
                found.pop(ref, None)
                found |= {ref: read(stored.body)} if stored else {}
        return [found[ref] for ref in _in_order(found)]

    async def refs_holding(self, piece: str, prefix: str = "") -> list[str]:
        """Of the stored documents with this in their text, shelved or not."""
        return await self._file.refs_holding(self.id, piece, prefix)

    def save(self, *documents: Document) -> None:
        """Write documents as part of the next journal entry."""
        for document in documents:
            self.touch(document.ref)
            self.put(document.ref, None if document.is_blank else document)

    def delete(self, document: Document) -> None:
        self.touch(document.ref)
        self.put(document.ref, None)

    def touch(self, ref: str) -> None:
        """Mark a ref as written by the next entry.

        Entries that share a ref can only be undone newest first.
        """
        self._before.setdefault(ref, self._peek(ref))

    def leave_as_it_is(self, document: Document) -> None:
        """As `save`, for one that has not changed, without the work of storing it again."""
        self.touch(document.ref)
        self._current[document.ref] = document

    def save_without_undo(self, document: Document) -> None:
        """Write a document outside the journal, where undo does not reach."""
        self.put(document.ref, document)

    def delete_without_undo(self, document: Document) -> None:
        self.put(document.ref, None)

    def put(self, ref: str, document: Document | None) -> None:
        self.live_cards.update(
            each.live_card for each in (self._peek(ref), document) if each and each.live_card
        )
        stored = None
        if document:
            stored = Stored(document.model_dump_json(), document.shelved, document.due)
            reloaded = document.model_validate_json(stored.body)  # never store what cannot load
            if not stored.shelved:
                self._contents.parsed[ref] = stored.body, reloaded
        self._current[ref] = document
        self._batch.documents[self.id, ref] = stored

    def take_written(self) -> dict[str, tuple[Document | None, Document | None]]:
        """What was written since this was last called, before and after."""
        before, self._before = self._before, {}
        return {ref: (old, self._current.get(ref)) for ref, old in before.items()}

    async def compare_in_turns(self) -> None:
        """Before a very large entry, so that recording it does not hold up other servers."""
        for ref, before in list(self._before.items()):
            after = self._current.get(ref)
            self._compared[ref] = after, _old_values(ref, before, after)
            await asyncio.sleep(0)

    def _changes_to(
        self, ref: str, before: Document | None, after: Document | None
    ) -> list[Change]:
        known = self._compared.pop(ref, None)
        return known[1] if known and known[0] is after else _old_values(ref, before, after)

    def _peek(self, ref: str) -> Document | None:
        if ref in self._current:
            return self._current[ref]
        if (body := self._contents.documents.get(ref)) is None:
            return None
        parsed = self._contents.parsed
        if ref not in parsed or parsed[ref][0] != body:
            parsed[ref] = body, type_of(ref).model_validate_json(body)
        document: Document = parsed[ref][1]
        return document

    def _under(self, kind: type[D], prefix: str) -> list[D]:
        start = kind.ref_for(prefix)
        refs = {ref for ref in self._current if ref.startswith(start)}
        refs.update(self._contents.refs_under(start))
        documents = map(self._peek, _in_order(refs))
        return [document for document in documents if isinstance(document, kind)]

    async def _unshelve(self, first: str, last: str) -> None:
        parsed = 0
        for ref, body in (await self._file.documents_between(self.id, first, last)).items():
            if ref not in self._current and ref not in self._contents.documents:
                self._current[ref] = type_of(ref).model_validate_json(body)
                parsed += len(body)
            if parsed > _TEXT_AT_A_TIME:
                parsed = 0
                await asyncio.sleep(0)


def _in_order(refs: Iterable[str]) -> list[str]:
    """Shorter first puts numbered keys in numeric order."""
    return sorted(sorted(refs), key=len)


@cache
def _defaults(kind: type[D]) -> D:
    return kind()


def _old_values(ref: str, before: Document | None, after: Document | None) -> list[Change]:
    if before == after:  # as after most checks, and far quicker than comparing their dumps
        return []
    blank = blank_for(ref)
    return old_values(_dumped(before or blank), _dumped(after or blank))


def _dumped(document: Document | None) -> dict[str, Any] | None:
    return document.model_dump(mode="json") if document else None
