"""What an import checks of the macros."""

from bot.game.core.document_checks import Checks, Problems, Surroundings, blank_names
from bot.game.rolls.documents import Macro


def _macro(macro: Macro, around: Surroundings) -> Problems:
    return blank_names([macro.name])


CHECKS: Checks = {Macro: _macro}
