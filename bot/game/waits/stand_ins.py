"""What the bot may do for someone who is not there: their own orders, or else the table's."""

from bot.game.core.documents.characters import Character, Orders
from bot.game.core.table import Table
from bot.game.waits import waiting

ROLLED = "Rolled for them."


def orders_of(table: Table, character: Character) -> Orders:
    return table.find(Orders, character.id) or Orders(character=character.id)


def refuses_rolls(table: Table, character: Character) -> bool:
    return orders_of(table, character).effort == 0


def is_rolled_for(table: Table, character: Character) -> bool:
    """Whether the bot makes a roll that they miss, without asking a GM."""
    effort = orders_of(table, character).effort
    return not table.campaign.gm_decides if effort is None else effort > 0


def loses_turn(table: Table, character: Character) -> bool:
    """Whether the bot passes a turn that they miss. An NPC's is a GM's own, so it waits."""
    orders = orders_of(table, character)
    has_orders = bool(orders.fight or orders.effort)
    return not character.npc and (has_orders or not table.campaign.gm_decides)


def effort_for(table: Table, character: Character) -> int:
    """What a roll made on their behalf spends. It is 0 only if they have nothing to spend."""
    if not table.ruleset.efforts:
        return 0
    usual = table.combat.npc_effort if character.npc else tables_effort(table)
    standing = orders_of(table, character).effort
    wanted = usual if standing is None else standing or table.ruleset.efforts[0]
    return min(wanted, character.sheet.free_effort(table.sealed_effort(character)))


def usual_effort(table: Table, character: Character) -> int:
    """For a player who is here, and has not said how hard they try."""
    wanted = orders_of(table, character).effort or table.ruleset.usual_effort
    free = character.sheet.free_effort(table.sealed_effort(character))
    return min(wanted, free) if table.ruleset.efforts else 0


def tables_effort(table: Table) -> int:
    return table.campaign.absent_effort or table.ruleset.usual_effort


def can_roll(table: Table, character: Character) -> bool:
    has_effort = not table.ruleset.efforts or effort_for(table, character) > 0
    return has_effort and not waiting.cannot_act(character)


def rolls_unattended(table: Table, character: Character) -> bool:
    return is_rolled_for(table, character) and can_roll(table, character)


def tables_way(table: Table) -> str:
    """What happens to someone who misses a deadline and has left no orders."""
    if table.campaign.gm_decides:
        return "the GM decides what happens"
    effort = f" at effort {tables_effort(table)}" if table.ruleset.efforts else ""
    return f"I roll for you{effort} and pass your turn"


def for_a_newcomer(table: Table) -> str:
    return f"If you miss a deadline, {tables_way(table)}. You can change that on your panel."
