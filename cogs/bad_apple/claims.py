"""Study and favours, asked for in a form."""

from discord.ext import commands

from bot.game.bad_apple import controls, favours, xp_claims
from bot.game.core import roster
from bot.ui.incoming.routes import control
from bot.ui.outgoing.reply import Reply
from cogs.bad_apple import claim_forms


class ClaimForms(commands.Cog):
    @control(controls.study_ask)
    async def ask_insight(self, reply: Reply, character: int) -> None:
        await reply.ask(await reply.run(claim_forms.study_form, character))

    @control(controls.study_typed)
    async def claim_study(self, reply: Reply, character: int) -> None:
        typed = reply.typed
        await reply.play(xp_claims.study, typed["skill"], typed["text"], roster.handle(character))

    @control(controls.favour_ask)
    async def ask_favour(self, reply: Reply, character: int) -> None:
        await reply.ask(await reply.run(claim_forms.favour_form, character))

    @control(controls.favour_typed)
    async def claim_favour(self, reply: Reply, character: int) -> None:
        await reply.play(favours.ask, reply.typed["text"], roster.handle(character))

    @control(controls.favour_price)
    async def price_favour(self, reply: Reply, number: int, price: int) -> None:
        await reply.play(favours.grant, number, price)
