"""Speaking as a character, a walk-on or the narrator."""

from discord import app_commands as slash
from discord.ext import commands

from bot.common.model import MAX_NAME
from bot.game.core.documents.characters import handle_of
from bot.game.core.routing import Handle
from bot.game.posts import speech
from bot.game.posts.speech import Voice
from bot.game.posts.words import NARRATOR
from bot.ui.ambiguity import Typed
from bot.ui.controls import control
from bot.ui.form import LONGEST_FORM, Field, Form
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import CHARACTER
from cogs.posts import speaking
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
            await _post(reply, text, character, voice)


@control("say-ask")
async def say_ask(reply: Reply, character: int) -> None:
    who = (handle_of(character), None) if character else (None, NARRATOR)
    await reply.ask(say_form(await reply.run(speech.voice_for, *who)))


@control("say")
async def say_from_form(reply: Reply, speaker: Handle, *, text: str = "") -> None:
    reply.private, reply.command = True, Typed("say", {"text": text, "character": speaker})
    await _post(reply, text, speaker)


@control("say-voice")
async def say_as_voice(reply: Reply, opened_as: str, *, text: str = "", voice: str = "") -> None:
    voice = voice.strip() or opened_as
    reply.private, reply.command = True, Typed("say", {"text": text, "voice": voice})
    await _post(reply, text, None, voice)


async def _post(reply: Reply, text: str, character: str | None, voice: str | None = None) -> None:
    said = await reply.run(speech.say, read_script(text), character, voice)
    await speaking.publish(reply, said, text)


EXAMPLE = "I kneel by the coil. [[check science effort:7 diff:20]]"


def say_form(voice: Voice) -> Form:
    example = EXAMPLE if voice.character else "The lights go out, for [[1d6]] minutes."
    field = Field("text", "Your post", LONGEST_FORM, example=example, required=True, lines=True)
    route = (
        say_from_form.to(voice.character.handle) if voice.character else say_as_voice.to(voice.name)
    )
    other = Field("voice", "Or as someone with no sheet", MAX_NAME, example="The barkeep")
    return Form(f"Post as {voice.name}", route, [field, *([] if voice.character else [other])])
