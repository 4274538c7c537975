"""The message commands: Add to story, Edit post and Remove post."""

from functools import partial

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.game.posts import controls, corrections
from bot.rules.display import Tone
from bot.rules.errors import Refusal
from bot.ui.card import Card
from bot.ui.form import Field, Form
from bot.ui.incoming.routes import control
from bot.ui.markdown import page_end
from bot.ui.outgoing import said_posts
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.posts.listening.listener import listener_of
from cogs.posts.listening.messages import Sender
from cogs.posts.speech_cards import LONGEST_FORM

_NOT_SHOWN = "The story has changed, but Discord did not let me change the message."


def _fields(words: str) -> list[Field]:
    """A post can be longer than one field holds."""
    cut = page_end(words, 0, LONGEST_FORM) if len(words) > LONGEST_FORM else len(words)
    fields = [Field("text", "The post", LONGEST_FORM, words[:cut], required=True, lines=True)]
    if rest := words[cut:].strip():
        fields.append(
            Field("rest", "The rest of it", LONGEST_FORM, rest[:LONGEST_FORM], lines=True)
        )
    return fields


def _done(title: str, body: str) -> Card:
    return Card(title=title, body=body, tone=Tone.GOOD, private=True)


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
        route = controls.post_edit(number, int(in_card))
        await reply.ask(Form(f"Edit post #{number}", *route, _fields(words)))

    @control(controls.post_again)
    async def ask_for_new_words(self, reply: Reply, number: int) -> None:
        words = await reply.run(corrections.outdated_words, number)
        route = controls.post_edit(number, 0)
        await reply.ask(Form(f"Post #{number}, as it now reads", *route, _fields(words)))

    @control(controls.post_remove)
    async def remove_outdated(self, reply: Reply, number: int) -> None:
        await reply.play(corrections.remove_outdated, number)

    @control(controls.post_edit)
    async def edit(self, reply: Reply, number: int, in_card: int) -> None:
        reply.private, typed, campaign = True, reply.typed, reply.campaign
        text = "\n".join(filter(None, (typed.get("text"), typed.get("rest"))))
        pages_of = partial(said_posts.pages_of, in_card=bool(in_card))
        said = await reply.run_on_server(corrections.edit, campaign, number, text, pages_of)
        await reply.update_private_source()
        body = (
            "The story has the new words. The message stays as it is: only its author can edit it."
        )
        if said:
            shown = await said_posts.show(reply.interaction.client, said, pages_of(said))
            body = "The old words are gone." if shown else _NOT_SHOWN
        await reply.send(_done("Post edited", body))

    async def remove(self, interaction: Interaction, post: discord.Message) -> None:
        reply = respond(interaction, private=True)
        left = await reply.run_on_server(corrections.remove, post.id)
        body = (
            "Its words are out of the story, and any rolls stay. The message itself is still here."
        )
        if left:
            shown = await said_posts.take_down(interaction.client, left)
            body = "Its words are gone, and any rolls stay." if shown else _NOT_SHOWN
        await reply.send(_done("Post removed", body))
