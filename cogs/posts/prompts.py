"""Asking the players for a post."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.posts import controls, prompts
from bot.game.posts.documents import Prompt
from bot.game.posts.speech import Voice
from bot.ui.card import Card
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.incoming.routes import board, control
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import DEADLINE
from cogs.posts.prompt_cards import prompt_card
from cogs.posts.speech_cards import say_form


class Prompts(commands.Cog):
    @slash.command(
        description="GM: ask “What do you do?”, and have me chase the posts", extras=PROSE
    )
    @slash.describe(
        text="What they face (just the question if left out)",
        who="Names or @players with commas (the whole party if left out)",
        deadline=DEADLINE,
    )
    @slash.autocomplete(who=autocomplete.players)
    async def prompt(
        self,
        interaction: Interaction,
        text: str | None = None,
        who: str | None = None,
        deadline: str | None = None,
    ) -> None:
        await respond(interaction).play(prompts.ask, text, who, deadline)

    @board(EntryKind.PROMPT)
    async def draw_prompt(self, table: Table, number: int) -> Card | None:
        prompt = await table.fetch(Prompt, number)
        return await prompt_card(table, prompt) if prompt else None

    @control(controls.prompt_post)
    async def write(self, reply: Reply, number: int) -> None:
        character = await reply.run(prompts.answerer, number)
        await reply.ask(say_form(Voice(character.name, character)))

    @control(controls.prompt_pass)
    async def let_pass(self, reply: Reply, number: int) -> None:
        await reply.play(prompts.let_pass, number)

    @control(controls.prompt_close)
    async def move_on(self, reply: Reply, number: int) -> None:
        await reply.play(prompts.move_on, number)
