"""Everything that one transaction writes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from db import search
from db.connection import Statements
from db.journal import COLUMNS, POST_KINDS, WROTE, Entry, entry_id, id_range

_PLACEHOLDERS = ", ".join("?" for _ in COLUMNS.split(","))
_HOLDING = "id BETWEEN ? AND ? AND instr(changes, ?)"
_AMEND = f"UPDATE journal SET ({COLUMNS}) = ({_PLACEHOLDERS}) WHERE id = ?"


class Stored(NamedTuple):
    body: str
    shelved: bool = False
    due: int | None = None


@dataclass
class Batch:
    # By campaign and ref. None deletes.
    documents: dict[tuple[int, str], Stored | None] = field(default_factory=dict)
    dropped_campaigns: list[int] = field(default_factory=list)
    # Campaigns whose past can no longer be undone. The old values kept for undo are deleted.
    sealed_campaigns: list[int] = field(default_factory=list)
    # The same for only those of a campaign's entries whose old values hold a piece of text.
    sealed_where: list[tuple[int, str]] = field(default_factory=list)
    last_numbers: dict[int, int] = field(default_factory=dict)
    post_channels: set[int] = field(default_factory=set)
    _entries: list[tuple[Any, ...]] = field(default_factory=list)
    _amended: list[tuple[Any, ...]] = field(default_factory=list)
    _tags: list[tuple[str, int]] = field(default_factory=list)
    _untagged: list[tuple[str, int]] = field(default_factory=list)
    _fills_group: bool = False

    def append(self, campaign: int, entry: Entry, tags: Iterable[str]) -> None:
        self.append_row(campaign, entry.number, entry.row(campaign)[1:], tags)

    def append_row(
        self, campaign: int, number: int, cells: Sequence[Any], tags: Iterable[str]
    ) -> None:
        """Append an entry that is already in its stored form: every column but the id."""
        key = entry_id(campaign, number)
        self._entries.append((key, *cells))
        _at, _actor, channel, kind, *_ = cells
        if kind in POST_KINDS:
            self.post_channels.add(channel)
        self.last_numbers[campaign] = number
        self._fills_group |= number % search.GROUP == 0
        self._tags += [(tag, key) for tag in (*tags, search.UNINDEXED)]

    def include(self, other: "Batch") -> None:
        """Also write the documents and the new entries of another batch."""
        self.documents |= other.documents
        self.last_numbers |= other.last_numbers
        self.post_channels |= other.post_channels
        self._entries += other._entries
        self._tags += other._tags
        self._fills_group |= other._fills_group

    def amend(self, campaign: int, entry: Entry) -> None:
        self._amended.append((*entry.row(campaign), entry_id(campaign, entry.number)))
        if entry.kind in POST_KINDS and entry.text:
            self.post_channels.add(entry.channel)

    def retag(self, campaign: int, number: int, old: set[str], new: set[str]) -> None:
        key = entry_id(campaign, number)
        self._untagged += [(tag, key) for tag in old - new]
        self._tags += [(tag, key) for tag in new - old]

    @property
    def earliest_due(self) -> int | None:
        dues = [d.due for d in self.documents.values() if d and d.due is not None]
        return min(dues, default=None)

    def statements(self) -> Statements:
        """Each statement that has rows, with them."""
        ranges = [id_range(campaign) for campaign in self.dropped_campaigns]
        sealed = [id_range(campaign) for campaign in self.sealed_campaigns]
        holding = [(*id_range(campaign), piece) for campaign, piece in self.sealed_where]
        reindex = self._fills_group or self._amended or ranges
        steps: dict[str, Sequence[Sequence[Any]]] = {
            "REPLACE INTO documents (campaign, ref, body, shelved, due) VALUES (?, ?, ?, ?, ?)": [
                (*key, *stored) for key, stored in self.documents.items() if stored
            ],
            "DELETE FROM documents WHERE campaign = ? AND ref = ?": [
                key for key, stored in self.documents.items() if not stored
            ],
            f"INSERT INTO journal ({COLUMNS}) VALUES ({_PLACEHOLDERS})": self._entries,
            "DELETE FROM tags WHERE tag = ? AND entry = ?": self._untagged,
            "INSERT INTO tags (tag, entry) VALUES (?, ?)": self._tags,
            **dict(search.CATCH_UP if reindex else ()),
            f"DELETE FROM tags WHERE tag GLOB '{WROTE}*'"
            f" AND entry IN (SELECT id FROM journal WHERE {_HOLDING})": holding,
            _AMEND: self._amended,
            "UPDATE journal SET changes = NULL WHERE id BETWEEN ? AND ?": sealed,
            f"UPDATE journal SET changes = NULL WHERE {_HOLDING}": holding,
            f"DELETE FROM tags WHERE tag GLOB '{WROTE}*' AND entry BETWEEN ? AND ?": sealed,
            "DELETE FROM documents WHERE campaign = ?": [(c,) for c in self.dropped_campaigns],
            "DELETE FROM journal WHERE id BETWEEN ? AND ?": ranges,
            "DELETE FROM tags WHERE entry BETWEEN ? AND ?": ranges,
        }
        return [(sql, rows) for sql, rows in steps.items() if rows]
