"""Telling a journey without its clocks, and without what its days did to the sheets."""

import re

from bot.game.campaigns.erasure import SOMEONE
from cogs.archive.story.entries import Entries
from cogs.archive.story.passages import Journey
from cogs.archive.story.sentences import ENDS
from db.journal import Entry

_CLOCK = r"[▰▱][▰▱ ]*[^▰▱\n]+? \d+/\d+(?:, full|, empty)?(?: · full in [\d,]+ days?)?\."
_NO_REST = (
    r"In the middle of a fight, .+? got no rest\.|Downtime is closed, so no routines [a-z ]+\."
)
_BOOKKEEPING = re.compile(f" ?(?:{_CLOCK}|{_NO_REST})")
_WAY = re.compile(
    rf"(?<=[{ENDS}:”]) (?P<way>(?:[\d,]+ days? from|From) .+?)\.? It is day (?P<day>[\d,]+)\."
)


class Journeys:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._described: set[tuple[str, str]] = set()

    def passage(self, entry: Entry, text: str) -> Journey:
        """A place is described again only if it has changed."""
        told = _BOOKKEEPING.sub("", self._without_sheets(entry))
        if way := _WAY.search(told):
            title, when, words = told[: way.start()], way.expand(r"\1 · day \2"), told[way.end() :]
        else:
            title, when = self._entries.sentences.of(told)[0], ""
            words = told.removeprefix(title)
        secret = _BOOKKEEPING.sub("", text.removeprefix(entry.text)).strip()
        is_new = (title, words) not in self._described
        self._described.add((title, words))
        return Journey(title.removesuffix("."), when, words.strip() if is_new else "", secret)

    def _without_sheets(self, entry: Entry) -> str:
        """Each character whom the days changed has a line, after any that a GM wrote."""
        text = entry.text
        for character in reversed(entry.facts.get("about", ())):
            names = "|".join(map(re.escape, [*self._entries.speakers.names_of(character), SOMEONE]))
            lines = list(re.finditer(rf"(?<=[{ENDS}:”]) (?:{names}): .+?\.(?= |$)", text))
            text = text[: lines[-1].start()] + text[lines[-1].end() :] if lines else text
        return text
