"""The forms by which a GM writes places, routes and markets without a pack.

The key of a route's or a ware's form is a number and a place. The number only chooses what the
form is filled with: its answers say what changes.
"""

from collections.abc import Sequence
from typing import TypeVar

from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.documents.belongings import MAX_ITEM_TEXT
from bot.game.documents.prep import MAX_PLACE_TEXT, Location, Ware
from bot.game.party.inventory import Description
from bot.game.prep import haggling, places, stocking
from bot.game.prep.stocking import Listing
from bot.rules.model import MAX_NAME
from bot.ui._panel.parts import Answers, Asked, action
from bot.ui._panel.questions import whole_number
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.form import Choice, Field, Question, Toggle
from bot.ui.prep._parts import to_front

T = TypeVar("T")


def _place(table: Table, name: str) -> Location:
    table.require_gm("change the map and its markets")
    return places.named(table, name)


def _numbered(items: Sequence[T], number: str) -> T | None:
    return items[int(number)] if number.isdecimal() and int(number) < len(items) else None


def _place_fields(name: str = "", text: str = "", gm_text: str = "") -> list[Field]:
    return [
        Field("name", "Name", MAX_NAME, name, required=True),
        Field("text", "What players read when they arrive", MAX_PLACE_TEXT, text, lines=True),
        Field("text_gm", "What only you read then", MAX_PLACE_TEXT, gm_text, lines=True),
    ]


@action("place-add")
async def add(table: Table, key: str, answers: Answers) -> Report:
    return await places.add(table, answers["name"], answers["text"], answers.get("text_gm", ""))


@add.form
async def _ask_place(table: Table, key: str) -> Asked:
    table.require_gm("add a place")
    return "A new place", _place_fields()


@action("place-edit", edits=True, opens=to_front)
async def edit(table: Table, key: str, answers: Answers) -> Report:
    name, text, gm_text = map(answers.get, ("name", "text", "text_gm"))
    return await places.edit(table, key, name, text, gm_text)


@edit.form
async def _ask_changes(table: Table, key: str) -> Asked:
    place = _place(table, key)
    return "Edit a place", _place_fields(place.name, place.text, place.gm_text)


@action("place-delete", opens=to_front)
async def delete(table: Table, key: str, answers: Answers) -> Report:
    return await places.delete(table, key)


@action("route")
async def route(table: Table, key: str, answers: Answers) -> Report:
    start = _place(table, key.partition(":")[2]).name
    if answers.get("delete"):
        return await places.part(table, start, answers["to"])
    days = whole_number(answers, "days", "a number of days") or 0
    return await places.join(table, start, answers["to"], days, answers["spends"], answers["table"])


@route.form
async def _ask_route(table: Table, key: str) -> Asked:
    number, _, name = key.partition(":")
    place = _place(table, name)
    old, end = _numbered(places.routes_from(table, place), number) or (None, None)
    others = [end.name] if end else [n for n in places.known(table, everything=True) if n != name]
    to: Question = Field("to", "To", MAX_NAME, required=True)
    if len(others) <= MAX_OPTIONS:
        to = Choice("to", "To", [Option(n, n, selected=len(others) == 1) for n in others])
    spends = ", ".join(f"{clock} {count}" for clock, count in old.spends.items()) if old else ""
    return f"A route from {place.name}", [
        to,
        Field("days", "Days", 3, str(old.days) if old else "1", required=True),
        Field("spends", "What it spends from clocks", 600, spends, "Fuel 2, Hull 1"),
        Field("table", "A table to roll on the way", MAX_NAME, (old and old.table) or ""),
        *([Toggle("delete", "Delete this route")] if old else []),
    ]


def _ware(table: Table, key: str) -> tuple[Location, Field, Ware]:
    number, _, name = key.partition(":")
    place = _place(table, name)
    item, old = _numbered(list(place.market.items()), number) or ("", Ware())
    return place, Field("name", "Item", MAX_NAME, item, required=True), old


@action("ware")
async def ware(table: Table, key: str, answers: Answers) -> Report:
    number, _, name = key.partition(":")
    place = _place(table, name).name
    buy, sell, stock, wants = (
        whole_number(answers, each, "a number") for each in ("buy", "sell", "stock", "wants")
    )
    if number and buy is None and sell is None:
        return await stocking.remove_ware(table, answers["name"], place)
    listing = Listing(buy=buy, sell=sell, stock=stock, wants=wants, whole=True)
    return await stocking.set_ware(table, answers["name"], listing, place)


@ware.form
async def _ask_ware(table: Table, key: str) -> Asked:
    place, item, old = _ware(table, key)
    gone = "Empty both prices to take it off the market" if item.value else "Empty: not on offer"
    numbers = [
        ("buy", "The party buys it for", old.buy, gone),
        ("sell", "The party sells it for", old.sell, gone),
        ("stock", "How many are for sale", old.stock, "Empty: no end of them"),
        ("wants", "How many the market will take", old.wants, "Empty: any number"),
    ]
    fields = [
        Field(k, label, 13, "" if n is None else str(n), hint) for k, label, n, hint in numbers
    ]
    return f"At {place.name}", [item, *fields]


@action("ware-details")
async def details(table: Table, key: str, answers: Answers) -> Report:
    place = _place(table, key.partition(":")[2]).name
    armour = whole_number(answers, "armour", "armour")
    what = Description(text=answers["text"], damage=answers["damage"], armour=armour)
    listing = Listing(clock=answers["clock"], description=what)
    return await stocking.set_ware(table, answers["name"], listing, place)


@details.form
async def _ask_details(table: Table, key: str) -> Asked:
    place, item, old = _ware(table, key)
    return f"At {place.name}", [
        item,
        Field("text", "A line on what it is", MAX_ITEM_TEXT, old.text),
        Field("clock", "A clock that each one fills", MAX_NAME, old.clock or "", "Fuel"),
        Field("damage", "New damage, to make it a weapon", 20, example="6, or 2d6"),
        Field("armour", "New armour, to make it armour", 2),
    ]


@action("market-terms")
async def terms(table: Table, key: str, answers: Answers) -> Report:
    swing = whole_number(answers, "swing", "a number of per cent") or 0
    return await stocking.set_terms(table, key, answers["skill"], answers["diff"], swing)


@terms.form
async def _ask_terms(table: Table, key: str) -> Asked:
    place = _place(table, key)
    old = place.haggle
    usual = haggling.skill_for(table.ruleset, old.replace(skill=None)) or "Name one"
    return f"Haggling at {place.name}", [
        Field("skill", "Skill", MAX_NAME, old.skill or "", usual),
        Field("diff", "Difficulty", MAX_NAME, old.difficulty or "", "Empty: an average one"),
        Field("swing", "The most that prices move, in per cent", 2, str(old.swing), required=True),
    ]
