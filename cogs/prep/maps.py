"""/travel, the map of what the party knows, and a page for each place."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.claims import Claim
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.prep import clocks, haggling, places, stocking, travel
from bot.game.prep.documents import Place, Route
from bot.game.prep.map_view import in_view
from bot.rules.prep.maps import MAX_SPOTS, Link, Spot, labels_of
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option, Row, paragraphs
from bot.ui.folding import MAX_CONTROLS, controls_in, folded
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, back, page, turn_to
from bot.ui.stamps import Stamp
from cogs.prep import clocks as clock_cards
from cogs.prep import place_forms, price_lists, suggestions
from cogs.prep.pages import laid_out, may_edit, menus
from cogs.prep.shelves import browse, contents, shelf_at, shelves_of
from cogs.story.situation import on_the_map

WHOLE = "all"  # the key of the GM's map
_MOST_CLOCKS = 6


@page("map")
async def chart(table: Table, key: str) -> Page:
    key = key if key == WHOLE else ""
    if is_whole := key == WHOLE:
        table.require_gm("see the whole map")
    known, here = places.known(table, everything=is_whole), places.here(table)
    ways = _ways_on(table)
    gauges = list(clocks.visible(table).values())
    spots, links = in_view(table, known, places.known_routes(table, everything=is_whole))
    numbered = [f"{n} {name}" for name, n in labels_of(spots).items() if n[0] == "(" != name[0]]
    nowhere = "The party is not on the map yet." if known else "No places are known yet."
    position = places.position(table)
    where = f"📍 {md.bold(on_the_map(position))} · day {table.one(Calendar).day}"
    body = paragraphs(
        [where if places.is_on_the_map(table) else nowhere],
        [_way(table, *way) for way in ways],
        [] if is_whole else [*map(clock_cards.line, gauges[:_MOST_CLOCKS])],
        [md.small(" · ".join(numbered))],
    )
    costs = _costs(table, ways)
    going = [Option(name, go.key(Stamp.of(cost), name), cost) for name, cost in costs.items()]
    verb = "Travel to" if table.is_gm else "Ask to travel to"
    rows = [
        *menus(verb, go, [] if table.campaign.archived or is_whole else going[:MAX_OPTIONS]),
        *menus("Open a place", place_page, [Option(name, name) for name in known]),
    ]
    cut = f" The nearest {MAX_SPOTS} of {len(known)} are drawn." if len(spots) < len(known) else ""
    card = Card(
        title="The whole map" if is_whole else "The map",
        body=body,
        footer=f"Yellow is here, and blue has been visited.{cut}" if spots else "",
        picture=partial(_png, spots, links) if spots else None,
        picture_name="map.png",
        wide_picture=True,
        rows=rows,
    )
    return laid_out("map", key, card, _buttons(table, here, is_whole), shareable=not is_whole)


def _png(spots: list[Spot], links: list[Link]) -> bytes:
    from bot.rules.prep import map_picture  # an idle bot does without Pillow

    return map_picture.png(spots, links)


def _way(table: Table, route: Route, end: Place) -> str:
    short = " ⚠️ not enough" if travel.shortage(table, route) else ""
    return f"→ {md.bold(end.name)} · {md.esc(places.cost_of(table, route))}{short}"


def _buttons(table: Table, here: Place | None, is_whole: bool) -> list[Button]:
    goal = places.position(table).bound_for
    buttons = [
        *([(travel.arrival(goal), may_edit(table))] if goal else []),
        (turn_to("market", "Market"), here and here.market and not is_whole),
        (turn_to("prices", "Prices seen"), here and not is_whole),
        (turn_to("clocks", "Clocks"), clocks.visible(table) and not is_whole),
        (turn_to("map", "The party's map"), is_whole),
        (turn_to("map", "The whole map", WHOLE), table.is_gm and not is_whole),
        (place_forms.add.button("New place"), may_edit(table) and (is_whole or not (here or goal))),
    ]
    return [button for button, applies in buttons if applies]


@page("place")
async def place_page(table: Table, key: str) -> Page:
    place = places.named(table, key)
    if table.is_gm:
        return _gms_page(table, place)
    is_visited, heard_of = (
        places.is_visited(table, place),
        {r.key for r in places.known_routes(table)},
    )
    ways = [_way(table, r, end) for r, end in places.routes_from(table, place) if r.key in heard_of]
    text = md.esc(place.text) if is_visited else "The party has not been here."
    card = Card(title=md.esc(place.name), body=paragraphs([text], ways))
    return laid_out("place", place.name, card, [turn_to("map", "Map")])


def _gms_page(table: Table, place: Place) -> Page:
    name, ways = place.name, places.routes_from(table, place)
    terms = haggling.in_words(table.ruleset, place.haggle) or "none"
    shelves = shelves_of(place)
    wares = [contents(shelves)] if shelves else _priced(place, place.market)
    body = paragraphs(
        [md.esc(place.text), place.gm_text and f"🔒 {md.esc(place.gm_text)}"],
        [_way(table, r, end) + (f" · 🎲 {md.esc(r.table)}" if r.table else "") for r, end in ways],
        [*wares, md.small(f"Haggling: {terms}") if wares else "No market."],
    )
    rows = browse(shelves, shelf_page, lambda number: f"{number}#{name}")
    buttons = []
    if may_edit(table):
        ends = [Option(end.name, place_forms.key_of(end.name, place)) for _, end in ways]
        rows += [] if shelves else _changing(place, place.market)
        rows += menus("Change a route", place_forms.route, ends[:MAX_OPTIONS])
        loading = price_lists.upload.to(name).button("Load a price list")
        buttons = [
            place_forms.ware.to("", name).button("New item"),
            place_forms.route.to("", name).button("New route"),
            place_forms.edit.to(name).button("Edit"),
            *(
                []
                if place == places.here(table)
                else [travel.jump.to(name).button("Move the party here")]
            ),
            place_forms.terms.to(name).button("Set haggling"),
            loading,
            place_forms.delete.to(name).button("Delete"),
        ]
    drawn = Page(Card(title=md.esc(name), body=body, laid_out=True), name, shareable=False)
    card = folded(
        drawn.card,
        ("place", name),
        others=[*controls_in(rows), *buttons],
        exits=[turn_to("map", "Map", WHOLE), back("", "◀ Play")],
        room=MAX_CONTROLS - drawn.most_buttons_added,
    )
    return replace(drawn, card=card)


def _priced(place: Place, names: Iterable[str]) -> list[str]:
    return [f"{md.bold(name)}: {md.esc(stocking.in_words(place.market[name]))}" for name in names]


def _changing(place: Place, names: Iterable[str]) -> list[Row]:
    goods = [Option(name, place_forms.key_of(name, place)) for name in names]
    return [
        *menus("Change a price", place_forms.ware, goods),
        *menus("Describe an item", place_forms.details, goods),
    ]


@page("shelf")
async def shelf_page(table: Table, key: str) -> Page:
    """The key is the shelf's number and then, after a #, the place."""
    table.require_gm(stocking.DEED)
    number, _, name = key.partition("#")
    place = places.named(table, name)
    shelves = shelves_of(place)
    shelf = shelf_at(shelves, number) or shelf_at(shelves, "1")
    names = shelf.names if shelf else list(place.market)
    rows = browse(shelves, shelf_page, lambda number: f"{number}#{place.name}")
    card = Card(
        title=md.esc(f"{place.name}: {shelf.label}" if shelf else place.name),
        body="\n".join(_priced(place, names)) or "No market.",
        rows=[*rows, *(_changing(place, names) if may_edit(table) else [])],
    )
    up = turn_to("place", "◀ Back", place.name)
    return laid_out("shelf", key, card, [up], shareable=False)


@action("travel")
async def go(table: Table, stamp: Stamp, name: Named) -> Report:
    if (cost := _costs(table, _ways_on(table)).get(name)) and stamp != Stamp.of(cost):
        anyway = go.to(Stamp.of(cost), name).button("Travel anyway", "main")
        raise RefusalWithButtons(
            f"The way to {name} is now: {cost}. The party has not left.", anyway
        )
    return await travel.go(table, name)


def _ways_on(table: Table) -> list[tuple[Route, Place]]:
    here = places.here(table)
    return places.routes_from(table, here) if here else []


def _costs(table: Table, ways: list[tuple[Route, Place]]) -> dict[str, str]:
    return {end.name: places.cost_of(table, route) for route, end in ways}


async def show_route(table: Table, claim: Claim) -> tuple[list[str], bool]:
    """For the card of a player's wish to travel."""
    route = table.find(Route, Route.key_for(claim.origin or "", claim.place or ""))
    if route is None or claim.granted is not None:
        return [], False
    return [md.esc(f"From {claim.origin}: {places.cost_of(table, route)}")], False


class Travel(commands.Cog):
    @slash.command(
        description="See the map, or take a route. A player's journey needs a GM's press"
    )
    @slash.describe(to="A place one route away (the map if left out)")
    @slash.autocomplete(to=suggestions.destinations)
    async def travel(self, interaction: Interaction, to: str | None = None) -> None:
        reply = respond(interaction, private=True)
        await (reply.play(travel.go, to) if to else reply.show("map"))
