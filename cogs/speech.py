"""Speaking as a character."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core import controls, roster
from bot.game.narrative import speech
from bot.ui.card import Card
from bot.ui.cards.speech import plain_post, post_text, receipt
from bot.ui.form import Field, Form
from bot.ui.incoming import autocomplete
from bot.ui.incoming.inline_rolls import read_script
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.incoming.routes import control
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.outgoing.unsent_text import with_text
from bot.ui.outgoing.webhooks import Voices, can_carry
from bot.ui.questions import Typed
from bot.ui.wording import CHARACTER

LONGEST_FORM = 4000
EXAMPLE = "I kneel by the coil. [[check science effort:7 diff:20]]"


class Speech(commands.Cog):
    def __init__(self) -> None:
        self._voices = Voices()

    @slash.command(
        description="Post as your character, with [[2d6+3]] rolled in place", extras=PROSE
    )
    @slash.describe(
        text="What they say or do (leave out to write a long post)", character=CHARACTER
    )
    @slash.autocomplete(character=autocomplete.controlled)
    async def say(
        self, interaction: Interaction, text: str | None = None, character: str | None = None
    ) -> None:
        reply = respond(interaction, private=True)
        if text is not None:
            await self._post(reply, text, character)
            return
        speaker = await reply.run(speech.speaker, character)
        field = Field("text", "Your post", LONGEST_FORM, example=EXAMPLE, required=True, lines=True)
        await reply.ask(Form(f"Post as {speaker.name}", *controls.say(speaker.id), [field]))

    @control(controls.say)
    async def say_from_form(self, reply: Reply, character: int) -> None:
        text, speaker = reply.typed["text"], roster.handle(character)
        reply.private, reply.command = True, Typed("say", {"text": text, "character": speaker})
        await self._post(reply, text, speaker)

    async def _post(self, reply: Reply, text: str, character: str | None) -> None:
        said = await reply.run(speech.say, read_script(text), character)
        await reply.update_private_source()
        post, rolls = post_text(said), receipt(said)
        attached = rolls if rolls and can_carry(reply.interaction, post, rolls) else None
        message, left = await self._voices.speak(reply.interaction, said.character, post, attached)
        # What the webhook did not carry goes out as the bot's own message.
        unattached = None if attached else rolls
        card = plain_post(said, left) if left else unattached
        if card is None:
            await reply.dismiss()
        elif not (said.character.npc and said.rolls):
            rest = await reply.send(card)
            message = message or rest
        # Not a reply: Discord would show the command behind it, with the NPC's effort.
        elif rest := await reply.post(card):
            await reply.dismiss()
            message = message or rest
        else:
            notice = Card(body="I could not post that here. It stands in `/log`.", private=True)
            await reply.send(with_text(notice, text))
        await reply.finish(message)
