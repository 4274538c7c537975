"""A GM's choice of a channel for the campaign's bookkeeping."""

from typing import NamedTuple

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns
from bot.game.core.documents.campaign import SideThread
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import following, side_channels
from bot.game.posts.documents import SideChannel

_USUAL = "Leave bookkeeping out, and it goes to a thread that only this channel's readers see."


class Picked(NamedTuple):
    chain: tuple[int, ...]  # the channel, and then its parents
    in_thread: bool
    may_manage: bool


async def follow_with(server: Server, choice: Picked, reads_words: bool) -> Report:
    """Follow the caller's channel, unless it is followed already, and put its bookkeeping there."""
    table = await server.table_here()
    table.require_gm("choose where bookkeeping goes")
    picked = SideChannel(channel=choice.chain[0], parent=choice.chain[choice.in_thread])
    if any(made.thread == picked.channel for made in table.all(SideThread)):
        table.delete(picked)
    else:
        if picked.channel not in (table.caller.channel, table.caller.parent):
            _require_both_open(table, picked)
            await _play_in(server, table, choice)
        table.save(picked)
    if not following.here(table):
        return await following.follow(table, reads_words)
    note = following.where_bookkeeping_goes(table)
    return record_and_report(table, EntryKind.CAMPAIGN, "Bookkeeping has moved", notes=[note])


def _require_both_open(table: Table, picked: SideChannel) -> None:
    if table.caller.private_thread:
        raise Refusal("Nothing leaves a private thread, so its bookkeeping stays here in one line.")
    if not side_channels.is_open(table, table.caller.parent):
        raise Refusal(f"This channel is closed, so nothing may leave it. {_USUAL}")
    if not side_channels.is_open(table, picked.parent):
        raise Refusal(
            "That channel is closed, so players might miss their reminders there. Pick one that"
            " everyone can see."
        )


async def _play_in(server: Server, table: Table, choice: Picked) -> None:
    """Or the buttons on its cards would not work."""
    bound = server.directory.bound_to(choice.chain)
    if bound not in (None, table.id):
        raise Refusal("Another campaign is played in that channel. Pick a different one.")
    if (bound or server.directory.default) != table.id:
        name = table.campaign.name
        await campaigns.bind(server, choice.chain, name, choice.may_manage, takes_posts=False)
