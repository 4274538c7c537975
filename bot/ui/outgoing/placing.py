"""Where a use case's report goes: into the reply, or elsewhere with a private receipt."""

from typing import Any

import discord

from bot.game.core import routes
from bot.game.core.caller import Caller
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import limit_pings, sent_apart
from bot.game.core.report import Mark, Report
from bot.game.core.table import Table
from bot.game.posts import side_channels

# The cards after which a player has something new to do, and so gets a Play button.
_INVITING = (
    *(EntryKind.STORY, EntryKind.TIME, EntryKind.CHARACTER),
    *(EntryKind.STUDY, EntryKind.TRIAL, EntryKind.REWARD),
)


def placed(table: Table, report: Report, interaction: discord.Interaction[Any]) -> Report:
    """What the reply is to show. Anything for another channel is queued in this commit."""
    invites = table.recorded and table.recorded[-1].kind in _INVITING and not report.private
    if invites and routes.PLAY not in report.offers:
        report = report.replace(offers=[*report.offers, routes.PLAY])
    if report.in_card and _can_edit_cards(interaction.client, table.caller):
        return report.as_private()
    if table.caller.channel != interaction.channel_id:  # story, from the side thread
        where = "It is in ", Mark(kind="channel", value=table.caller.channel), "."
        return sent_apart(table, report).replace(lines=[*report.lines, where])
    return limit_pings(table, table.caller.channel, side_channels.as_receipt(table, report))


def _can_edit_cards(client: discord.Client, caller: Caller) -> bool:
    """Commands also come from a server or a private thread that the bot is not in."""
    is_shut_out = caller.private_thread and not client.get_channel(caller.channel)
    return caller.bot_can_post and bool(client.get_guild(caller.guild)) and not is_shut_out
