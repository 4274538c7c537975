"""The buttons of the questions that posts raise: who rolls, whose they are, and if they stay."""

from dataclasses import replace

import discord

from bot.common.errors import Refusal
from bot.game.core.report import TooLate
from bot.game.posts import lost_channels, routes, unclear
from bot.game.posts.message import Message
from bot.game.posts.questions import CODE, Unclear
from bot.ui.controls import control
from bot.ui.incoming.callers import Channel
from bot.ui.outgoing.reply import Reply
from cogs.posts.listening.hearing import question_card
from cogs.posts.listening.listener import listener_of
from cogs.posts.listening.messages import Sender
from cogs.rolls.inline_rolls import read_options


def _channel_with_history(reply: Reply, otherwise: str) -> Channel:
    channel = reply.interaction.channel
    if isinstance(channel, Channel) and reply.interaction.app_permissions.read_message_history:
        return channel
    raise Refusal(f"I need Read Message History here to look at that post again. {otherwise}")


async def _close(reply: Reply) -> None:
    """A question that has its answer is of no more use to the channel."""
    await reply.update_private_source()
    await reply.dismiss()
    await reply.finish(None)
    if (card := reply.interaction.message) and not card.flags.ephemeral:
        await reply.services.poster.delete(card.channel.id, card.id)


async def _post_again(reply: Reply, message: int, speaker: int) -> tuple[Message, int | None]:
    """The post as it now stands, and the member who wrote it, unless it is a repost."""
    channel = _channel_with_history(reply, "Edit the post to say it, or post it again.")
    try:
        post = await channel.fetch_message(message)
    except discord.NotFound:
        raise TooLate("That post has been deleted, so there is nothing to roll.") from None
    interpreter = listener_of(reply.interaction).interpreter
    heard = replace(interpreter.read(post, reply.services.referee.now()), speaker=speaker)
    return heard, None if heard.proxy_name else post.author.id


async def _carry_on(reply: Reply, heard: Message, member: int | None, answers: str = "") -> None:
    """Each try is refused whole, or is the last."""
    while True:
        try:
            await reply.run_on_server(unclear.carry_on, reply.campaign, heard, member)
        except Unclear as question:
            code, answers = answers[:CODE], answers[CODE:]
            if code not in question.texts:
                await reply.update_in_place(question_card(question))
                return
            text, rolls = question.texts[code], list(heard.rolls)
            rolls[question.place] = replace(
                rolls[question.place], typed=text, order=read_options(text)
            )
            heard = replace(heard, rolls=tuple(rolls), answers=heard.answers + code)
        else:
            await _close(reply)
            return


@control(routes.post_roller)
async def roller(reply: Reply, message: int, character: int) -> None:
    await _carry_on(reply, *await _post_again(reply, message, character))


@control(routes.post_meant)
async def meant(reply: Reply, message: int, speaker: int, digest: str, answers: str) -> None:
    heard, member = await _post_again(reply, message, speaker)
    if heard.digest != digest:
        raise TooLate("That post has been edited since I asked.")
    await _carry_on(reply, heard, member, answers)


@control(routes.repost_whose)
async def whose(reply: Reply, message: int, character: int, name: str) -> None:
    await reply.run(unclear.require_gm)
    channel, listener = (
        _channel_with_history(reply, "Grant it."),
        listener_of(reply.interaction),
    )
    interpreter, proxy_name, reposts = listener.interpreter, "", []
    async for post in channel.history(limit=None, after=discord.Object(message - 1)):
        if interpreter.sender(post) is Sender.WEBHOOK:
            under = interpreter.read(post, reply.services.referee.now()).proxy_name
            if unclear.digest(under) == name:
                proxy_name = under
                reposts.append(post)
    if reposts and (user := await reply.run(unclear.say_whose, proxy_name, character)):
        await listener.hear_late(channel, user, reposts)
    await _close(reply)


@control(routes.lost_keep)
async def keep(reply: Reply, channel: int) -> None:
    await reply.run(lost_channels.keep, channel)
    await _close(reply)


@control(routes.lost_erase)
async def erase(reply: Reply, channel: int) -> None:
    while await reply.run_on_server(lost_channels.erase_some, reply.campaign, channel):
        pass
    await _close(reply)
