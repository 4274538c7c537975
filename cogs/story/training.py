"""The panel's screen for advancing, and for a game's own ways to train."""

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.rules import chapters
from bot.ui.card import Card, paragraphs
from bot.ui.game_panels import panel_of
from bot.ui.pages import back, page
from cogs.story.advances import advance_card


def may_train(table: Table, character: Character) -> bool:
    return character.sheet.window_open or bool(panel_of(table).training(table, character).rows)


@page("train", on_panel=True)
async def train(table: Table, key: str) -> Card:
    character = roster.controlled(table, key)
    own = panel_of(table).training(table, character)
    blocks, rows, footer = [own.lines], list(own.rows), ""
    if table.ruleset.has_chapter_advances and (character.sheet.window_open or not own.rows):
        card = advance_card(table, character, [], on_train_screen=True)
        blocks.append([card.body.replace("\n\n", "\n")])
        rows, footer = [*filter(None, card.rows), *rows], card.footer
    return Card(
        author=character.name,
        title="Train",
        body=paragraphs(*blocks) or "There is no training in this game.",
        footer=footer,
        rows=[*rows, [back(character.handle)]],
    )


def ways_in(table: Table, character: Character) -> list[Button]:
    """For a card outside the panel. Skill points are shown there even before they can be spent."""
    has_screen = may_train(table, character) or table.ruleset.has_chapter_advances
    return [train.opened(character.handle).button("Train")] if has_screen else []


def player_buttons(table: Table, character: Character) -> list[Button]:
    if not may_train(table, character):
        return []
    is_ready = chapters.can_advance_now(character.sheet)
    return [train.to(character.handle).button("Train", "good" if is_ready else "plain")]
