"""What all spells share: their price, and the conditions that they leave."""

from bot.common.text import fold
from bot.game.bricks.minifigs import carried, in_hand
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table, sheet_as
from bot.game.fights import conditions
from bot.rules.bricks import actions
from bot.rules.bricks.gear import Kind
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.spells import Spell
from bot.rules.conditions import MAX_CONDITIONS, Condition


def pay_for_a_spell(table: Table, wizard: Character, *, move: bool, gem: bool) -> Character:
    """As part of the next entry."""
    sheet = sheet_as(wizard, BricksSheet)
    if gem and not sheet.has(Kind.GEM):
        gems = (piece for piece in carried(table, wizard).values() if piece.kind is Kind.GEM)
        sheet = in_hand(table, wizard, found) if (found := next(gems, None)) else sheet
    # An NPC cannot cast without being activated to move.
    paid = actions.cast(sheet, table.house_rules, move=move or wizard.npc, gem=gem)
    return table.save_sheet(wizard, paid)


def has_room_for(character: Character, condition: Condition) -> bool:
    others = [c for c in character.sheet.conditions if fold(c.name) != fold(condition.name)]
    return len(others) < MAX_CONDITIONS


def leave_on(table: Table, target: Character, spell: Spell) -> str:
    """Save its condition, which its bearer cannot take off, and tell it."""
    assert spell.leaves
    condition, lasting = spell.leaves
    told = conditions.give(table, target, condition.replace(by_gm=True), lasting)
    return f"{target.name} is {told.whole}"
