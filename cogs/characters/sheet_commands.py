"""/sheet, /party and /adjust."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.characters import resources
from bot.game.core.table import Table
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, page
from bot.ui.wording import CHARACTER, REASON
from cogs.characters.cards import list_card, party_card


class Sheets(commands.Cog):
    @slash.command(description="See a character's sheet")
    @slash.describe(character=CHARACTER)
    @slash.autocomplete(character=autocomplete.readable)
    async def sheet(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).show("sheet", character or "")

    @slash.command(description="See everyone's state at a glance")
    async def party(self, interaction: Interaction) -> None:
        await respond(interaction).show("party")

    @slash.command(description="Change a number on a sheet. Players may only worsen their own")
    @slash.describe(
        stat="Such as Health or Fatigue",
        amount="Such as -3 or 2",
        character="A name, several with commas, or party (your active character if left out)",
        reason=REASON,
        dice="Roll the size for each, such as 1d6. The amount then gives only the sign",
    )
    @slash.autocomplete(stat=autocomplete.adjustable_stats, character=autocomplete.who)
    async def adjust(
        self,
        interaction: Interaction,
        stat: str,
        amount: Range[int, -1_000_000_000, 1_000_000_000],
        character: str | None = None,
        reason: str | None = None,
        dice: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(resources.adjust, stat, amount, character, reason, dice)


@page("party")
async def draw_party(table: Table) -> Page:
    return Page(party_card(table))


@page("characters")
async def draw_characters(table: Table) -> Page:
    return Page(list_card(table), page_length=900)  # short lines fill a screen sooner
