"""The page that /sheet shows: the character's card, with their panel's buttons."""

from dataclasses import replace

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.waits import deadlines
from bot.ui.card import Menu, Row, in_rows
from bot.ui.pages import Page, back, page
from cogs.characters import editing
from cogs.characters import panel as character_panel
from cogs.characters.cards import sheet_card
from cogs.journal import recap
from cogs.play import offered
from cogs.waits.panel import owed_by


@page("sheet")
async def draw_sheet(table: Table, key: str) -> Page:
    character = roster.readable(table, key)
    card = replace(sheet_card(table, character), laid_out=True)
    if (roster.owns(table, character) or table.is_gm) and not character.retired:
        own = [offer for row in card.rows if not isinstance(row, Menu) for offer in row]
        card = replace(card, rows=[*in_rows(own, 2), *await sheet_rows(table, character)])
    return Page(card, character.handle, shareable=not character.npc)


async def sheet_rows(table: Table, character: Character) -> list[Row]:
    debts = await owed_by(table, character, await deadlines.all_waits(table))
    changes = [
        editing.edit.to(character.handle).button("Edit"),
        character_panel.manage.to(character.handle).button("Manage"),
    ]
    found = [
        *offered.to_a_player(table, character),
        *(changes if not table.campaign.archived else []),
        recap.catch_up.button("Catch up"),
        back(character.handle, "◀ Play"),
    ]
    return [*debts.rows, *in_rows(found, 3)]
