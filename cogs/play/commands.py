"""/play, and which front of the panel it opens."""

from contextlib import suppress
from dataclasses import replace

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core import roster, routes
from bot.game.core.server import NoCampaignHere
from bot.game.core.table import Table
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import GM, ONE_SCREEN, Page, page
from cogs.journal.recap import catch_up
from cogs.people import games as my_games
from cogs.play import gm, player
from cogs.seats import joining


class Panel(commands.Cog):
    @slash.command(description="Open your panel: all that you can do, with no more typing")
    @slash.allowed_contexts(guilds=True, dms=True)
    async def play(self, interaction: Interaction) -> None:
        reply = respond(interaction, private=True)
        if interaction.guild_id:
            with suppress(NoCampaignHere):
                await reply.show(routes.PANEL)
                return
        await reply.send(await my_games.card(reply, here=True))


@page(routes.PANEL)
async def draw_front(table: Table, key: str) -> Page:
    """With no key, a GM gets their screen and anyone else their active character's panel."""
    if key == GM or (table.is_gm and not key):
        card, key = await gm.front(table), GM
    elif not key and joining.is_newcomer(table):
        card = joining.front(table, catch_up.button("The story so far"))
    else:
        character = roster.controlled(table, key)
        card, key = await player.front(table, character), character.handle
    return Page(replace(card, laid_out=True), key, shareable=False, page_length=ONE_SCREEN)
