"""Bad Apple's rest and rewards."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.bad_apple import resting
from bot.game.core import controls
from bot.rules.bad_apple.days import Rest, Reward
from bot.ui.incoming import autocomplete
from bot.ui.incoming.routes import control
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import WHO


class Resting(commands.Cog):
    @slash.command(description="Recover: sleep for Health, recreation or entertainment for Effort")
    @slash.describe(
        kind="Sleep +2 Health · recreation +2 Effort an hour · entertainment +5 · treatment (GM)",
        hours="Of recreation or entertainment (1 if left out)",
        character="A name, several with commas, or party (your active character if left out)",
    )
    @slash.autocomplete(character=autocomplete.controlled)
    async def rest(
        self,
        interaction: Interaction,
        kind: Rest,
        hours: Range[int, 1, 24] | None = None,
        character: str | None = None,
    ) -> None:
        await respond(interaction).play(resting.rest, kind, hours, character)

    @control(controls.recover, spends="action")
    async def recover(self, reply: Reply, character: int, kind: str, hours: int) -> None:
        await reply.play(resting.recover, character, kind, hours)

    @slash.command(description="GM: hand out pay, a bonus, Reputation or relief from Fatigue")
    @slash.describe(
        who=WHO,
        kind="Pay +2 Credits · bonus +5 Credits · deed +1 Reputation · victory −1 Fatigue",
        count="How many times over, such as weeks of pay",
    )
    @slash.autocomplete(who=autocomplete.who)
    async def reward(
        self, interaction: Interaction, who: str, kind: Reward, count: Range[int, 1, 520] = 1
    ) -> None:
        await respond(interaction).play(resting.reward, who, kind, count)
