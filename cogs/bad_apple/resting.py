"""Bad Apple's rest and rewards."""

from typing import Literal

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.bad_apple import resting
from bot.game.characters import routes
from bot.game.core.documents.characters import handle_of
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import care
from bot.rules.bad_apple.days import Rest, Reward
from bot.ui.controls import control
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import WHO


async def _rest(
    table: Table, kind: Rest | Literal["wake"], hours: int | None, query: str | None
) -> Report:
    if table.combat.has_rests:
        return await care.rest(table, kind, query)
    if kind == "wake":
        raise table.ruleset.suggesting("recover", f"{table.ruleset.title} has no roll to wake.")
    return await resting.rest(table, kind, hours, query)


async def _recover(table: Table, character: int, kind: str, hours: int) -> Report:
    if table.combat.has_rests:
        return await care.rest(table, kind, handle_of(character))
    return await resting.recover(table, character, kind, hours)


class Resting(commands.Cog):
    @slash.command(description="Recover: sleep for Health, recreation or entertainment for Effort")
    @slash.describe(
        kind="Sleep heals · recreation or entertainment for Effort · treatment (GM) · try to wake",
        hours="Of recreation or entertainment (1 if left out)",
        character="A name, several with commas, or party (your active character if left out)",
    )
    @slash.autocomplete(character=autocomplete.controlled)
    async def rest(
        self,
        interaction: Interaction,
        kind: Literal["sleep", "recreation", "entertainment", "treatment", "wake"],
        hours: Range[int, 1, 24] | None = None,
        character: str | None = None,
    ) -> None:
        await respond(interaction).play(_rest, kind, hours, character)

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


@control(routes.recover, spends="action")
async def recover(reply: Reply, character: int, kind: str, hours: int) -> None:
    await reply.play(_recover, character, kind, hours)
