"""Telling a scene without the bookkeeping of who is in it."""

import re

from bot.game.core.entry_kinds import EntryKind
from cogs.archive.story.entries import Entries
from cogs.archive.story.passages import Scene
from db.journal import Entry

_SET, _OPENED, _CLOSED_EMPTY = "The scene. ", "A scene for ", "A scene is closed."
_BACK = (" is back.", " are back.")


def is_scene(entry: Entry, text: str) -> bool:
    return entry.kind == EntryKind.NOTE and bool(entry.facts.get("scene") or text.startswith(_SET))


class Scenes:
    """Show it every entry of a scene that the reader may read, in order."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._casts: dict[int, set[int]] = {}  # by channel, those who were seen to leave

    def passage(self, entry: Entry, text: str) -> Scene | None:
        """An opening may have no words, and then only marks its channel as one of the story."""
        title, cast = self._entries.sentences.of(text)[0], set(entry.facts.get("about", ()))
        words = _without_added_stop(text.removeprefix(title).strip())
        if title.startswith(_OPENED):
            is_new = entry.channel not in self._casts
            self._casts[entry.channel] = cast
            return Scene(words) if words or is_new else None
        if title == _CLOSED_EMPTY:
            return Scene(words) if words else None
        if title.endswith(_BACK):
            still_apart = {c: who for c, who in self._casts.items() if who.isdisjoint(cast)}
            was_seen, self._casts = still_apart != self._casts, still_apart
            if not (words or was_seen):
                return None
        return Scene(_without_added_stop(text.removeprefix(_SET)))


def _without_added_stop(words: str) -> str:
    """The journal ends every text with a full stop, even one that ends in `*` or `||`."""
    return re.sub(r"(?<=[.!?…])([*_~|\"']{1,6})\.$", r"\1", words)
