"""Places and routes: what the party knows of them, and how a GM changes them."""

from bot.common.display import counted, listed
from bot.common.errors import Refusal, Remedy
from bot.common.text import (
    clean_name,
    clean_prose,
    exact,
    fold,
    once_each,
    pick,
    read_numbered,
    split_list,
)
from bot.game.core import presence, roster
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import Cast
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep import clocks, tables
from bot.game.prep.by_name import by_name, record_for_gms, require_room
from bot.game.prep.documents import (
    MAX_PLACE_TEXT,
    MAX_PLACES,
    MAX_ROUTE_DAYS,
    MAX_ROUTES,
    MAX_SPENDS,
    Clock,
    PartyPosition,
    Place,
    RandomTable,
    Route,
)
from bot.rules.prep.prices import Quote


def position(table: Table) -> PartyPosition | Cast:
    """Of those who are in the caller's scene."""
    cast = presence.cast_here(table)
    return cast if cast and cast.place else table.one(PartyPosition)


def positions(table: Table) -> list[PartyPosition | Cast]:
    return [table.one(PartyPosition), *(cast for cast in table.all(Cast) if cast.place)]


def here(table: Table) -> Place | None:
    """None on the way between two."""
    now = position(table)
    return table.find(Place, fold(now.place)) if now.place and not now.bound_for else None


def is_on_the_map(table: Table) -> bool:
    return table.find(Place, fold(position(table).place or "")) is not None


def _occupied(table: Table) -> set[str]:
    """The keys of the places where someone is. Where a private scene is, only that scene knows."""
    return {
        fold(each.place or "")
        for each in positions(table)
        if isinstance(each, PartyPosition) or presence.is_in_view(table, each.channel)
    }


def is_visited(table: Table, place: Place) -> bool:
    return place.left_on is not None or place.key in _occupied(table)


def _visited(table: Table) -> set[str]:
    left = {place.key for place in table.all(Place) if place.left_on is not None}
    return left | {key for key in _occupied(table) if table.find(Place, key)}


def _is(place: Place, name: str | None) -> bool:
    return fold(name or "") == place.key


def position_of(table: Table, character: Character) -> PartyPosition | Cast:
    cast = presence.cast_of(table, character)
    return cast if cast and cast.place else table.one(PartyPosition)


def is_alongside(one: PartyPosition | Cast, other: PartyPosition | Cast) -> bool:
    return (one.place, one.bound_for) == (other.place, other.bound_for)


def require_here(table: Table, character: Character) -> None:
    if not (character.npc or is_alongside(position_of(table, character), position(table))):
        raise Refusal(f"{character.name} is in another scene, at another place. Do that there.")


def note_leaving(table: Table, leaving: PartyPosition | Cast) -> None:
    if isinstance(leaving, Cast) and not presence.is_common_knowledge(table, leaving.channel):
        return
    if leaving.place and (place := table.find(Place, fold(leaving.place))):
        seen = {item: Quote(buy=w.buy, sell=w.sell, per=w.per) for item, w in place.market.items()}
        table.save(place.replace(left_on=table.one(Calendar).day, seen=seen))


def rejoin(table: Table, cast: Cast) -> None:
    """They come back to the others or, if nobody stayed behind, the party is where they are."""
    if cast.place is None:
        return
    party = table.one(PartyPosition)
    left: PartyPosition | Cast = cast
    if not presence.among(table, roster.party(table), EVERYWHERE):
        left = party
        table.save(party.replace(place=cast.place, bound_for=cast.bound_for, haggled=cast.haggled))
    if left.place != table.one(PartyPosition).place:
        note_leaving(table, left)


def routes_from(table: Table, place: Place) -> list[tuple[Route, Place]]:
    """Each with the place at its other end, nearest first."""
    ends = ((route, route.beyond(place.name)) for route in table.all(Route))
    found = ((route, table.find(Place, fold(end))) for route, end in ends if end)
    return sorted(((r, end) for r, end in found if end), key=lambda p: (p[0].days, p[1].key))


def known_routes(table: Table, *, everything: bool = False) -> list[Route]:
    """Those that begin or end where the party has been."""
    return _routes_at(table, None if everything else _visited(table))


def _routes_at(table: Table, keys: set[str] | None) -> list[Route]:
    return [
        route
        for route in table.all(Route)
        if (keys is None or not keys.isdisjoint(map(fold, route.ends)))
        and all(table.find(Place, fold(end)) for end in route.ends)
    ]


def known(table: Table, *, everything: bool = False) -> dict[str, Place]:
    """Where the party has been, and what is one route away from there."""
    if everything:
        return by_name(table.all(Place))
    been = _visited(table)
    heard_of = {fold(end) for route in _routes_at(table, been) for end in route.ends}
    return by_name(filter(None, (table.find(Place, key) for key in been | heard_of)))


def named(table: Table, query: str) -> Place:
    options = known(table, everything=table.is_gm)
    return pick(query, options, "place", "/travel shows the map.", Remedy.MAP)


def cost_of(table: Table, route: Route) -> str:
    """Such as "3 days, Fuel 2", less the clocks that the caller may not see."""
    seen = {clock.key for clock in clocks.visible(table).values()}
    spent = [f"{name} {count}" for name, count in route.spends.items() if fold(name) in seen]
    return ", ".join([counted(route.days, "day") if route.days else "close by", *spent])


def _free_name(table: Table, text: str, keeping: Place | None = None) -> str:
    name = clean_name(text, "place's name")
    if (same := table.find(Place, fold(name))) and same != keeping:
        raise Refusal(f"There is already a place called {same.name}. Choose another name.")
    return name


def _texts(table: Table, text: str, gm_text: str) -> dict[str, object]:
    return {
        "text": clean_prose(text, "description", MAX_PLACE_TEXT),
        "gm_text": clean_prose(gm_text, "GM's text", MAX_PLACE_TEXT),
        "author": table.caller.user,
    }


def found(table: Table, name: str, text: str = "", gm_text: str = "") -> Place:
    """The party begins in the first place that is made."""
    require_room(len(table.all(Place)), MAX_PLACES, "places")
    fields = {"name": _free_name(table, name), **_texts(table, text, gm_text)}
    if not table.all(Place):
        table.save(PartyPosition.model_validate({"place": fields["name"], "home": fields["name"]}))
    table.save(place := Place.model_validate(fields))
    return place


async def add(table: Table, name: str, text: str = "", gm_text: str = "") -> Report:
    table.require_gm("add a place")
    place = found(table, name, text, gm_text)
    note = "The party is here." if place == here(table) else "Join it to another with a route."
    return record_for_gms(table, f"New place: {place.name}", notes=[note])


async def edit(
    table: Table, query: str, name: str | None, text: str | None, gm_text: str | None
) -> Report:
    table.require_gm("change a place")
    place = old = named(table, query)
    if name is not None:
        place = place.replace(name=_free_name(table, name, old))
    if (text, gm_text) != (None, None):
        texts = (old.text if text is None else text, old.gm_text if gm_text is None else gm_text)
        place = place.replace(**_texts(table, *texts))
    if place == old:
        raise Refusal("That leaves the place just as it was.")
    if place.name != old.name:
        _repoint(table, old, place.name)
    table.save(place)
    was = f"It was {old.name}" if place.name != old.name else ""
    return record_for_gms(table, f"Place changed: {place.name}", was)


async def delete(table: Table, query: str) -> Report:
    table.require_gm("delete a place")
    place = named(table, query)
    in_use = (name for each in positions(table) for name in (each.place, each.bound_for))
    if any(_is(place, name) for name in in_use) and len(table.all(Place)) > 1:
        raise Refusal(f"The party is at {place.name}, or on a route to or from it. Move it first.")
    count = len(routes_from(table, place))
    _repoint(table, place, None)
    went = f"With it went {counted(count, 'route')}" if count else ""
    return record_for_gms(
        table, f"Place deleted: {place.name}", went, notes=["/undo brings it back."]
    )


def _repoint(table: Table, place: Place, name: str | None) -> None:
    """Delete a place, and give what refers to it another name, or none."""
    for route, end in routes_from(table, place):
        table.delete(route)
        table.touch(end.ref)
        if name:
            table.save(route.replace(ends=(name, end.name)))
    for each in positions(table):
        fields = [f for f in ("place", "bound_for", "home") if _is(place, vars(each).get(f))]
        if fields:
            table.save(each.replace(**dict.fromkeys(fields, name)))
    table.delete(place)


def _read_spends(table: Table, text: str) -> dict[str, int]:
    """A clock's name may hold digits, so each part's last word is tried as its number first."""
    pairs = []
    for part in split_list(text):
        name, _, count = part.rpartition(" ")
        is_whole = exact(name, clocks.visible(table)) and count.isdecimal() and len(count) < 5
        pairs += [(name, count)] if is_whole else read_numbered(part, "Fuel 2, Hull 1")
    spends = once_each((clocks.named(table, name).name, int(count)) for name, count in pairs)
    if len(spends) > MAX_SPENDS:
        raise Refusal(f"A route can spend from {MAX_SPENDS} clocks.")
    for name, spent in spends.items():
        if not 1 <= spent <= (size := clocks.named(table, name).size):
            raise Refusal(f"A route can spend 1 to {size} of {name}, which has {size} segments.")
    return spends


async def join(
    table: Table, one: str, other: str, days: int, spends: str = "", rolls: str = ""
) -> Report:
    """Add a route, or change the one between these places."""
    table.require_gm("set a route")
    ends = named(table, one), named(table, other)
    if ends[0] == ends[1]:
        raise Refusal(f"That route leads from {ends[0].name} to itself. Name another place.")
    if not 0 <= days <= MAX_ROUTE_DAYS:
        raise Refusal(f"A route takes 0 to {MAX_ROUTE_DAYS} days.")
    route = Route(
        ends=(ends[0].name, ends[1].name),
        days=days,
        spends=_read_spends(table, spends),
        table=(await tables.named(table, rolls)).name if rolls else None,
    )
    if (old := table.find(Route, route.key)) is None:
        require_room(len(table.all(Route)), MAX_ROUTES, "routes")
    for each in filter(None, (old, route)):
        hold_on_to(table, each)
    table.save(route)
    deed, event = "Route changed" if old else "New route", route.table and f"Rolls {route.table}"
    return record_for_gms(table, f"{deed}: {route.name}", cost_of(table, route), event or "")


async def part(table: Table, one: str, other: str) -> Report:
    table.require_gm("delete a route")
    names = [named(table, query).name for query in (one, other)]
    if (route := table.find(Route, Route.key_for(*names))) is None:
        raise Refusal(f"No route joins {listed(names)}.")
    hold_on_to(table, route)
    table.delete(route)
    return record_for_gms(table, f"Route deleted: {route.name}")


def hold_on_to(table: Table, route: Route) -> None:
    """So that undo never leaves a route without its places or its clocks."""
    for end in route.ends:
        table.touch(Place.ref_for(fold(end)))
    for name in route.spends:
        table.touch(Clock.ref_for(fold(name)))


async def table_of(table: Table, route: Route) -> RandomTable | None:
    return await table.fetch(RandomTable, fold(route.table)) if route.table else None
