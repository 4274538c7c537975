"""The controls of the character builder."""

from discord.ext import commands

from bot.game.characters import building, controls
from bot.game.core import controls as shared_controls
from bot.game.core import roster
from bot.game.core.controls import PLAY
from bot.game.core.table import Table
from bot.rules.registry import OWN_GAME, RULESETS, SHIPPED
from bot.ui.card import Card
from bot.ui.incoming.routes import builder_for, control
from bot.ui.markdown import esc
from bot.ui.outgoing.reply import Reply
from cogs.characters import backstory
from cogs.characters.builder_cards import backstory_form, builder_card, typing_form


class Builder(commands.Cog):
    @builder_for(OWN_GAME, *SHIPPED, *(key for key, game in RULESETS.items() if game.has_builder))
    async def open(self, table: Table, name: str, stats: str, npc: bool) -> Card:
        return builder_card(await building.open_draft(table, name, stats, npc))

    @control(shared_controls.build_edit)
    async def reopen(self, reply: Reply, character: int) -> None:
        await reply.send(builder_card(await reply.run(building.reopen, roster.handle(character))))

    @control(controls.build_skill)
    async def pick_skill(self, reply: Reply, draft: int, page: int = 0) -> None:
        await reply.update(builder_card(await reply.run(building.focus_on, draft, reply.choice)))

    @control(controls.build_level)
    async def pick_level(self, reply: Reply, draft: int, skill: str) -> None:
        build = await reply.run(building.set_level, draft, skill, int(reply.choice))
        await reply.update(builder_card(build))

    @control(controls.build_type)
    async def ask_typed(self, reply: Reply, draft: int) -> None:
        await reply.ask(typing_form(await reply.run(building.current, draft)))

    @control(controls.build_typed)
    async def take_typed(self, reply: Reply, draft: int) -> None:
        await reply.update(builder_card(await reply.run(building.retype, draft, **reply.typed)))

    @control(controls.build_story)
    async def ask_backstory(self, reply: Reply, draft: int) -> None:
        await reply.ask(backstory_form(await reply.run(building.current, draft)))

    @control(controls.build_told)
    async def take_backstory(self, reply: Reply, draft: int) -> None:
        answers = backstory.answers_in(reply.typed)
        await reply.update(builder_card(await reply.run(building.answer, draft, answers)))

    @control(controls.build_afresh)
    async def start_afresh(self, reply: Reply, draft: int) -> None:
        await reply.update(builder_card(await reply.run(building.start_afresh, draft)))

    @control(controls.build_save)
    async def save(self, reply: Reply, draft: int, unskilled: int = 0) -> None:
        try:
            report = await reply.run(building.save, draft, bool(unskilled))
        except building.NoSkills as warning:
            await reply.update(builder_card(await reply.run(building.current, draft), str(warning)))
            return
        await reply.update(Card(title=f"{esc(report.who)} is saved", rows=[[PLAY]]))
        await reply.report(report)
