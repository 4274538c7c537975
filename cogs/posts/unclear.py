"""The buttons of the questions that posts raise: who rolls, whose they are, and if they stay."""

import discord

from bot.common.errors import Refusal
from bot.game.core.report import TooLate
from bot.game.posts import lost_channels, routes, unclear
from bot.ui.controls import control
from bot.ui.incoming.callers import Channel
from bot.ui.outgoing.reply import Reply
from cogs.posts.listening.listener import listener_of
from cogs.posts.listening.messages import Sender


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


@control(routes.post_roller)
async def roller(reply: Reply, message: int, character: int) -> None:
    channel = _channel_with_history(reply, "Post it again, with character: in the check.")
    try:
        post = await channel.fetch_message(message)
    except discord.NotFound:
        raise TooLate("That post has been deleted, so there is nothing to roll.") from None
    interpreter = listener_of(reply.interaction).interpreter
    heard = interpreter.read(post, reply.services.referee.now())
    member = None if heard.proxy_name else post.author.id
    await reply.run_on_server(unclear.choose_roller, reply.campaign, heard, member, character)
    await _close(reply)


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
