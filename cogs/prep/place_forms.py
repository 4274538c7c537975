"""The forms by which a GM writes places, routes and markets without a pack.

The key of a route's or a ware's form names it and its place, or only the place for a new one.
Each changes only the fields that were edited, since play goes on while a form is open.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.common.text import checksum, clean_name
from bot.game.core.documents.items import MAX_ITEM_TEXT
from bot.game.core.report import Report
from bot.game.core.routes import PANEL
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.items.inventory import Description
from bot.game.prep import haggling, places, stocking
from bot.game.prep.documents import MAX_PLACE_TEXT, MarketItem, Place, Route
from bot.game.prep.stocking import Listing
from bot.rules.prep.prices import shown
from bot.ui.actions import AlreadyThere, action
from bot.ui.answers import whole_number
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question, Toggle


def _handle(name: str) -> str:
    """A form's id has no room for a long name."""
    return f"<{checksum(name):x}>"


def key_of(name: str | None, place: Place) -> str:
    return f"{_handle(name) if name else ''}:{_handle(place.name)}"


def _place(table: Table, key: str) -> Place:
    table.require_gm("change the map and its markets")
    found = next((each for each in table.all(Place) if _handle(each.name) == key), None)
    return found or places.named(table, key)


def _pin_place(table: Table, key: str) -> str:
    return _handle(_place(table, key).name)


def _chosen(names: Sequence[str], wanted: str) -> str | None:
    """None for a new one. A posted menu may give its position in place of a handle."""
    if not wanted:
        return None
    for position, name in enumerate(names):
        if wanted in (_handle(name), str(position)):
            return name
    raise Refusal("That has been renamed or removed since it was shown. Open the place again.")


def _place_fields(name: str = "", text: str = "", gm_text: str = "") -> list[Field]:
    return [
        Field("name", "Name", MAX_NAME, name, required=True),
        Field("text", "What players read when they arrive", MAX_PLACE_TEXT, text, lines=True),
        Field("text_gm", "What only you read then", MAX_PLACE_TEXT, gm_text, lines=True),
    ]


@action("place-add")
async def add(table: Table, *, name: str = "", text: str = "", text_gm: str = "") -> Report:
    return await places.add(table, name, text, text_gm)


@add.form
async def _ask_place(table: Table) -> Asked:
    table.require_gm("add a place")
    return "A new place", _place_fields()


@action("place-edit", edits=True, returns_to=PANEL, pin=_pin_place)
async def edit(
    table: Table,
    key: Named,
    *,
    name: str | None = None,
    text: str | None = None,
    text_gm: str | None = None,
) -> Report:
    return await places.edit(table, _place(table, key).name, name, text, text_gm)


@edit.form
async def _ask_changes(table: Table, key: str) -> Asked:
    place = _place(table, key)
    return "Edit a place", _place_fields(place.name, place.text, place.gm_text)


@action("place-delete", returns_to=PANEL)
async def delete(table: Table, key: Named) -> Report:
    return await places.delete(table, key)


def _route(table: Table, which: str, at: str) -> tuple[Place, str | None, Route | None]:
    place = _place(table, at)
    routes = {end.name: route for route, end in places.routes_from(table, place)}
    end = _chosen(list(routes), which)
    return place, end, routes.get(end or "")


def _pin_route(table: Table, which: str, at: str) -> str:
    place, end, _ = _route(table, which, at)
    return key_of(end, place)


def _route_fields(old: Route | None) -> list[Field]:
    spends = ", ".join(f"{clock} {count}" for clock, count in old.spends.items()) if old else ""
    return [
        Field("days", "Days", 3, str(old.days) if old else "1", required=True),
        Field("spends", "What it spends from clocks", 600, spends, "Fuel 2, Hull 1"),
        Field("table", "A table to roll on the way", MAX_NAME, (old and old.table) or ""),
    ]


@action("route", edits=True, pin=_pin_route)
async def route(
    table: Table, /, which: str, at: Named, *, to: str = "", delete: bool = False, **edited: str
) -> Report:
    place, end, old = _route(table, which, at)
    if end is None:
        end = places.named(table, to).name
        if same := table.find(Route, Route.key_for(place.name, end)):
            there = f"{place.name} and {end} have a route already: {places.cost_of(table, same)}."
            raise AlreadyThere(there, key_of(end, place))
    if delete:
        return await places.part(table, place.name, end)
    given = {field.key: field.value for field in _route_fields(old)} | edited
    days = whole_number(given["days"], "a number of days") or 0
    return await places.join(table, place.name, end, days, given["spends"], given["table"])


@route.form
async def _ask_route(table: Table, which: str, at: str) -> Asked:
    place, end, old = _route(table, which, at)
    if end:
        return f"{place.name} to {end}", [
            *_route_fields(old),
            Toggle("delete", "Delete this route"),
        ]
    others = [name for name in places.known(table, everything=True) if name != place.name]
    to: Question = Field("to", "To", MAX_NAME, required=True)
    if len(others) <= MAX_OPTIONS:
        to = Choice("to", "To", [Option(n, n, selected=len(others) == 1) for n in others])
    return f"A route from {place.name}", [to, *_route_fields(None)]


def _ware(table: Table, which: str, at: str) -> tuple[Place, str | None, MarketItem]:
    place = _place(table, at)
    item = _chosen(list(place.market), which)
    return place, item, place.market[item] if item else MarketItem()


def _pin_ware(table: Table, which: str, at: str) -> str:
    place, item, _ = _ware(table, which, at)
    return key_of(item, place)


def _about_ware(place: Place, item: str | None, fields: list[Field]) -> Asked:
    name = Field("name", "Item", MAX_NAME, item or "", required=True)
    return f"At {place.name}", [name, *fields]


def _emptied(**edited: str | None) -> list[str]:
    return [key for key, text in edited.items() if text is not None and not text.strip()]


def _price(text: str) -> Fraction | int | None:
    """Of one. A number such as 1.500 may mean thousands, and is refused."""
    is_decimal = re.fullmatch(r"0?\.[0-9]{1,4}|[0-9]{1,9}\.[0-9]{1,2}", text.strip())
    return Fraction(text) if is_decimal else whole_number(text, "a number")


def _typed(number: Fraction | int | None) -> str:
    return "" if number is None else shown(number).replace(",", "")


@action("ware", edits=True, pin=_pin_ware)
async def ware(
    table: Table, /, which: str, at: Named, *, name: str | None = None, **edited: str
) -> Report:
    place, item, old = _ware(table, which, at)
    buy, sell = (_price(edited.get(each, "")) for each in ("buy", "sell"))
    stock, wants = (whole_number(edited.get(each, ""), "a number") for each in ("stock", "wants"))
    emptied = _emptied(name=name, **edited)
    if item is None:
        item = clean_name(name or "", "item's name")
        if same := stocking.traded_as(place, item):
            terms = stocking.in_words(place.market[same])
            raise AlreadyThere(f"{place.name} trades {same} already. {terms}.", key_of(same, place))
    elif (buy, sell) == (None, None) and all(
        price in emptied or getattr(old, price) is None for price in ("buy", "sell")
    ):
        return await stocking.remove_ware(table, item, place.name)
    listing = Listing(buy=buy, sell=sell, stock=stock, wants=wants, emptied=emptied, new_name=name)
    return await stocking.set_ware(table, item, listing, place.name)


@ware.form
async def _ask_ware(table: Table, which: str, at: str) -> Asked:
    place, item, old = _ware(table, which, at)
    gone = "Empty both prices to take it off the market" if item else "Empty: not on offer"
    numbers = [
        ("buy", "The party buys it for", old.each(selling=False), gone),
        ("sell", "The party sells it for", old.each(selling=True), gone),
        ("stock", "How many are for sale", old.stock, "Empty: no end of them"),
        ("wants", "How many the market will take", old.wants, "Empty: any number"),
    ]
    fields = [Field(k, label, 13, _typed(n), hint) for k, label, n, hint in numbers]
    return _about_ware(place, item, fields)


@action("ware-details", edits=True, pin=_pin_ware)
async def details(
    table: Table,
    which: str,
    at: Named,
    *,
    name: str | None = None,
    text: str | None = None,
    clock: str | None = None,
    damage: str | None = None,
    armour: str | None = None,
) -> Report:
    place, item, _ = _ware(table, which, at)
    emptied = _emptied(name=name, text=text, clock=clock, damage=damage, armour=armour)
    stops = 0 if "armour" in emptied else whole_number(armour or "", "armour")
    what = Description(text=text, damage=damage, armour=stops)
    listing = Listing(clock=clock, description=what, emptied=emptied, new_name=name)
    return await stocking.set_ware(table, item or "", listing, place.name)


@details.form
async def _ask_details(table: Table, which: str, at: str) -> Asked:
    place, item, old = _ware(table, which, at)
    damage, armour = (old.arms.damage, old.arms.armour) if old.arms else ("", 0)
    fields = [
        Field("text", "A line on what it is", MAX_ITEM_TEXT, old.text),
        Field("clock", "A clock that each one fills", MAX_NAME, old.clock or "", "Fuel"),
        Field("damage", "Damage, if it is a weapon", MAX_NAME, damage, "6, or 2d6"),
        Field("armour", "Armour, if it stops damage", 2, str(armour or "")),
    ]
    return _about_ware(place, item, fields)


@action("market-terms", edits=True, pin=_pin_place)
async def terms(table: Table, /, key: Named, **edited: str) -> Report:
    place = _place(table, key)
    given = {field.key: field.value for field in _terms_fields(table, place)} | edited
    swing = whole_number(given["swing"], "a number of per cent") or 0
    return await stocking.set_terms(table, place.name, given["skill"], given["diff"], swing)


def _terms_fields(table: Table, place: Place) -> list[Field]:
    old = place.haggle
    usual = haggling.skill_for(table.ruleset, old.replace(skill=None)) or "Name one"
    return [
        Field("skill", "Skill", MAX_NAME, old.skill or "", usual),
        Field("diff", "Difficulty", MAX_NAME, old.difficulty or "", "Empty: an average one"),
        Field("swing", "The most that prices move, in per cent", 2, str(old.swing), required=True),
    ]


@terms.form
async def _ask_terms(table: Table, key: str) -> Asked:
    place = _place(table, key)
    return f"Haggling at {place.name}", _terms_fields(table, place)
