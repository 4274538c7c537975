"""All that the character builder may ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.rules.sheet import Sheet

Levels = Mapping[str, int]


@dataclass(frozen=True)
class Allowance:
    """How much of a new character's budget is used."""

    spent: int
    total: int
    unit: str
    origin: str = ""  # why the total is not the usual one


class Builder(ABC):
    """The builder keeps a draft as typed text, so `Ruleset.create` has the last word on it."""

    intro: str  # shown until a skill has a level
    leftover: str = ""  # what becomes of an unspent budget
    example: str  # of typed skills
    stats_label: str
    stats_example: str
    usual_stats: Levels
    untrained: int = 0

    @abstractmethod
    def read_levels(self, text: str) -> dict[str, int]: ...

    @abstractmethod
    def read_stats(self, text: str) -> dict[str, int]:
        """Only those that the text gives."""

    @abstractmethod
    def stats_of(self, sheet: Sheet) -> dict[str, int]: ...

    @abstractmethod
    def skills(self, levels: Levels) -> Mapping[str, str]:
        """The skills to choose from, each with what it is for."""

    @abstractmethod
    def allowance(self, levels: Levels) -> Allowance | None:
        """None where a new character has no budget."""

    @abstractmethod
    def cost(self, level: int) -> int:
        """Of one skill at this level. Below 0, it pays back."""

    @abstractmethod
    def levels_offered(self, current: int, npc: bool) -> Sequence[int]:
        """At most 25, for a menu."""

    def level_note(self, level: int) -> str:
        return ""

    def stat_label(self, stat: str) -> str:
        return stat
