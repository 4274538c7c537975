"""Speaking as a character, a walk-on or the narrator."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.core import roster
from bot.game.posts import controls, speech
from bot.game.posts.words import NARRATOR
from bot.ui.ambiguity import Typed
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.incoming.routes import control
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import CHARACTER
from cogs.posts import speaking
from cogs.posts.speech_cards import say_form
from cogs.rolls.inline_rolls import read_script


class Speech(commands.Cog):
    @slash.command(
        description="Post as your character or narrate, with [[2d6+3]] rolled in place",
        extras=PROSE,
    )
    @slash.describe(
        text="What they say or do (leave out to write a long post)",
        character=CHARACTER,
        voice="For a GM: the name of a walk-on who has no sheet, or Narrator",
    )
    @slash.autocomplete(character=autocomplete.controlled)
    async def say(
        self,
        interaction: Interaction,
        text: str | None = None,
        character: str | None = None,
        voice: str | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        if text is None:
            await reply.ask(say_form(await reply.run(speech.voice_for, character, voice)))
        else:
            await self._post(reply, text, character, voice)

    @control(controls.say_ask)
    async def ask_post(self, reply: Reply, character: int) -> None:
        who = (roster.handle(character), None) if character else (None, NARRATOR)
        await reply.ask(say_form(await reply.run(speech.voice_for, *who)))

    @control(controls.say)
    async def say_from_form(self, reply: Reply, character: int) -> None:
        text, speaker = reply.typed["text"], roster.handle(character)
        reply.private, reply.command = True, Typed("say", {"text": text, "character": speaker})
        await self._post(reply, text, speaker)

    @control(controls.say_as_voice)
    async def voice_from_form(self, reply: Reply, voice: str) -> None:
        text, voice = reply.typed["text"], reply.typed.get("voice", "").strip() or voice
        reply.private, reply.command = True, Typed("say", {"text": text, "voice": voice})
        await self._post(reply, text, None, voice)

    async def _post(
        self, reply: Reply, text: str, character: str | None, voice: str | None = None
    ) -> None:
        said = await reply.run(speech.say, read_script(text), character, voice)
        await speaking.publish(reply, said, text)
