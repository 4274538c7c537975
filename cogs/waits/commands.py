"""/orders and /waiting."""

from typing import Literal

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.waits import standing_orders
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.wording import CHARACTER


class Waits(commands.Cog):
    @slash.command(description="Say what I may do for you while you are not here")
    @slash.describe(
        effort="The effort to roll with if I miss a deadline; 0 means never roll for me",
        routine="For each day that passes, such as science 3h, recreation 5h; or none",
        away="For how long, such as 5 days; yes for open-ended; back to end it",
        character=CHARACTER,
        fight="Defend for me without asking; or that, and attack if I miss my turn; or ask me",
    )
    @slash.autocomplete(character=autocomplete.controlled)
    async def orders(
        self,
        interaction: Interaction,
        effort: Range[int, 0, 9] | None = None,
        routine: str | None = None,
        away: str | None = None,
        character: str | None = None,
        fight: Literal["defend", "attack", "ask"] | None = None,
    ) -> None:
        await respond(interaction, private=True).play(
            standing_orders.give, effort, routine, away, character, fight
        )

    @slash.command(description="See who owes what, and answer from here")
    async def waiting(self, interaction: Interaction) -> None:
        await respond(interaction).show("waiting")
