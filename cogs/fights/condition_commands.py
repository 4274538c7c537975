"""/condition."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.fights import conditions
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.wording import WHO
from cogs.fights import suggestions


class Conditions(
    commands.GroupCog, group_name="condition", group_description="Dazed, poisoned, inspired…"
):
    @slash.command(
        description="Give a condition. Players may only give themselves one that hinders"
    )
    @slash.describe(
        who=WHO,
        name="Such as Dazed",
        modifier="What it adds to their rolls, such as -2",
        skill="The one skill that it touches (every roll if left out)",
        lasts="Such as 3 rounds, 1d4 days or Mara's next turn (until removed if left out)",
        each="A number that it changes each round or day, such as -1d4 health",
    )
    @slash.autocomplete(
        who=autocomplete.who,
        skill=autocomplete.any_skills,
        lasts=suggestions.spans,
        each=suggestions.changes,
    )
    async def add(
        self,
        interaction: Interaction,
        who: str,
        name: str,
        modifier: Range[int, -10, 10] = 0,
        skill: str | None = None,
        lasts: str | None = None,
        each: str | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        await reply.play(conditions.add, who, name, modifier, skill, lasts, each)

    @slash.command(description="End a condition. Only a GM ends one that a GM gave")
    @slash.describe(who=WHO, name="Which one")
    @slash.autocomplete(who=autocomplete.who, name=suggestions.conditions)
    async def remove(self, interaction: Interaction, who: str, name: str) -> None:
        await respond(interaction, private=True).play(conditions.remove, who, name)
