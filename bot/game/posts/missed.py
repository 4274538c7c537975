"""Comparing the story with a channel, after the bot has been away."""

from collections.abc import Container, Mapping

from bot.game.core.documents.campaign import Campaign
from bot.game.core.server import Server
from bot.game.posts import following, keeping, pace
from bot.game.posts.words import posted_of

AT_A_TIME = 100  # posts, which is one commit
REPOSTED_WITHIN = 60_000 << 22  # a minute of message ids
_LAST_ID = 2**63 - 1


async def latest_heard(server: Server) -> int:
    """A time until which the bot was listening, for when the index has lost its own."""
    return max(map(pace.latest_post, await server.all_tables()), default=0)


async def campaign_following(server: Server) -> Campaign | None:
    """The campaign that follows the caller's channel, if one does."""
    if server.campaign_here is None:
        return None
    table = await server.table_here()
    return table.campaign if following.here(table) else None


async def newest_post(server: Server) -> int:
    """The message of the channel's newest post, or 0."""
    return await server.transaction.file.newest_post(server.caller.channel)


async def next_post(server: Server, after: int) -> int | None:
    found = await server.transaction.file.posts_between(
        server.caller.channel, after + 1, _LAST_ID, 1
    )
    return found[0][1].message if found else None


async def original_of(
    server: Server, repost: int, present: Container[int]
) -> tuple[int, tuple[int, ...]]:
    """The caller's post that was heard just before this repost and has gone, and its rolls."""
    file, caller = server.transaction.file, server.caller
    found = await file.posts_between(caller.channel, repost - REPOSTED_WITHIN, repost, AT_A_TIME)
    for _, entry in reversed(found):
        if entry.actor == caller.user and entry.message and entry.message not in present:
            return entry.message, posted_of(entry).rolls
    return 0, ()


async def drop_deleted(
    server: Server, first: int, last: int, present: Container[int]
) -> int | None:
    """Take out some posts in this range whose messages have gone. Returns where to go on from."""
    found = await server.transaction.file.posts_between(
        server.caller.channel, first, last, AT_A_TIME
    )
    ours = (pair for pair in found if pair[0] in server.directory.campaigns)
    await keeping.remove([(await server.table(c), e) for c, e in ours if e.message not in present])
    return (found[-1][1].message or last) + 1 if len(found) == AT_A_TIME else None


async def edit_times(server: Server, messages: list[int]) -> Mapping[int, int]:
    """When each of these that the story knows of was last edited, as far as it knows."""
    found = await keeping.posts_in(server, messages)
    return {entry.message or 0: posted_of(entry).edited_at for _, entry in found}
