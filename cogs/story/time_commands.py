"""/time."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.core.documents.campaign import Calendar
from bot.game.core.table import Table
from bot.game.story import days as story_days
from bot.ui import markdown as md
from bot.ui.card import Card
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, page


class Days(commands.Cog):
    time = slash.Group(name="time", description="The story clock")

    @time.command(name="advance", description="GM: move the story on by whole days")
    @slash.describe(
        days="How many (1 if left out)", rested="Everyone sleeps each night (true if left out)"
    )
    async def advance_time(
        self, interaction: Interaction, days: Range[int, 1, 365] = 1, rested: bool = True
    ) -> None:
        await respond(interaction).play(story_days.advance, days, rested)

    @time.command(description="GM: allow or stop resting, practice and advancing")
    @slash.rename(is_open="open")
    @slash.describe(is_open="True for a quiet moment, false for action")
    async def downtime(self, interaction: Interaction, is_open: bool) -> None:
        await respond(interaction).play(story_days.set_downtime, is_open)

    @time.command(description="See the day, and what is left of it")
    async def show(self, interaction: Interaction) -> None:
        await respond(interaction).show("time")


@page("time")
async def draw_time(table: Table) -> Page:
    calendar = table.one(Calendar)
    lines = [f"Downtime is **{'open' if calendar.downtime else 'closed'}**."]
    if calendar.real_date is None:
        lines.append("A GM moves the days on with `/time advance`.")
    else:
        lines.append(f"A day also passes at each midnight in {md.esc(calendar.timezone)}.")
    lines += [f"{md.bold(name)} {md.esc(hours)}" for name, hours in story_days.hours_left(table)]
    return Page(Card(title=f"Day {calendar.day}", body="\n".join(lines)))
