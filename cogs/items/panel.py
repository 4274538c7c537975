"""Items and Credits."""

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.prep import places
from bot.rules.model import MAX_NAME
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.card import Card, Option, in_rows
from bot.ui.fields import PARTY, whole_number
from bot.ui.form import Choice, Field
from bot.ui.game_panels import controls_of
from bot.ui.panel import REDRAW, Answers, Asked, action, back, paragraphs, screen
from cogs.characters.cards import item_lines
from cogs.prep.pages import turn_to

_QUANTITY = Field("quantity", "How many", 13, example="1")
_ARMS = (
    Field("damage", "Damage, if it is a weapon", 20, example="6, or 2d6"),
    Field("armour", "Armour, if it stops damage", 2, example="2"),
)


@screen("items")
async def items(table: Table, key: str) -> Card:
    """Of a character and the party's hold or, with the key "party", of the hold alone."""
    character = None if key == PARTY else roster.controlled(table, key)
    own, hold = Holder(table, character), Holder(table, None)
    buttons = [add.button("Add", key)]
    if own.inventory.items:
        buttons += [remove.button("Use up", key), give.button("Give", key)]
    if own.credits:
        buttons.append(pay.button("Pay", key))
    if character:
        buttons += [give.button("Take from the hold", PARTY)] * bool(hold.inventory.items)
        buttons += controls_of(table).extras(table, character)
    if (place := places.here(table)) and place.market:
        buttons.append(turn_to("market", "Market"))
    return Card(
        title="Items",
        body=paragraphs(*map(_contents, [own, hold] if character else [hold])),
        rows=in_rows(
            [*buttons, items.button(REDRAW, key), back(character.handle if character else "")], 3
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


def _quantity(answers: Answers) -> int:
    count = whole_number(answers, "quantity", "a quantity")
    return 1 if count is None else count


@action("item-add")
async def add(table: Table, key: str, answers: Answers) -> Report:
    count = whole_number(answers, "quantity", "a quantity")
    price = whole_number(answers, "price", "a price") or 0
    armour = whole_number(answers, "armour", "armour")
    arms = inventory.Description(damage=answers.get("damage") or None, armour=armour)
    return await inventory.add(table, answers["name"], count, key or answers["to"], price, arms)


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
async def remove(table: Table, key: str, answers: Answers) -> Report:
    return await inventory.remove(table, answers["name"], _quantity(answers), key)


@remove.form
async def _ask_used(table: Table, key: str) -> Asked:
    return "Use up or drop an item", [_which(_holder(table, key)), _QUANTITY]


@action("item-give")
async def give(table: Table, key: str, answers: Answers) -> Report:
    return await inventory.give(table, answers["name"], answers["to"], _quantity(answers), key)


@give.form
async def _ask_gift(table: Table, key: str) -> Asked:
    holder = _holder(table, key)
    return f"From {holder.name}", [_which(holder), _to(table, holder), _QUANTITY]


@action("pay")
async def pay(table: Table, key: str, answers: Answers) -> Report:
    amount = whole_number(answers, "amount", "an amount") or 0
    return await inventory.pay(table, answers["to"], amount, key, answers["reason"])


@pay.form
async def _ask_payment(table: Table, key: str) -> Asked:
    holder = _holder(table, key)
    amount = Field("amount", f"{table.ruleset.money}, of {holder.credits:,}", 13, required=True)
    return f"{holder.subject} pays", [_to(table, holder), amount, fields.REASON]
