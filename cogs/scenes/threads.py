"""Asking Discord for the thread of a scene or a whisper, and letting its people in."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord

from bot.common.errors import Refusal
from bot.game.core.report import Mark, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.scenes.threads import Wanted
from bot.ui.incoming.callers import caller_of
from bot.ui.invite import invite_link
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from bot.ui.outgoing.new_threads import start_forum_post, start_thread
from bot.ui.outgoing.reply import Reply

_ARCHIVED, _TOO_MANY_THREADS = 50083, 160006
# By server. Two whispers at once must not make two threads.
_making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def play_in_thread(
    reply: Reply,
    plan: Callable[[Table], Awaitable[Wanted]],
    use_case: Callable[[Server, Wanted, int], Awaitable[Report]],
) -> None:
    """All is checked before the thread is made, so a refusal leaves none behind."""
    reply.private = True
    async with _making.setdefault(reply.interaction.guild_id or 0, asyncio.Lock()):
        wanted = await reply.run(plan)
        thread = await _earlier(reply, wanted) or await _new(reply, wanted)
        left_out = await _let_in(thread, wanted) if wanted.private else []
        report = await reply.run_on_server(use_case, wanted, thread.id)
    if left_out:
        mentions = [part for each in left_out for part in (" ", Mark(kind="user", value=each))]
        problem = "⚠️ I could not add", *mentions, " to it. They must be able to see its channel."
        report = report.replace(lines=[*report.lines, problem])
    await reply.report(report)


async def _earlier(reply: Reply, wanted: Wanted) -> discord.Thread | None:
    if wanted.earlier is None:
        return None
    try:
        thread = await reply.interaction.client.fetch_channel(wanted.earlier)
    except (discord.NotFound, discord.Forbidden):
        return None
    except UNREACHABLE as error:
        raise _not_now(error) from None
    if not isinstance(thread, discord.Thread) or thread.locked:
        return None
    return thread if thread.member_count <= wanted.most_in_earlier + 1 else None  # with the bot


async def _new(reply: Reply, wanted: Wanted) -> discord.Thread:
    client = reply.interaction.client
    parent = client.get_channel(caller_of(reply.interaction).parent)
    if parent is None:
        link = invite_link(reply.interaction.application_id)
        raise Refusal(f"I can make a thread only once I have joined this server: {link}")
    try:
        if isinstance(parent, discord.ForumChannel) and not wanted.private:
            # It takes the tags of the post that it comes from, since a forum may require one.
            tags = getattr(reply.interaction.channel, "applied_tags", [])
            return await start_forum_post(parent, wanted.name, tags)
        if not isinstance(parent, discord.TextChannel) or (wanted.private and parent.is_news()):
            raise Refusal(
                f"Discord has no {'private ' if wanted.private else ''}threads in this kind of"
                " channel. Do it in a text channel where this game is played. If there is none,"
                " a GM adds one with /campaign bind."
            )
        return await start_thread(parent, wanted.name, private=wanted.private)
    except discord.Forbidden:
        permission = f"Create {'Private' if wanted.private else 'Public'} Threads"
        raise Refusal(_lacking(permission)) from None
    except UNREACHABLE as error:
        raise _not_now(error) from None


def _lacking(permission: str) -> str:
    return f"I need the {permission} permission in this channel. A server's manager can grant it."


def _not_now(error: BaseException) -> Refusal:
    log_undelivered(error, "a request for a thread")
    if getattr(error, "code", None) == _TOO_MANY_THREADS:
        return Refusal("This server has as many open threads as Discord allows. Close a few.")
    return Refusal("Discord would not give me a thread just now. Nothing has changed: try again.")


async def _let_in(thread: discord.Thread, wanted: Wanted) -> list[int]:
    """Returns those whom Discord refused. An archived thread takes nobody, but a ping will."""
    refused = []
    for user in () if thread.archived else wanted.people:
        try:
            await thread.add_user(discord.Object(user))
        except UNREACHABLE as error:
            if getattr(error, "code", None) == _ARCHIVED:
                break
            log_undelivered(error, f"a member of thread {thread.id}")
            refused.append(user)
    return refused
