"""/play, and the controls of the panels that it opens."""

from dataclasses import replace

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core import controls, roster
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.rules.errors import Refusal
from bot.ui import panel
from bot.ui.card import Card
from bot.ui.incoming.refused_answers import RefusedAnswers
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.play import gm, player
from cogs.play.situation import GM

_ONE_PAGE = 3400  # what a laid-out card has room for, beside its heading


class Panel(commands.Cog):
    def __init__(self) -> None:
        self._refused = RefusedAnswers()

    @slash.command(description="Open your panel: all that you can do, with no more typing")
    async def play(self, interaction: Interaction) -> None:
        await respond(interaction).show(controls.PANEL)

    @lookup(controls.PANEL)
    async def draw_front(self, table: Table, key: str) -> Page:
        """With no key, a GM gets their screen and anyone else their active character's panel."""
        if key == GM or (table.is_gm and not key):
            card, key = await gm.front(table), GM
        else:
            character = roster.controlled(table, key)
            card, key = await player.front(table, character), character.handle
        return Page(replace(card, laid_out=True), key, shareable=False, page_length=_ONE_PAGE)

    @lookup(panel.SCREEN)
    async def draw_screen(self, table: Table, key: str) -> Page:
        return Page(await panel.draw(table, key), key, shareable=False, page_length=_ONE_PAGE)

    @control(panel.front_pick)
    async def pick_front(self, reply: Reply) -> None:
        await reply.turn_page(controls.PANEL, reply.choice, 0)

    @control(panel.screen_pick)
    async def pick_screen(self, reply: Reply, name: str, menu: str) -> None:
        await reply.turn_page(panel.SCREEN, f"{name}:{reply.choice}", 0)

    @control(panel.act_pick)
    async def pick_action(self, reply: Reply, name: str, menu: str) -> None:
        await self.ask(reply, name, reply.choice)

    @control(panel.act_ask)
    async def ask(self, reply: Reply, name: str, key: str = "") -> None:
        form = await reply.run(panel.action_named(name).questions, key)
        await (reply.ask(form) if form else self.act(reply, name, key))

    @control(panel.act_retry)
    async def ask_again(self, reply: Reply, name: str, key: str = "") -> None:
        form = await reply.run(panel.action_named(name).questions, key)
        answers = self._refused.recall(reply.interaction, name, key)
        await (reply.ask(form.filled(answers)) if form else self.act(reply, name, key))

    @control(panel.act)
    async def act(self, reply: Reply, name: str, key: str = "") -> None:
        action = panel.action_named(name)
        try:
            result: Report | Card = await reply.run(action.do, key, reply.typed)
        except Refusal as refusal:
            label = "Try again"
            if isinstance(refusal, panel.AlreadyThere):
                label, key = "Change it", refusal.key
            if reply.typed and not isinstance(refusal, TooLate):
                self._refused.keep(reply.interaction, name, key, reply.typed)
                reply.remedies.insert(0, panel.act_retry(name, key).button(label, "main"))
            raise
        if action.opens:
            reply.returns_to = action.look, action.opens(key)
        await (reply.report(result) if isinstance(result, Report) else reply.open(result))
