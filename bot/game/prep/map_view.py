"""Which places and routes a picture of the map has room for."""

from bot.common.text import fold
from bot.game.core.table import Table
from bot.game.prep import places
from bot.game.prep.documents import PartyPosition, Place, Route
from bot.rules.prep.maps import MAX_SPOTS, Link, Spot, rings


def in_view(
    table: Table, known: dict[str, Place], routes: list[Route]
) -> tuple[list[Spot], list[Link]]:
    """The places nearest to the party, beginning with the one that it set out from."""
    names, visit = {place.key: place.name for place in known.values()}, places.position(table)
    links = [Link((names[fold(r.ends[0])], names[fold(r.ends[1])]), r.days) for r in routes]
    here, home = (
        names.get(fold(each or "")) for each in (visit.place, table.one(PartyPosition).home)
    )
    near = [name for ring in rings(here, links) for name in ring] if here else []
    shown = sorted(list(dict.fromkeys([*near, *known]))[:MAX_SPOTS], key=lambda name: name != home)
    spots = [Spot(name, places.is_visited(table, known[name]), name == here) for name in shown]
    return spots, [link for link in links if set(link.ends) <= set(shown)]
