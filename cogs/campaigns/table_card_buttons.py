"""Putting a table card up, and taking it down."""

from bot.common.display import Tone
from bot.game.campaigns import controls as admin_controls
from bot.game.campaigns import table_cards
from bot.game.core.report import Mark, Report
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply


@control(admin_controls.table_card, spends="button")
async def put_card_up(reply: Reply) -> None:
    await _move_card(reply, await reply.run_on_server(table_cards.put_up, reply.campaign))


@control(admin_controls.table_card_remove)
async def take_card_down(reply: Reply) -> None:
    await _move_card(reply, await reply.run_on_server(table_cards.take_down))


async def _move_card(reply: Reply, report: Report) -> None:
    guild, channel = reply.interaction.guild_id or 0, reply.interaction.channel_id or 0
    if trouble := await reply.interaction.client.table_cards.visit(guild, channel):
        warning = ("⚠️ ", Mark(kind="markdown", value=trouble))
        report = report.replace(title="The table card", lines=[warning], tone=Tone.MIXED)
    await reply.report(report)
