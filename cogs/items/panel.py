"""The panel's Items screen, and its forms."""

from typing import Annotated

from bot.common.model import MAX_NAME
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.prep import places
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Amount, Quantity
from bot.ui.card import Card, Option, in_rows, paragraphs
from bot.ui.controls import Asked
from bot.ui.fields import PARTY
from bot.ui.form import Choice, Field
from bot.ui.game_panels import panel_of
from bot.ui.pages import back, page, turn_to
from cogs.items.cards import item_lines

_QUANTITY = Field("quantity", "How many", 13, example="1")
_ARMS = (
    Field("damage", "Damage, if it is a weapon", 20, example="6, or 2d6"),
    Field("armour", "Armour, if it stops damage", 2, example="2"),
)


@page("items", on_panel=True)
async def items(table: Table, key: str) -> Card:
    """Of a character and the party's hold or, with the key "party", of the hold alone."""
    character = None if key == PARTY else roster.controlled(table, key)
    own, hold = Holder(table, character), Holder(table, None)
    buttons = [add.to(key).button("Add an item")]
    if own.inventory.items:
        buttons += [remove.to(key).button("Use up"), give.to(key).button("Give")]
    if own.credits:
        buttons.append(pay.to(key).button("Pay"))
    if character:
        buttons += [give.to(PARTY).button("Take from the hold")] if hold.inventory.items else []
        buttons += panel_of(table).extras(table, character)
    if (place := places.here(table)) and place.market:
        buttons.append(turn_to("market", "Market"))
    return Card(
        title="Items",
        body=paragraphs(*map(_contents, [own, hold] if character else [hold])),
        rows=in_rows(
            [*buttons, items.redraw_button(key), back(character.handle if character else "")], 3
        ),
    )


def _contents(holder: Holder) -> list[str]:
    things = ", ".join(item_lines(holder.inventory)) or "No items."
    cash = md.esc(holder.table.ruleset.cash(holder.credits))
    return [f"{md.bold(holder.subject)} · {cash}", md.esc(things)]


def _holder(table: Table, key: str) -> Holder:
    return Holder(table, None if key == PARTY else roster.controlled(table, key))


def _which(holder: Holder) -> Choice:
    """The newest, if there are more than a menu holds."""
    held = reversed(holder.inventory.items.items())
    return Choice("name", "Item", [Option(inventory.amount_of(*item), item[0]) for item in held])


def _to(table: Table, holder: Holder) -> Choice:
    if holder.character:
        options = [Option("The party", PARTY), *fields.others(table, holder.character)]
    else:
        own = roster.active(table)
        options = fields.people(table, roster.party(table), [own.id] if own else [])
    return Choice("to", "To", options)


@action("item-add")
async def add(
    table: Table,
    key: str = "",
    *,
    to: str = "",
    name: str = "",
    quantity: Quantity = None,
    price: Annotated[int, "a price"] = 0,
    damage: str | None = None,
    armour: Annotated[int | None, "armour"] = None,
) -> Report:
    arms = inventory.Description(damage=damage, armour=armour)
    return await inventory.add(table, name, quantity, key or to, price, arms)


@add.form
async def _ask_new_item(table: Table, key: str) -> Asked:
    """With no key, a GM is asked for whom."""
    asked = [Field("name", "Item", MAX_NAME, required=True), _QUANTITY]
    price = Field("price", f"{table.ruleset.money} to pay, for the lot", 13, example="0")
    arms = _ARMS if table.combat.has_items_as_arms else ()
    if key:
        return f"An item for {_holder(table, key).name}", [*asked, price, *arms]
    table.require_gm("hand out items")
    holders = [Option("The party's hold", PARTY), *fields.people(table, roster.in_play(table))]
    return "Hand out an item", [Choice("to", "To", holders), *asked, *(arms or [price])]


@action("item-remove")
async def remove(table: Table, key: str, *, name: str = "", quantity: Quantity = 1) -> Report:
    return await inventory.remove(table, name, quantity, key)


@remove.form
async def _ask_used(table: Table, key: str) -> Asked:
    return "Use up or drop an item", [_which(_holder(table, key)), _QUANTITY]


@action("item-give")
async def give(
    table: Table, key: str, *, name: str = "", to: str = "", quantity: Quantity = 1
) -> Report:
    return await inventory.give(table, name, to, quantity, key)


@give.form
async def _ask_gift(table: Table, key: str) -> Asked:
    holder = _holder(table, key)
    return f"From {holder.name}", [_which(holder), _to(table, holder), _QUANTITY]


@action("pay")
async def pay(
    table: Table, key: str, *, to: str = "", amount: Amount = 0, reason: str = ""
) -> Report:
    return await inventory.pay(table, to, amount, key, reason)


@pay.form
async def _ask_payment(table: Table, key: str) -> Asked:
    holder = _holder(table, key)
    amount = Field("amount", f"{table.ruleset.money}, of {holder.credits:,}", 13, required=True)
    return f"{holder.subject} pays", [_to(table, holder), amount, fields.REASON]


def player_buttons(table: Table, character: Character) -> list[Button]:
    return [items.to(character.handle).button("Items")]
