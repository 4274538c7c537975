"""Which part of a campaign goes into a book: what every player may read, or one chapter."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from bot.common.errors import Refusal
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.story.sessions import CHAPTER
from db.journal import Entry, Query

# Whether a channel that is open to @everyone may yet shut out one of these members.
Bars = Callable[[int, Collection[int]], bool]

# The journal marks where a part of the story begins, but only its text says where one ends.
_ENDING = re.compile(
    r"(?P<noun>Epic|Chapter) \d+(?:: .*)? ends in (?P<outcome>success|failure)\."
    r"|(?:Side s|S)ession \d+(?:: .*)? ends\."
)
_AT_A_TIME = 250


def every_player(table: Table, bars: Bars) -> Reader:
    """Reads open channels, and closed ones in which every player has played.

    It reads nothing that the caller may not, since anyone in the server can ask for a book.
    """
    places, players = table.all(ChannelInfo), _players(table)
    from_nowhere = replace(table.caller, channels=(EVERYWHERE,), in_thread=False)
    is_open = Reader.everyone_with(from_nowhere, places).channels
    # Whoever has played in a channel, or in any of its threads, sees its public threads too.
    seen_in: dict[int, set[int]] = defaultdict(set)
    for place in places:
        seen_in[place.parent].update(place.members)

    def reaches_all(place: ChannelInfo) -> bool:
        if place.channel in is_open and not bars(place.parent, players):
            return True
        inside = place.members if place.private else seen_in[place.parent]
        return bool(players) and players.issubset(inside)

    shared = {EVERYWHERE, *(place.channel for place in places if reaches_all(place))}
    return Reader(None, False, table.reader.channels & shared)


def _players(table: Table) -> set[int]:
    characters = table.all(Character)
    playing = {c.owner for c in characters if c.owner and not c.retired}
    # The last player in a game that has wound down does not stand for the group.
    return playing if len(playing) > 1 else {c.owner for c in characters if c.owner}


def ending_in(entry: Entry) -> tuple[str, str] | None:
    """What an entry ended, such as ("Chapter", "success") or ("Session", "")."""
    if entry.kind != EntryKind.STORY or "heading" in entry.facts or "acted" in entry.facts:
        return None
    found = _ENDING.match(entry.text)
    return (found["noun"] or "Session", found["outcome"] or "") if found else None


async def chapter_ended_by(table: Table, number: int) -> tuple[Entry, Entry]:
    """The entries that began and ended it."""
    last = await table.journal.get(number)
    ending = ending_in(last) if last and not last.undone_by else None
    if last and ending and ending[0] == "Chapter":
        query = Query(limit=_AT_A_TIME, kind=EntryKind.STORY, standing=True, before=number)
        while entries := await table.journal.find(query):
            if first := next((e for e in entries if e.facts.get("heading") == CHAPTER), None):
                return first, last
            query = replace(query, before=entries[-1].number)
    raise Refusal(
        "That chapter's end was undone, or its record was erased."
        " /campaign export format:html gives the whole story."
    )
