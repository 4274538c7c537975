"""The card of something that a player has asked a GM for."""

from dataclasses import replace

from discord.ext import commands

from bot.game.core import claims, controls
from bot.game.core.documents.claims import Claim
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.ui.card import Card
from bot.ui.incoming.routes import board, control
from bot.ui.outgoing.reply import Reply
from cogs.waits.claim_cards import claim_card


async def _claim_details(table: Table, number: int) -> Card:
    table.require_gm("see the details of a claim")
    return replace(await claim_card(table, await claims.open_claim(table, number)), private=True)


class Claims(commands.Cog):
    @control(controls.claim)
    async def settle(self, reply: Reply, number: int, granted: int) -> None:
        await reply.play(claims.settle, number, granted)

    @control(controls.claim_view)
    async def view_claim(self, reply: Reply, number: int) -> None:
        await reply.open(await reply.run(_claim_details, number))

    @board(EntryKind.CLAIM)
    async def draw_claim(self, table: Table, number: int) -> Card | None:
        claim = await table.fetch(Claim, number)
        return await claim_card(table, claim) if claim else None
