"""Sheets and the party, and the controls that every look-up shares."""

import asyncio
from dataclasses import replace

from discord import app_commands as slash
from discord.ext import commands

from bot.game.characters import controls as character_controls
from bot.game.characters import revealing
from bot.game.core import controls, roster
from bot.game.core.table import Table
from bot.game.journal import history
from bot.ui.card import Menu, in_rows
from bot.ui.incoming import autocomplete
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import CHARACTER
from cogs.characters.cards import list_card, party_card, sheet_card
from cogs.journal.cards import ledger_card
from cogs.play import player


class Sheets(commands.Cog):
    @slash.command(description="See a character's sheet")
    @slash.describe(character=CHARACTER)
    @slash.autocomplete(character=autocomplete.readable)
    async def sheet(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).show("sheet", character or "")

    @slash.command(description="See everyone's state at a glance")
    async def party(self, interaction: Interaction) -> None:
        await respond(interaction).show("party")

    @lookup("sheet")
    async def draw_sheet(self, table: Table, key: str) -> Page:
        character = roster.readable(table, key)
        card = replace(sheet_card(table, character), laid_out=True)
        if (roster.owns(table, character) or table.is_gm) and not character.retired:
            own = [offer for row in card.rows if not isinstance(row, Menu) for offer in row]
            card = replace(
                card, rows=[*in_rows(own, 2), *await player.sheet_rows(table, character)]
            )
        return Page(card, character.handle, shareable=not character.npc)

    @control(character_controls.reveal_sheet)
    async def reveal(self, reply: Reply, character: int) -> None:
        await reply.play(revealing.reveal, roster.handle(character))

    @lookup("party")
    async def draw_party(self, table: Table, key: str) -> Page:
        return Page(party_card(table))

    @lookup("characters")
    async def draw_characters(self, table: Table, key: str) -> Page:
        return Page(list_card(table), page_length=900)  # short lines fill a screen sooner

    @control(controls.look)
    async def look(self, reply: Reply, name: str, key: str = "") -> None:
        await reply.show(name, key)

    @control(controls.page)
    async def turn_page(self, reply: Reply, name: str, page: int, key: str) -> None:
        await reply.turn_page(name, key, page)

    @control(controls.share)
    async def share(self, reply: Reply, name: str, page: int, key: str) -> None:
        await reply.show(name, key, page, share=True)

    @slash.command(description="See XP by skill, next costs, and where every point came from")
    @slash.describe(character=CHARACTER)
    @slash.autocomplete(character=autocomplete.readable)
    async def xp(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).show("xp", character or "")

    @lookup("xp")
    async def draw_ledger(self, table: Table, key: str) -> Page:
        ledger = await history.ledger(table, key)
        card = await asyncio.to_thread(ledger_card, ledger)  # it can have thousands of lines
        return Page(card, ledger.character.handle, not ledger.character.npc)
