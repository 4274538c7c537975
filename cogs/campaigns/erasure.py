"""Erasing a member's data."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.campaigns import erasure
from bot.ui.outgoing.reply import Interaction, respond


class Privacy(commands.Cog):
    @slash.command(
        name="forget-me", description="Erase your characters, words and id from this server's games"
    )
    async def forget_me(self, interaction: Interaction) -> None:
        await respond(interaction, private=True).play_on_server(erasure.ask)
