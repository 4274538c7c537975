"""What the story already has, to compare with a channel after the bot has been away."""

from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import POSTS
from bot.game.core.server import Server
from bot.game.documents.campaign import Campaign
from bot.game.posts import following, pace
from bot.game.posts.words import posted_of


async def latest_heard(server: Server) -> int:
    """A time until which the bot was listening, for when the index has lost its own."""
    return max(map(pace.latest_post, await server.all_tables()), default=0)


async def campaign_following(server: Server) -> Campaign | None:
    """The campaign that follows the caller's channel, if one does."""
    if server.campaign_here is None:
        return None
    table = await server.table_here()
    return table.campaign if following.here(table) else None


async def kept_since(server: Server, first: int) -> dict[int, Posted]:
    """The posts of the caller's channel from this message on, by message."""
    found = await server.occasion.file.shown_between(server.caller.channel, first, 2**63 - 1)
    return {entry.message or 0: posted_of(entry) for _, entry in found if entry.kind in POSTS}
