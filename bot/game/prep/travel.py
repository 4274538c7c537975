"""Taking a route: its days, what it spends, what happens on the way, and the arrival."""

from collections.abc import Sequence

from bot.common.display import Tone, counted, listed
from bot.common.errors import Refusal
from bot.common.text import checksum, fold
from bot.game.core import claims, presence, roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.documents.items import Purse
from bot.game.core.documents.scenes import Cast
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_with_secrets
from bot.game.core.report import Button, RefusalWithButtons, Report, TooLate
from bot.game.core.routing import Named, button
from bot.game.core.table import Table
from bot.game.fights import ending, lineup
from bot.game.fights.documents import Fight, Fighter
from bot.game.prep import clocks, leads, places, routes, tables
from bot.game.prep.documents import Clock, PartyPosition, Place, Route
from bot.game.story import days as story_days
from bot.game.story.documents import Scene
from bot.rules.tables.calls import Call


async def go(table: Table, query: str) -> Report:
    """A GM sets off at once. A player asks for a GM's press."""
    if table.is_gm:
        table.require_gm("move the party")
        return await _take(table, places.named(table, query))
    goal = places.named(table, query)
    traveller = roster.named(table, None)
    if traveller not in roster.present(table):
        raise Refusal(f"{traveller.name} is in another scene. Ask there.")
    _require_enough(table, route := _route_to(table, goal))
    for other in table.all(Claim):
        if other.kind == "travel" and (other.place, other.origin) == (goal.name, _origin(table)):
            raise Refusal(f"That is already waiting for a GM, as #{other.number}.")
    wish = {"place": goal.name, "origin": _origin(table), "route_sum": _sum_of(route)}
    return claims.ask(table, traveller, "travel", **wish)


def _origin(table: Table) -> str | None:
    return places.position(table).place


def _they(table: Table, one: str, several: str, going: Sequence[Character] = ()) -> str:
    """Such as "The party reaches" or "Mara and Rook reach"."""
    going = going or roster.present(table)
    if not going or going == roster.party(table):
        return f"The party {one}"
    return f"{roster.names(going)} {several if going[1:] else one}"


def _route_to(table: Table, goal: Place) -> Route:
    if bound_for := places.position(table).bound_for:
        raise RefusalWithButtons(
            f"{_they(table, 'is', 'are')} still on the way to {bound_for}.",
            *([arrival(bound_for)] if table.is_gm else []),
        )
    origin = places.here(table)
    if origin == goal:
        raise TooLate(f"The party is already at {goal.name}.")
    if origin and (route := table.find(Route, Route.key_for(origin.name, goal.name))):
        return route
    ways = [end.name for _, end in places.routes_from(table, origin)] if origin else []
    problem = f"No route leads from {origin.name} to {goal.name}." if origin else ""
    choice = f" From here you can go to {listed(ways[:10], 'or')}." if ways else ""
    anyway = jump.to(goal.name).button("Put the party there anyway")
    raise RefusalWithButtons(
        (problem or "The party is not on the map yet.") + choice,
        routes.MAP,
        *([anyway] if table.is_gm else []),
    )


def _spent(table: Table, route: Route) -> list[tuple[Clock, int]]:
    found = ((table.find(Clock, fold(name)), count) for name, count in route.spends.items())
    return [(clock, count) for clock, count in found if clock]


def shortage(table: Table, route: Route) -> str:
    """What the party lacks for a route, of the clocks that the caller may see."""
    lacks = [
        f"{count} {clock.name}, and there is {clock.filled}"
        for clock, count in _spent(table, route)
        if count > clock.filled and (table.is_gm or not clock.gm_only)
    ]
    return "; ".join(lacks)


def _require_enough(table: Table, route: Route) -> None:
    if lacks := shortage(table, route):
        origin = places.here(table)
        offers = [routes.MARKET] if origin and origin.market else []
        advice = "If the story finds a way, a GM adds some on its clock."
        raise RefusalWithButtons(f"That route takes {lacks}. {advice}", *offers, routes.CLOCKS)


def _sum_of(route: Route) -> int:
    return checksum(route.days, route.spends)


def _fights(table: Table) -> list[Fight]:
    """Those that one of the travellers is in."""
    numbers = {f.fight for c in roster.present(table) if (f := table.find(Fighter, c.id))}
    return [fight for fight in table.all(Fight) if fight.number in numbers]


def _require_peace(table: Table, goal: Place) -> None:
    if _fights(table):
        raise RefusalWithButtons(
            "The party is in a fight. It must end before they can travel.",
            go_from_fight.to(goal.name).button("End the fight and travel", "danger"),
        )


@button("leave-fight")
async def go_from_fight(table: Table, query: Named) -> Report:
    table.require_gm("move the party")
    goal = places.named(table, query)
    if places.position(table).bound_for != goal.name:
        _require_enough(table, _route_to(table, goal))
    for fight in _fights(table):
        home = await lineup.home_of(table, fight)
        lineup.announce(table, home, await ending.finish(table, fight, channel=home))
    return await _take(table, goal)


async def _take(table: Table, goal: Place) -> Report:
    if not places.is_on_the_map(table):
        return await jump(table, goal.name)
    if places.position(table).bound_for == goal.name:
        return await arrive(table, goal.name)
    route, origin = _route_to(table, goal), _origin(table)
    _require_enough(table, route)
    _require_peace(table, goal)
    places.hold_on_to(table, route)
    table.touch(route.ref)
    events = await places.table_of(table, route)
    _move(table, goal, arriving=not events)
    spent = [clock.replace(filled=clock.filled - count) for clock, count in _spent(table, route)]
    table.save(*spent)
    filled = {clock.key: clock.filled for clock in table.all(Clock)}
    days = await story_days.let_pass(table, route.days) if route.days else story_days.Days()
    gained = [clock for clock in table.all(Clock) if clock.filled > filled[clock.key]]
    changed = {clock.key: clock for clock in (*spent, *gained)}
    shown, hidden = _clock_lines(table, changed)
    took = f"{counted(route.days, 'day')} from" if route.days else "From"
    when = f"{took} {origin}. It is day {table.one(Calendar).day}."
    if events is None:
        lines = [when, goal.text, *shown, *days.lines]
        return await _reach(
            table, goal, _they(table, "reaches", "reach"), lines, hidden, days.changed
        )
    event = f"{events.name}: {(await tables.draw_from(table, Call(events.name))).text}"
    report = record_with_secrets(
        table,
        EntryKind.TRAVEL,
        f"{_they(table, 'sets', 'set')} out for {goal.name}",
        [when, *shown, *days.lines],
        [event, *hidden],
        Tone.FAIR,
        about=days.changed,
        rolled=True,
    )
    return report.replace(
        warning=f"{report.warning}\nPlay it out if you like, and then press Arrive.",
        warning_offers=[arrival(goal.name), *await leads.named_in(table, event)],
    )


def arrival(name: str) -> Button:
    return arrive.to(name).button(f"Arrive at {name}", "good")


@button("arrive", spends="button")
async def arrive(table: Table, query: Named) -> Report:
    table.require_gm("move the party")
    goal = places.named(table, query)
    if places.position(table).bound_for != goal.name:
        raise TooLate(f"Nobody in this scene is on the way to {goal.name}.")
    _require_peace(table, goal)
    way = places.position(table)
    aboard = [
        c for c in roster.party(table) if places.is_alongside(places.position_of(table, c), way)
    ]
    _move(table, goal)
    return await _reach(table, goal, _they(table, "reaches", "reach", aboard), [goal.text], [])


def _clock_lines(table: Table, changed: dict[str, Clock]) -> tuple[list[str], list[str]]:
    """For everyone, and for the GMs. A deadline is shown even when it has not moved."""
    every = changed | {clock.key: clock for clock in table.all(Clock) if clock.days}
    lines: tuple[list[str], list[str]] = [], []
    for clock in every.values():
        left = clocks.days_left(clock)
        due = f" · full in {counted(left, 'day')}" if left else ""
        lines[clock.gm_only].append(clocks.drawn(clock) + due)
    return lines


@button("place-jump")
async def jump(table: Table, query: Named) -> Report:
    """With no route, no days and no cost."""
    table.require_gm("move the party")
    goal = places.named(table, query)
    if goal == places.here(table):
        raise TooLate(f"The party is already at {goal.name}.")
    _move(table, goal)
    shown, hidden = _clock_lines(table, {})
    return await _reach(table, goal, _they(table, "is at", "are at"), [goal.text, *shown], hidden)


async def _reach(
    table: Table,
    goal: Place,
    deed: str,
    lines: Sequence[str],
    secrets: Sequence[str],
    about: Sequence[Character] = (),
) -> Report:
    title = f"{deed} {goal.name}"
    report = record_with_secrets(
        table, EntryKind.TRAVEL, title, lines, [*secrets, goal.gm_text], Tone.FAIR, about
    )
    market = [routes.MARKET] if goal.market else []
    return report.replace(
        offers=[*market, routes.MAP, shared_routes.PLAY],
        warning_offers=await leads.named_in(table, goal.gm_text),
    )


def _move(table: Table, goal: Place, *, arriving: bool = True) -> None:
    """Those in the caller's scene go, and leave that scene behind."""
    was, going, cast = places.position(table), roster.present(table), presence.cast_here(table)
    if not was.bound_for:
        places.note_leaving(table, was)
    now = (
        {"place": goal.name, "bound_for": None}
        if arriving
        else {"place": was.place, "bound_for": goal.name}
    )
    if was.bound_for == goal.name:  # those who set out together arrive together
        aboard = [each for each in places.positions(table) if places.is_alongside(each, was)]
        table.save(*(each.replace(**now, haggled=None) for each in aboard))
    elif cast and was.place:
        table.save(cast.replace(**now, haggled=None))
    else:
        _leave_casts_behind(table)
        home = table.one(PartyPosition).home or goal.name
        table.save(PartyPosition.model_validate(now | {"home": home}))
    for scene in table.all(Scene) if was.place else ():
        if table.find(Cast, scene.channel) == presence.cast_here(table):
            table.delete(scene)
    for claim in (each for each in table.all(Claim) if each.kind == "travel"):
        if presence.cast_of(table, table.character(claim.character)) == presence.cast_here(table):
            granted = int(claim.place == goal.name)
            table.save(claim.replace(granted=granted, settled_by=table.caller.user))
    # So that a trade cannot be undone from the next port.
    for ref in (goal.ref, Purse.ref_for(), *(each.ref for each in going)):
        table.touch(ref)


def _leave_casts_behind(table: Table) -> None:
    was = table.one(PartyPosition)
    for cast in (each for each in table.all(Cast) if was.place and not each.place):
        table.save(cast.replace(place=was.place, bound_for=was.bound_for, haggled=was.haggled))


async def _grant(table: Table, claim: Claim, character: Character) -> Report:
    goal = table.find(Place, fold(claim.place or ""))
    if goal is None or claim.origin != _origin(table):
        raise Refusal("The party or the map has changed since. Press Decline to close this.")
    if claim.route_sum not in (0, _sum_of(route := _route_to(table, goal))):
        raise RefusalWithButtons(
            f"The route has changed since they asked. It is now: {places.cost_of(table, route)}."
            " Take it from the map, which settles this too.",
            routes.MAP,
        )
    return await _take(table, goal)


CLAIM_KINDS = {
    "travel": claims.ClaimKind(
        lambda claim: f"Asks to travel to {claim.place}",
        _grant,
        guidance="Approving takes the whole party there.",
        noun="journey",
        is_story=True,
    )
}
