"""What Bad Apple tells the character builder."""

from collections.abc import Mapping, Sequence

from bot.rules.bad_apple import creation
from bot.rules.bad_apple.skills import LEVEL_NOTES, Setting, total_cost
from bot.rules.bad_apple.state import State
from bot.rules.building import Allowance, Builder, Levels
from bot.rules.sheet import Sheet

LEVELS = (*range(16), *range(-1, -6, -1))
_NPC_LEVELS = (*range(16), 20, *range(-1, -6, -1))


class BadAppleBuilder(Builder):
    intro = "Pick a skill, then its level. 5 is a hobbyist, 10 a professional."
    leftover = "XP that you leave can be spent later."
    stats_label = "Starting stats (each up to half up or down)"
    stats_example = "health 25"
    shows_prices = True

    def __init__(self, setting: Setting, uses: Mapping[str, str]) -> None:
        self._setting, self._uses = setting, uses
        self.example = creation.example_for(setting)
        self.usual_stats = self._labelled(creation.USUAL)

    def _labelled(self, resources: Levels) -> dict[str, int]:
        return {self._setting.label(stat): value for stat, value in resources.items()}

    def read_levels(self, text: str) -> dict[str, int]:
        return creation.read_levels(text, self._setting)

    def read_stats(self, text: str) -> dict[str, int]:
        return self._labelled(creation.read_resources(text, {}, self._setting))

    def stats_of(self, sheet: Sheet) -> dict[str, int]:
        assert isinstance(sheet, State)
        return self._labelled(creation.resources_of(sheet))

    def skills(self, levels: Levels) -> Mapping[str, str]:
        return self._uses

    def allowance(self, levels: Levels) -> Allowance:
        budget = creation.Budget.of(levels, self._setting)
        origin = creation.budget_origin(levels, self._setting)
        return Allowance(budget.spent, budget.total, "XP", origin)

    def cost(self, level: int) -> int:
        return total_cost(level)

    def levels_offered(self, current: int, npc: bool) -> Sequence[int]:
        return _NPC_LEVELS if npc else LEVELS

    def level_note(self, level: int) -> str:
        return LEVEL_NOTES.get(level, "")
