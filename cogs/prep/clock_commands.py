"""Clocks, for threats, projects, fuel and hull."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.prep import clocks
from bot.game.prep.documents import MAX_SEGMENTS
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.wording import REASON
from cogs.prep.suggestions import clock_names

_NAME = "The clock's name"


class Clocks(commands.GroupCog, group_name="clock", group_description="Threats, projects and fuel"):
    @slash.command(description="GM: add a clock")
    @slash.describe(
        name=_NAME,
        size=f"How many segments it has, up to {MAX_SEGMENTS}",
        filled="How many are filled to begin with",
        gm_only="Hide it from the players",
        days="Have one segment fill every so many story days",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: int,
        filled: int = 0,
        gm_only: bool = False,
        days: int = 0,
    ) -> None:
        reply = respond(interaction, private=gm_only)
        await reply.play(clocks.add, name, size, filled, gm_only, days)

    @slash.command(description="GM: fill a clock's segments, or empty them")
    @slash.describe(name=_NAME, amount="How many (1 if left out). Below 0 empties", reason=REASON)
    @slash.autocomplete(name=clock_names)
    async def tick(
        self, interaction: Interaction, name: str, amount: int = 1, reason: str | None = None
    ) -> None:
        await respond(interaction, private=True).play(clocks.tick, name, amount, reason)

    @slash.command(name="list", description="See the clocks")
    async def list_clocks(self, interaction: Interaction) -> None:
        await respond(interaction).show("clocks")

    @slash.command(description="GM: delete a clock")
    @slash.describe(name=_NAME)
    @slash.autocomplete(name=clock_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await respond(interaction, private=True).play(clocks.delete, name)
