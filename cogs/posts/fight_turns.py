"""Spending a turn in a fight on a post."""

from bot.common.text import quoted
from bot.game.core.table import Table
from bot.game.fights import routes
from bot.game.posts import fight_turns, speech
from bot.game.posts.words import words_of
from bot.ui.controls import control
from bot.ui.form import LONGEST_FORM, Field, Form
from bot.ui.outgoing.reply import Reply
from cogs.posts import speaking
from cogs.rolls.inline_rolls import read_script


async def _other_form(table: Table, call: int, character: int) -> Form:
    who, posted = await fight_turns.doer(table, call, character)
    label, example = "What do they do?", "It is posted, and the GM says what comes of it"
    if posted:
        label, example = "Leave this empty to use your last post", quoted(words_of(posted) or "…")
    text = Field("text", label, LONGEST_FORM, example=example, required=not posted, lines=True)
    return Form(f"{who.name} does something else", do_something_else.to(call, who.id), [text])


@control(routes.other_ask)
async def ask_other(reply: Reply, call: int, character: int = 0) -> None:
    await reply.ask(await reply.run(_other_form, call, character))


@control("fight-other")
async def do_something_else(reply: Reply, call: int, character: int, *, text: str = "") -> None:
    if not text.strip():
        await reply.play(fight_turns.with_last_post, call, character)
        return
    reply.private = True
    said = await reply.run(speech.say_as_a_turn, call, character, read_script(text))
    await speaking.publish(reply, said, text)
