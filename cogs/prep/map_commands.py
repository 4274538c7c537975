"""The map, and journeys on it."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core.table import Table
from bot.game.prep import controls, travel
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.prep import maps, suggestions


class Travel(commands.Cog):
    @slash.command(
        description="See the map, or take a route. A player's journey needs a GM's press"
    )
    @slash.describe(to="A place one route away (the map if left out)")
    @slash.autocomplete(to=suggestions.destinations)
    async def travel(self, interaction: Interaction, to: str | None = None) -> None:
        reply = respond(interaction, private=True)
        await (reply.play(travel.go, to) if to else reply.show("map"))

    @lookup("map")
    async def draw_map(self, table: Table, key: str) -> Page:
        return maps.chart(table, key if key == maps.WHOLE else "")

    @lookup("place")
    async def draw_place(self, table: Table, key: str) -> Page:
        return maps.page(table, key)

    @control(controls.place_jump)
    async def jump(self, reply: Reply, place: str) -> None:
        await reply.play(travel.jump, place)

    @control(controls.leave_fight)
    async def leave_fight(self, reply: Reply, place: str) -> None:
        await reply.play(travel.go_from_fight, place)
