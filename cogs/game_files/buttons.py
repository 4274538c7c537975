"""The buttons of a campaign's game file."""

from discord.ext import commands

from bot.game.core.report import Report
from bot.game.game_files import controls, replacing
from bot.ui import form
from bot.ui.card import Card
from bot.ui.incoming.routes import control
from bot.ui.markdown import esc
from bot.ui.outgoing.reply import Reply
from cogs.game_files import cards


class GameFiles(commands.Cog):
    @control(controls.rules_file)
    async def hand_back(self, reply: Reply) -> None:
        await cards.hand_back(reply)

    @control(controls.ask)
    async def ask(self, reply: Reply) -> None:
        await reply.ask(await reply.run(cards.upload_form))

    @control(controls.upload)
    async def upload(self, reply: Reply) -> None:
        reply.private = True
        await cards.offer(reply, form.uploaded(reply.interaction, "file"))

    @control(controls.replace)
    async def replace(self, reply: Reply, proposal: int, seen: int) -> None:
        outcome = await reply.run(replacing.confirm, proposal, seen)
        if isinstance(outcome, Report):
            await reply.update(Card(title="The new rules are in use"))
            await reply.report(outcome)
        else:
            await reply.update(cards.preview_card(outcome))

    @control(controls.keep)
    async def keep(self, reply: Reply, proposal: int) -> None:
        game = await reply.run(replacing.give_up, proposal)
        await reply.update(Card(title=f"{esc(game.title)} stays as it was"))
