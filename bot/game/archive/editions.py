"""Which part of a campaign goes into a book: what all may read, the known map, one chapter."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from bot.common.display import counted
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core import presence
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.prep import places as prep_places
from bot.game.prep.documents import Place
from bot.game.prep.map_view import in_view
from bot.game.story import endings
from bot.game.story.sessions import CHAPTER
from bot.rules.prep.maps import Link, Spot, labels_of
from db.journal import Entry, Query

# Whether a channel that is open to @everyone may yet shut out one of these members.
Bars = Callable[[int, Collection[int]], bool]

_AT_A_TIME = 250


class KnownPlace(NamedTuple):
    name: str
    key: str  # such as "(1)", if the picture cannot spell its name
    standing: str
    text: str
    ways: str


class KnownMap(NamedTuple):
    places: list[KnownPlace]
    spots: list[Spot]
    links: list[Link]


def known_map(table: Table) -> KnownMap | None:
    """What the party knows, whoever asks. A scene's own place may be a secret."""
    cast = presence.cast_here(table)
    home = table.find(ChannelInfo, cast.home) if cast else None
    with table.acting_in(home) if home else nullcontext():
        return _map_from_here(table)


def _map_from_here(table: Table) -> KnownMap | None:
    known, routes = prep_places.known(table), prep_places.known_routes(table)
    spots, links = in_view(table, known, routes)
    labels, here = labels_of(spots), prep_places.here(table)
    ways: dict[str, list[str]] = defaultdict(list)
    for route in sorted(routes, key=lambda route: (route.days, route.key)):
        length = counted(route.days, "day") if route.days else "close by"
        for start, end in permutations(route.ends):
            ways[fold(start)].append(f"{end}, {length}")
    visited = {place.key for place in known.values() if prep_places.is_visited(table, place)}

    def as_known(place: Place) -> KnownPlace:
        is_visited, label = place.key in visited, labels.get(place.name, place.name)
        standing = "Visited" if is_visited else "Not visited"
        return KnownPlace(
            name=place.name,
            key=label if label[0] == "(" != place.name[0] else "",
            standing="The party is here" if place == here else standing,
            text=place.text if is_visited else "",
            ways=" · ".join(ways[place.key]),
        )

    visited_first = sorted(known.values(), key=lambda place: place.key not in visited)
    return KnownMap(list(map(as_known, visited_first)), spots, links) if spots else None


def whispers(table: Table) -> frozenset[int]:
    return frozenset(whisper.thread for whisper in table.all(Whisper))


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


async def chapter_ended_by(table: Table, number: int) -> tuple[Entry, Entry]:
    """The entries that began and ended it."""
    last = await table.journal.get(number)
    ending = endings.ended_by(last) if last and not last.undone_by else None
    if last and ending and ending.noun == "Chapter":
        query = Query(limit=_AT_A_TIME, kind=EntryKind.STORY, standing=True, before=number)
        while entries := await table.journal.find(query):
            if first := next((e for e in entries if e.facts.get("heading") == CHAPTER), None):
                return first, last
            query = replace(query, before=entries[-1].number)
    raise Refusal(
        "That chapter's end was undone, or its record was erased."
        " /campaign export format:html gives the whole story."
    )
