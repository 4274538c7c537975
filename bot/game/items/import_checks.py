"""What an import checks of the items."""

from bot.game.core.document_checks import Checks, Problems, Surroundings, blank_names
from bot.game.core.documents.items import Inventory


def _inventory(inventory: Inventory, around: Surroundings) -> Problems:
    yield from blank_names(inventory.items)
    yield from around.skills(*(arms.skill for arms in inventory.arms.values() if arms.skill))


CHECKS: Checks = {Inventory: _inventory}
