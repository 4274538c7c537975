"""A channel or thread was deleted, and a GM says what becomes of its posts."""

from collections.abc import Container

from bot.common.display import Tone
from bot.common.text import quoted
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Button, Report, TooLate
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import missed, routes
from bot.game.posts.documents import Following, LostChannel
from bot.game.posts.words import take_out


async def note(server: Server, channel: int, standing: Container[int]) -> None:
    """`standing` are the server's channels, without its threads."""
    for table in await server.all_tables():
        places = [each for each in table.all(ChannelInfo) if each.guild == server.caller.guild]
        parent = next((each.parent for each in places if each.channel == channel), channel)
        lost = channel if parent in standing else parent
        within = {each.channel for each in places if lost in (each.channel, each.parent)}
        within -= {each for known in await table.fetch_all(LostChannel) for each in known.places}
        if await server.transaction.file.posts_of(table.id, within, 1):
            table.save_without_undo(document := LostChannel(channel=lost, places=sorted(within)))
            outlets = [parent, *(f.channel for f in table.all(Following))]
            outlets += [each.parent for each in places]
            if outlet := next((c for c in outlets if c in standing and table.is_played_in(c)), 0):
                queue_notice(table, outlet, _question(table, document))


def _question(table: Table, lost: LostChannel) -> Report:
    return Report(
        title=f"GM: {was_deleted(table, lost)}",
        lines=["Keep its posts in the story and the book? Erasing them cannot be undone."],
        tone=Tone.MIXED,
        offers=offers(lost),
        pings=table.gm_pings,
    )


def was_deleted(table: Table, lost: LostChannel) -> str:
    """A closed channel's name is not for everyone."""
    place = table.find(ChannelInfo, lost.channel)
    name = quoted(place.name) if place and place.was_open and place.name else "A channel or thread"
    return f"{name} was deleted"


def offers(lost: LostChannel) -> list[Button]:
    return [
        routes.lost_keep.to(lost.channel).button("Keep its posts", "main"),
        routes.lost_erase.to(lost.channel).button("Erase its posts", "danger"),
    ]


def _asked_about(table: Table, channel: int) -> LostChannel:
    table.require_gm("choose what becomes of a deleted channel's posts")
    if (lost := table.find(LostChannel, channel)) is None:
        raise TooLate("A GM has answered that already.")
    return lost


async def keep(table: Table, channel: int) -> None:
    table.save_without_undo(_asked_about(table, channel).replace(kept=True))


async def erase_some(server: Server, campaign: int | None, channel: int) -> int:
    """Returns how many, which is 0 once none is left. Their rolls stay."""
    table = await server.table_here(campaign)
    lost = _asked_about(table, channel)
    posts = await server.transaction.file.posts_of(table.id, lost.places, missed.AT_A_TIME)
    for entry in posts:
        take_out(table, entry, by_gm=True)
    if not posts:
        table.delete_without_undo(lost)
    return len(posts)
