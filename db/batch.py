"""Everything that one transaction writes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from db import search
from db.connection import Statements
from db.journal import COLUMNS, WROTE, Entry, entry_id, id_range

_PLACEHOLDERS = ", ".join("?" for _ in COLUMNS.split(","))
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
    # Nothing in these can be undone any more, and the old values that allowed it are dropped.
    sealed_campaigns: list[int] = field(default_factory=list)
    last_numbers: dict[int, int] = field(default_factory=dict)
    _entries: list[tuple[Any, ...]] = field(default_factory=list)
    _amended: list[tuple[Any, ...]] = field(default_factory=list)
    _tags: list[tuple[str, int]] = field(default_factory=list)
    _fills_group: bool = False

    def append(self, campaign: int, entry: Entry, tags: Iterable[str]) -> None:
        self._entries.append(entry.row(campaign))
        self.last_numbers[campaign] = entry.number
        self._fills_group |= entry.number % search.GROUP == 0
        self._tags += [(tag, entry_id(campaign, entry.number)) for tag in (*tags, search.UNINDEXED)]

    def amend(self, campaign: int, entry: Entry) -> None:
        self._amended.append((*entry.row(campaign), entry_id(campaign, entry.number)))

    @property
    def earliest_due(self) -> int | None:
        dues = [d.due for d in self.documents.values() if d and d.due is not None]
        return min(dues, default=None)

    def statements(self) -> Statements:
        """Each statement that has rows, with them."""
        ranges = [id_range(campaign) for campaign in self.dropped_campaigns]
        sealed = [id_range(campaign) for campaign in self.sealed_campaigns]
        reindex = self._fills_group or self._amended or ranges
        steps: dict[str, Sequence[Sequence[Any]]] = {
            "REPLACE INTO documents (campaign, ref, body, shelved, due) VALUES (?, ?, ?, ?, ?)": [
                (*key, *stored) for key, stored in self.documents.items() if stored
            ],
            "DELETE FROM documents WHERE campaign = ? AND ref = ?": [
                key for key, stored in self.documents.items() if not stored
            ],
            f"INSERT INTO journal ({COLUMNS}) VALUES ({_PLACEHOLDERS})": self._entries,
            "INSERT INTO tags (tag, entry) VALUES (?, ?)": self._tags,
            **dict(search.CATCH_UP if reindex else ()),
            _AMEND: self._amended,
            "UPDATE journal SET changes = NULL WHERE id BETWEEN ? AND ?": sealed,
            f"DELETE FROM tags WHERE tag GLOB '{WROTE}*' AND entry BETWEEN ? AND ?": sealed,
            "DELETE FROM documents WHERE campaign = ?": [(c,) for c in self.dropped_campaigns],
            "DELETE FROM journal WHERE id BETWEEN ? AND ?": ranges,
            "DELETE FROM tags WHERE entry BETWEEN ? AND ?": ranges,
        }
        return [(sql, rows) for sql, rows in steps.items() if rows]
