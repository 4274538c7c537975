"""A GM's choice of a channel for the campaign's bookkeeping."""

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Line, Mark, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import side_channels
from bot.game.posts.documents import SideChannel, SideThread

_USUAL = "Leave bookkeeping out, and it goes to a thread that only this channel's readers see."


async def pick(server: Server, chain: tuple[int, ...], in_thread: bool, may_manage: bool) -> Report:
    """The first channel of `chain`; the rest are its parents."""
    table = await server.table_here()
    table.require_gm("choose where bookkeeping goes")
    picked = SideChannel(channel=chain[0], parent=chain[in_thread])
    is_here = picked.channel in (table.caller.channel, table.caller.parent)
    if any(made.thread == picked.channel for made in table.all(SideThread)):
        table.delete(picked)
    else:
        if not is_here:
            _require_both_open(table, picked)
            await _play_in(server, table, chain, may_manage)
        table.save(picked)
    place = Mark(kind="channel", value=picked.channel)
    verb = "stay in" if is_here else "go to"
    note: Line = (f"Trades, rest, claims, undos and reminders {verb} ", place, ".")
    return record_and_report(table, EntryKind.CAMPAIGN, "Bookkeeping has a place", notes=[note])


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


async def _play_in(server: Server, table: Table, chain: tuple[int, ...], may_manage: bool) -> None:
    """Or the buttons on its cards would not work."""
    bound = server.directory.bound_to(chain)
    if bound not in (None, table.id):
        raise Refusal("Another campaign is played in that channel. Pick a different one.")
    if (bound or server.directory.default) != table.id:
        await campaigns.bind(server, chain, table.campaign.name, may_manage, takes_posts=False)
