"""What an import checks of the applications."""

from bot.game.core.document_checks import Checks, Problems, Surroundings
from bot.game.core.documents.applications import Application
from bot.game.core.entry_kinds import EntryKind


def _application(application: Application, around: Surroundings) -> Problems:
    return around.entry(application.number, EntryKind.SEAT)


CHECKS: Checks = {Application: _application}
