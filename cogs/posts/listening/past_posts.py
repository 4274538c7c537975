"""Reading a channel's history twice: to list its authors, and to take in those that are chosen."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import discord

from bot.common.errors import Refusal
from bot.game.posts import past
from bot.game.posts.message import Message
from bot.game.posts.past import MAX_MESSAGES, Choices, Writer
from bot.ui.incoming.callers import Channel, caller_of, moved_to
from bot.ui.outgoing.error_cards import UNREACHABLE
from bot.ui.outgoing.reply import Reply
from cogs.posts.listening.channels import with_threads
from cogs.posts.listening.messages import Interpreter, Sender

Progress = Callable[[int], Awaitable[None]]  # told how many messages have been read

_PAGE = 100  # messages, which is one request and one commit
_PROGRESS_EVERY = 500


class PastPosts:
    def __init__(self) -> None:
        self._busy: set[int] = set()

    @contextmanager
    def _working(self, reply: Reply) -> Iterator[None]:
        guild = reply.interaction.guild_id or 0
        if guild in self._busy:
            raise Refusal("I am still reading this server's earlier posts. Wait until that ends.")
        self._busy.add(guild)
        try:
            yield
        except UNREACHABLE:
            raise Refusal(
                "Discord stopped me from reading on. What I took in stays. Use /story follow"
                " history:True again."
            ) from None
        finally:
            self._busy.discard(guild)

    async def survey(self, reply: Reply, interpreter: Interpreter, progress: Progress) -> int:
        """Count each author's posts, keeping no words. Returns the survey's id."""
        until, now = reply.interaction.id, reply.services.referee.now()
        posts, oldest, read = Counter[Writer](), dict[int, int](), 0
        writers: dict[int | str, Writer] = {}
        with self._working(reply):
            async for channel in _channels(reply):
                with suppress(discord.Forbidden):
                    before = discord.Object(until)
                    async for message in channel.history(limit=MAX_MESSAGES - read, before=before):
                        oldest[channel.id], read = message.id, read + 1
                        if found := _post_in(message, interpreter, now):
                            posts[writers.setdefault(found[0].key, found[0])] += 1
                        if read % _PROGRESS_EVERY == 0:
                            await progress(read)
        return await reply.run(past.note_survey, oldest, until, read, posts)

    async def take(
        self, reply: Reply, interpreter: Interpreter, choices: Choices, progress: Progress
    ) -> int:
        """Returns how many posts were new or changed."""
        survey, referee = choices.survey, reply.services.referee
        gm, changed, read = caller_of(reply.interaction), 0, 0
        with self._working(reply):
            async for channel in _channels(reply):
                if channel.id not in survey.oldest:
                    continue
                async for messages in _pages(channel, survey.oldest[channel.id], survey.until):
                    page = [p for m in messages if (p := _post_in(m, interpreter, referee.now()))]
                    take = partial(
                        past.take, campaign=reply.campaign, chosen=choices.authors, page=page
                    )
                    changed += (await referee.serve(moved_to(gm, channel), take)).result
                    if (read + len(messages)) // _PROGRESS_EVERY > read // _PROGRESS_EVERY:
                        await progress(read + len(messages))
                    read += len(messages)
        return changed


async def _channels(reply: Reply) -> AsyncIterator[Channel]:
    """Where the GM is, and the channel and public threads that are followed together with that."""
    guild, here, gm = (
        reply.interaction.guild,
        reply.interaction.channel,
        caller_of(reply.interaction),
    )
    assert guild is not None
    if isinstance(own := guild.get_channel_or_thread(gm.channel) or here, Channel):
        yield own
    followed = guild.get_channel(await reply.run(past.followed_channel))
    is_ours = partial(past.is_part_of, campaign=reply.campaign)
    async for channel in with_threads(followed, archived_after=0):
        if channel.id == gm.channel or (
            isinstance(channel, discord.Thread) and channel.is_private()
        ):
            continue
        if (await reply.services.referee.serve(moved_to(gm, channel), is_ours)).result:
            yield channel


async def _pages(channel: Channel, first: int, until: int) -> AsyncIterator[list[discord.Message]]:
    page = []
    async for message in channel.history(limit=None, after=discord.Object(first - 1)):
        if message.id >= until:
            break
        page.append(message)
        if len(page) == _PAGE:
            yield page
            page = []
    if page:
        yield page


def _post_in(
    message: discord.Message, interpreter: Interpreter, now: int
) -> tuple[Writer, Message] | None:
    sender = interpreter.sender(message)
    if sender is Sender.OTHER or not (post := interpreter.read(message, now)).words:
        return None
    if sender is Sender.WEBHOOK:
        return Writer(None, post.proxy_name), post
    return Writer(message.author.id, message.author.display_name), post
