"""Taking a route: its days, what it spends and what happens on the way, as one entry."""

from bot.common.display import Tone, counted, listed
from bot.common.errors import Refusal
from bot.common.text import checksum, fold
from bot.game.core import claims, roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.documents.items import Purse
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_with_secrets
from bot.game.core.report import RefusalWithButtons, Report, TooLate
from bot.game.core.routing import Named, button
from bot.game.core.table import Table
from bot.game.fights import ending, lineup
from bot.game.fights.documents import Fight, Fighter
from bot.game.prep import clocks, leads, places, routes, tables
from bot.game.prep.documents import Clock, PartyPosition, Place, Route
from bot.game.story import days as story_days
from bot.rules.prep.prices import Quote


async def go(table: Table, query: str) -> Report:
    """A GM sets off at once. A player asks for a GM's press."""
    if table.is_gm:
        table.require_gm("move the party")
        return await _take(table, places.named(table, query))
    goal = places.named(table, query)
    traveller = roster.named(table, None)
    _require_enough(table, route := _route_to(table, goal))
    for other in table.all(Claim):
        if other.kind == "travel" and (other.place, other.origin) == (goal.name, _origin(table)):
            raise Refusal(f"That is already waiting for a GM, as #{other.number}.")
    wish = {"place": goal.name, "origin": _origin(table), "route_sum": _sum_of(route)}
    return claims.ask(table, traveller, "travel", **wish)


def _origin(table: Table) -> str | None:
    return table.one(PartyPosition).place


def _route_to(table: Table, goal: Place) -> Route:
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
    """Those that someone of the party is in."""
    numbers = {f.fight for c in roster.party(table) if (f := table.find(Fighter, c.id))}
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
    _require_enough(table, _route_to(table, goal))
    for fight in _fights(table):
        home = await lineup.home_of(table, fight)
        lineup.announce(table, home, await ending.finish(table, fight, channel=home))
    return await _take(table, goal)


async def _take(table: Table, goal: Place) -> Report:
    if places.here(table) is None:
        return await jump(table, goal.name)
    route, origin = _route_to(table, goal), _origin(table)
    _require_enough(table, route)
    _require_peace(table, goal)
    places.hold_on_to(table, route)
    table.touch(route.ref)
    _move(table, goal)
    spent = [clock.replace(filled=clock.filled - count) for clock, count in _spent(table, route)]
    table.save(*spent)
    filled = {clock.key: clock.filled for clock in table.all(Clock)}
    days = story_days.let_pass(table, route.days) if route.days else story_days.Days()
    gained = [clock for clock in table.all(Clock) if clock.filled > filled[clock.key]]
    changed = {clock.key: clock for clock in (*spent, *gained)}
    shown, hidden = _clock_lines(table, changed)
    events = await places.table_of(table, route)
    event = f"{events.name}: {(await tables.draw_from(table, events)).text}" if events else ""
    took = f"{counted(route.days, 'day')} from" if route.days else "From"
    report = record_with_secrets(
        table,
        EntryKind.TRAVEL,
        f"The party reaches {goal.name}",
        [f"{took} {origin}. It is day {table.one(Calendar).day}.", goal.text, *shown, *days.lines],
        [event, *hidden, goal.gm_text],
        Tone.FAIR,
        about=days.changed,
        rolled=bool(events),
    )
    return await _with_ways_on(table, report, goal, event)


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
    title = f"The party is at {goal.name}"
    shown, hidden = _clock_lines(table, {})
    report = record_with_secrets(
        table, EntryKind.TRAVEL, title, [goal.text, *shown], [*hidden, goal.gm_text], Tone.FAIR
    )
    return await _with_ways_on(table, report, goal)


async def _with_ways_on(table: Table, report: Report, goal: Place, event: str = "") -> Report:
    market = [routes.MARKET] if goal.market else []
    return report.replace(
        offers=[*market, routes.MAP, shared_routes.PLAY],
        warning_offers=await leads.named_in(table, f"{event} {goal.gm_text}"),
    )


def _move(table: Table, goal: Place) -> None:
    if origin := places.here(table):
        seen = {name: Quote(buy=ware.buy, sell=ware.sell) for name, ware in origin.market.items()}
        table.save(origin.replace(left_on=table.one(Calendar).day, seen=seen))
    table.save(PartyPosition(place=goal.name, home=table.one(PartyPosition).home or goal.name))
    for claim in (each for each in table.all(Claim) if each.kind == "travel"):
        table.save(
            claim.replace(granted=int(claim.place == goal.name), settled_by=table.caller.user)
        )
    # So that a trade cannot be undone from the next port.
    for ref in (goal.ref, Purse.ref_for(), *(each.ref for each in roster.party(table))):
        table.touch(ref)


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
