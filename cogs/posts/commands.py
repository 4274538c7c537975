"""The message commands: Add to story, Edit post and Remove post."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.common.errors import Refusal
from bot.game.posts import corrections
from bot.ui.form import Form
from bot.ui.outgoing import said_posts
from bot.ui.outgoing.reply import Interaction, respond
from cogs.posts.editing import NOT_SHOWN, done_card, post_edit, post_fields
from cogs.posts.listening.listener import listener_of
from cogs.posts.listening.messages import Sender


class Posts(commands.Cog):
    def context_menus(self) -> list[slash.ContextMenu]:
        return [
            slash.ContextMenu(name="Add to story", callback=self.add),
            slash.ContextMenu(name="Edit post", callback=self.ask_to_edit),
            slash.ContextMenu(name="Remove post", callback=self.remove),
        ]

    async def add(self, interaction: Interaction, post: discord.Message) -> None:
        reply, interpreter = (
            respond(interaction, private=True),
            listener_of(interaction).interpreter,
        )
        sender = interpreter.sender(post)
        if sender is Sender.OTHER:
            raise Refusal("That is a bot's message. What /say posted is in the story already.")
        message = interpreter.read(post, reply.services.referee.now(), shown=True)
        member = post.author.id if sender is Sender.MEMBER else None
        await reply.play_on_server(corrections.add, message, member, interpreter.reads_words)

    async def ask_to_edit(self, interaction: Interaction, post: discord.Message) -> None:
        reply = respond(interaction, private=True)
        number, words = await reply.run_on_server(corrections.editable, post.id)
        in_card = post.author == interaction.client.user
        route = post_edit.to(number, in_card)
        await reply.ask(Form(f"Edit post #{number}", route, post_fields(words)))

    async def remove(self, interaction: Interaction, post: discord.Message) -> None:
        reply = respond(interaction, private=True)
        left = await reply.run_on_server(corrections.remove, post.id)
        body = (
            "Its words are out of the story, and any rolls stay. The message itself is still here."
        )
        if left:
            shown = await said_posts.take_down(interaction.client, left)
            body = "Its words are gone, and any rolls stay." if shown else NOT_SHOWN
        await reply.send(done_card("Post removed", body))
