"""The order of turns."""

from typing import Literal

from discord import app_commands as slash
from discord.ext import commands

from bot.game.fights import acting, turns
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.wording import DEADLINE, WHO


class Turns(commands.GroupCog, group_name="turn", group_description="Whose turn it is"):
    @slash.command(description="GM: start taking turns")
    @slash.describe(
        who="Names in order, with commas (the whole party if left out)",
        order="Fixed, or any order within each round (fixed if left out)",
        deadline=DEADLINE,
    )
    @slash.autocomplete(who=autocomplete.who)
    async def start(
        self,
        interaction: Interaction,
        who: str | None = None,
        order: Literal["fixed", "any"] = "fixed",
        deadline: str | None = None,
    ) -> None:
        await respond(interaction).play(turns.start, who, order == "fixed", deadline)

    @slash.command(name="next", description="End your turn. A GM can skip anyone's")
    @slash.describe(character="Whose turn to end, when several are up")
    @slash.autocomplete(character=autocomplete.controlled)
    async def pass_on(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).play(acting.next_turn, character)

    @slash.command(description="GM: add characters to the end of the order")
    @slash.describe(who=WHO)
    @slash.autocomplete(who=autocomplete.who)
    async def add(self, interaction: Interaction, who: str) -> None:
        await respond(interaction).play(turns.add, who)

    @slash.command(description="GM: take characters out of the order")
    @slash.describe(who=WHO)
    @slash.autocomplete(who=autocomplete.who)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await respond(interaction).play(turns.remove, who)

    @slash.command(description="GM: stop taking turns")
    async def end(self, interaction: Interaction) -> None:
        await respond(interaction).play(turns.end)
