"""/item and /pay."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.core import roster
from bot.game.core.documents.items import MAX_ITEM_TEXT
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.rules.arms import MAX_ARMOUR
from bot.ui import markdown as md
from bot.ui.card import Card
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, page
from bot.ui.wording import REASON
from cogs.items.cards import described_items

Count = Range[int, 1, 1_000_000_000]
QUANTITY = "How many (1 if left out)"
WHOSE = "A character, or party for the hold (your active character if left out)"
TO = "A character, @player or NPC; or party"


def _readable(table: Table, query: str | None) -> Holder:
    query = query or (None if roster.active(table) else "party")
    holder = inventory.holder_named(table, query, retired=True)
    if holder.npc:
        table.require_gm("see what an NPC carries")
    return holder.as_seen()


@autocomplete.source
async def _items(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    items = _readable(table, options.get("character")).things
    return [(f"{name} ({count:,})", name) for name, count in items.items()]


@autocomplete.source
async def _holders(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    known = roster.known(table)
    gone = [c for c in known if c.retired and (table.is_gm or (c.died and not c.npc))]
    retired = [(f"{c.name} ({c.fate})", c.name) for c in gone]
    return [("party", "party"), *((c.name, c.name) for c in known if not c.retired), *retired]


def _block(holder: Holder) -> str:
    lines = [f"• {md.esc(item)}" for item in described_items(holder)] or ["No items."]
    cash = md.esc(holder.table.ruleset.cash(holder.credits))
    return "\n".join([f"{md.bold(holder.subject)} · {cash}", *lines])


class Items(commands.Cog):
    item = slash.Group(name="item", description="What characters carry, and the party's hold")

    @item.command(description="Gain or buy an item, or say what one that you hold is")
    @slash.describe(
        name="The item",
        quantity=QUANTITY,
        character=WHOSE,
        price="Credits to pay, for the lot",
        damage="Makes it a weapon: such as 6 or 2d6",
        armour="Makes it armour: what it takes off each hit",
        skill="The skill that the weapon is used with",
        text="A line on what it is",
        ranged="Adventurer: it shoots or is thrown (a bow or a gun does, if left out)",
    )
    @slash.autocomplete(character=_holders, skill=autocomplete.skills)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        quantity: Count | None = None,
        character: str | None = None,
        price: Range[int, 0, 1_000_000_000] = 0,
        damage: str | None = None,
        armour: Range[int, 0, MAX_ARMOUR] | None = None,
        skill: str | None = None,
        text: Range[str, 1, MAX_ITEM_TEXT] | None = None,
        ranged: bool | None = None,
    ) -> None:
        what = inventory.Description(
            damage=damage, armour=armour, skill=skill, ranged=ranged, text=text
        )
        reply = respond(interaction, private=bool(character))
        await reply.play(inventory.add, name, quantity, character, price, what)

    @item.command(description="Use up, drop or lose an item")
    @slash.describe(name="The item", quantity=QUANTITY, character=WHOSE)
    @slash.autocomplete(name=_items, character=_holders)
    async def remove(
        self,
        interaction: Interaction,
        name: str,
        quantity: Count | None = None,
        character: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(inventory.remove, name, quantity, character)

    @item.command(description="Hand an item to someone, stow it in the hold, or take it out")
    @slash.describe(name="The item", to=TO, quantity=QUANTITY, character=f"From: {WHOSE}")
    @slash.autocomplete(name=_items, to=_holders, character=_holders)
    async def give(
        self,
        interaction: Interaction,
        name: str,
        to: str,
        quantity: Count | None = None,
        character: str | None = None,
    ) -> None:
        await respond(interaction).play(inventory.give, name, to, quantity, character)

    @item.command(name="list", description="See a character's things, and the party's hold")
    @slash.describe(character="A character, or party (yours and the party's if left out)")
    @slash.autocomplete(character=_holders)
    async def list_items(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).show("items", character or "")

    @slash.command(description="Pay Credits to a character, an NPC or the party's purse")
    @slash.describe(
        to=TO,
        amount="How many Credits",
        character="From: a character, or party for the purse (your active character if left out)",
        reason=REASON,
    )
    @slash.autocomplete(to=_holders, character=_holders)
    async def pay(
        self,
        interaction: Interaction,
        to: str,
        amount: Count,
        character: str | None = None,
        reason: str | None = None,
    ) -> None:
        await respond(interaction).play(inventory.pay, to, amount, character, reason)


@page("items")
async def draw_items(table: Table, key: str) -> Page:
    holder = _readable(table, key)
    shown = [holder, Holder(table, None)] if holder.character and not holder.npc else [holder]
    card = Card(title="Belongings", body="\n\n".join(map(_block, shown)))
    return Page(card, holder.character.handle if holder.character else "party", not holder.npc)
