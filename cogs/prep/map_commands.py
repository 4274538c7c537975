"""The map, and journeys on it."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.prep import travel
from bot.ui.outgoing.reply import Interaction, respond
from cogs.prep import suggestions


class Travel(commands.Cog):
    @slash.command(
        description="See the map, or take a route. A player's journey needs a GM's press"
    )
    @slash.describe(to="A place one route away (the map if left out)")
    @slash.autocomplete(to=suggestions.destinations)
    async def travel(self, interaction: Interaction, to: str | None = None) -> None:
        reply = respond(interaction, private=True)
        await (reply.play(travel.go, to) if to else reply.show("map"))
