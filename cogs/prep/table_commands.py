"""Random tables."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.game.core.table import Table
from bot.game.prep import tables
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from cogs.prep import tables as cards

_NAME = "The table's name"


@autocomplete.source
async def _names(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    found = (await tables.usable(table)).items()
    return [(name if each.shared else f"{name} (GM only)", name) for name, each in found]


class Tables(commands.GroupCog, group_name="table", group_description="Random tables"):
    @slash.command(description="GM: add a random table (no rows or file: a form to paste it into)")
    @slash.describe(
        name=_NAME,
        rows="Such as: 1-3 Dust; 4-5 [[1d4+1]] pilgrims; 6 [[table Weather]]",
        file="Text, Markdown or CSV, with a row on each line",
        shared="Let the players see and roll it",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        rows: str | None = None,
        file: discord.Attachment | None = None,
        shared: bool = False,
    ) -> None:
        reply = respond(interaction, private=True)
        if rows is None and file is None:
            await cards.add.open(reply, name=name, shared=shared)
        else:
            await reply.play(tables.add, name, await cards.read_rows(reply, rows, file), shared)

    @slash.command(description="Roll on a table")
    @slash.describe(
        name=_NAME, secret="Only you and the GMs see the result (if left out: unless it is shared)"
    )
    @slash.autocomplete(name=_names)
    async def roll(self, interaction: Interaction, name: str, secret: bool | None = None) -> None:
        await respond(interaction, private=secret is not False).play(tables.roll, name, secret)

    @slash.command(description="Read a table, or list them. A GM edits and shares them here")
    @slash.describe(name=f"{_NAME} (the list if left out)")
    @slash.autocomplete(name=_names)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        await respond(interaction).show("table" if name else "tables", name or "")

    @slash.command(description="GM: delete a table")
    @slash.describe(name=_NAME)
    @slash.autocomplete(name=_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await respond(interaction, private=True).play(tables.delete, name)
