"""What a game adds to the panel. `cogs/features.py` lists the games that add anything."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.rules.sheet import Sheet
from bot.ui.actions import Action
from bot.ui.card import Row


class Part(NamedTuple):
    """Some of a screen."""

    lines: Sequence[str] = ()
    rows: Sequence[Row] = ()


class GamePanel:
    """A default adds nothing."""

    def status(self, table: Table, character: Character) -> str:
        """What the buttons depend on, besides the character's pools."""
        return ""

    def mending(self, character: Character) -> list[Button]:
        """How a GM heals this character, if they are hurt."""
        return []

    def moves(self, table: Table, character: Character) -> list[Button]:
        """What a character who is able to act can do, besides a check."""
        return []

    def attacks(self, table: Table, character: Character) -> list[Button]:
        """What else they can do with their turn in a fight, for the attack's screen."""
        return []

    def extras(self, table: Table, character: Character) -> list[Button]:
        """For the screen of their belongings."""
        return []

    def training(self, table: Table, character: Character) -> Part:
        return Part()

    def creation(self, npc: bool) -> Action[...] | None:
        """Makes a character, if not from a name, skills and stats. An NPC's key is "npc"."""
        return None

    def preparing(self, table: Table) -> list[Button]:
        """For a GM, beside New NPC."""
        return []

    def awards(self, table: Table) -> list[Button]:
        return []

    def fighting(self, table: Table) -> list[Button]:
        """A GM's tools."""
        return []

    def resting(self, table: Table) -> list[Button]:
        """How a GM restores the party."""
        return []


GAMES: dict[type[Sheet], GamePanel] = {}


def panel_of(table: Table) -> GamePanel:
    return GAMES.get(table.ruleset.sheet_type) or GamePanel()
