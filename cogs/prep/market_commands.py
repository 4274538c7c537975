"""Buying, selling and haggling."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.game.items.inventory import Description
from bot.game.prep import haggling, markets, stocking
from bot.rules.prep.prices import MAX_RATES, RATES_EXAMPLE
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.wording import REASON
from cogs.prep import price_lists, suggestions

_ITEM = "The item"
_TRADED = "The item. Put all before it for as many as you can: all fuel"
_QUANTITY = "How many (1 if left out)"
_PLACE = "Which market (the party's if left out)"
_TRADER = "A character, or party (if left out, yours, or the party for its clocks and cargo)"


class Markets(commands.GroupCog, group_name="market", group_description="Trade where the party is"):
    @slash.command(description="See the market where the party is, and trade by menus")
    async def show(self, interaction: Interaction) -> None:
        await respond(interaction).show("market")

    @slash.command(description="Buy from the market")
    @slash.describe(
        item=_TRADED, quantity="How many (1, or a bundle, if left out)", character=_TRADER
    )
    @slash.autocomplete(item=suggestions.for_sale, character=suggestions.traders)
    async def buy(
        self,
        interaction: Interaction,
        item: str,
        quantity: int | None = None,
        character: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(markets.buy, item, quantity, character)

    @slash.command(description="Sell to the market")
    @slash.describe(item=_TRADED, quantity=_QUANTITY, character=_TRADER)
    @slash.autocomplete(item=suggestions.wanted, character=suggestions.traders)
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        quantity: int | None = None,
        character: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(markets.sell, item, quantity, character)

    @slash.command(description="Haggle for the whole party, once on each visit")
    @slash.describe(
        effort="In a game that has effort (the usual if left out)",
        stat="In a game whose checks add one",
        character="Who haggles (your active character if left out)",
        skill="GM: the skill, in place of the market's",
    )
    @slash.autocomplete(
        stat=autocomplete.stats, character=autocomplete.controlled, skill=autocomplete.skills
    )
    async def haggle(
        self,
        interaction: Interaction,
        effort: int | None = None,
        stat: str | None = None,
        character: str | None = None,
        skill: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(haggling.haggle, character, effort, stat, skill)

    @slash.command(name="set", description="GM: put an item on a market, or change it")
    @slash.describe(
        item=_ITEM,
        buy="What the party pays for one",
        sell="What the party is paid for one",
        stock="How many are for sale (no end of them if never set)",
        wants="How many the market will take (any if never set)",
        place=_PLACE,
        clock="Each one bought fills a segment of this clock, such as Fuel",
        text="A line on what it is",
        damage="Makes it a weapon: such as 6 or 2d6",
        armour="Makes it armour: what it takes off each hit",
        skill="The skill that the weapon is used with",
        remove="Take it off the market",
        group="Its shelf in a long market, such as Weapons",
    )
    @slash.autocomplete(
        item=suggestions.wares, place=suggestions.place_names, clock=suggestions.clock_names
    )
    async def set_ware(
        self,
        interaction: Interaction,
        item: str,
        buy: int | None = None,
        sell: int | None = None,
        stock: int | None = None,
        wants: int | None = None,
        place: str | None = None,
        clock: str | None = None,
        text: str | None = None,
        damage: str | None = None,
        armour: int | None = None,
        skill: str | None = None,
        remove: bool = False,
        group: str | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        if remove:
            await reply.play(stocking.remove_ware, item, place)
            return
        what = Description(text=text, damage=damage, armour=armour, skill=skill)
        listing = stocking.Listing(
            buy=buy, sell=sell, stock=stock, wants=wants, clock=clock, group=group, description=what
        )
        await reply.play(stocking.set_ware, item, listing, place)

    @slash.command(description="GM: stock a market from a price list, pasted or in a file")
    @slash.describe(
        file="Text, Markdown or CSV (a form to paste it into if left out)",
        place=_PLACE,
        coins=f"What its coins are worth, if unusual: {RATES_EXAMPLE}",
    )
    @slash.autocomplete(place=suggestions.place_names)
    async def load(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        place: str | None = None,
        coins: slash.Range[str, 1, MAX_RATES] | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        if file:
            await price_lists.load(reply, "", file, place, coins or "")
        else:
            await price_lists.open_form(reply, place, coins or "")

    @slash.command(description="GM: put money in the party's purse, or take some out")
    @slash.describe(amount="How much. Below 0 takes it out", reason=REASON)
    async def fund(self, interaction: Interaction, amount: int, reason: str | None = None) -> None:
        await respond(interaction).play(stocking.fund, amount, reason)
