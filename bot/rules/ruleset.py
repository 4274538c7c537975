"""What a game must provide to be registered."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Self

from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.rolls import Challenge
from bot.rules.sheet import Activity, HouseRules, Sheet


class Maker(Enum):
    """Whose limits a new character is held to."""

    PLAYER = auto()
    GM = auto()
    NPC = auto()


@dataclass(frozen=True)
class Made:
    sheet: Sheet
    notes: list[str] = field(default_factory=list)
    rolled: bool = False


@dataclass(frozen=True)
class ReadyMade:
    name: str
    role: str
    skills: str
    stats: str = ""
    backstory: str = ""

    @property
    def highlights(self) -> str:
        return ", ".join(self.skills.split(", ")[:3]).title()


@dataclass(frozen=True)
class HouseRule:
    """A number that a campaign may set for itself."""

    default: int
    lowest: int
    highest: int
    meaning: str


@dataclass(frozen=True)
class Starter:
    """A campaign's opening, ready to play."""

    title: str
    briefing: str
    hold: Mapping[str, int]
    npc: ReadyMade


class Ruleset(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    # The command that does each job here, so that a refusal can name the right one.
    commands: ClassVar[Mapping[str, str]]
    # Pages for /rules, in Markdown. "start" is the one that /help shows.
    topics: ClassVar[Mapping[str, str]]
    ready_made: ClassVar[tuple[ReadyMade, ...]]
    house_rules: ClassVar[Mapping[str, HouseRule]] = {}
    difficulties: ClassVar[Mapping[str, int]] = {}
    efforts: ClassVar[range] = range(0)
    check_stats: ClassVar[tuple[str, ...]] = ()  # the stats that a check may add
    has_builder: ClassVar[bool] = False
    has_chapter_advances: ClassVar[bool] = True
    backstory_prompt: ClassVar[str] = "Who are they, and what do they want?"
    buys_skills_with_xp: ClassVar[bool] = False  # then rebuilding a played sheet would lose XP
    has_trials: ClassVar[bool] = False
    fixed_skills: ClassVar[tuple[str, ...]] = ()  # empty where any name can be a skill
    starter: ClassVar[Starter | None] = None

    @abstractmethod
    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made: ...

    @abstractmethod
    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        """The sheet with its skills or stats replaced."""

    @abstractmethod
    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        """The inverse of `Sheet.to_file`. It may raise pydantic's ValidationError."""

    def under(self, house: HouseRules) -> Self:
        """This game with a campaign's house rules applied to the making of characters."""
        return self

    def make_ready(self, template: ReadyMade, maker: Maker, dice: Dice) -> Made:
        return self.create(template.skills, template.stats, maker, dice)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        raise Refusal(f"{self.title} has no skill checks to request. Use {self.commands['check']}.")

    def difficulty_name(self, difficulty: int) -> str:
        return str(difficulty)

    def read_routine(self, text: str) -> list[Activity]:
        raise Refusal(f"{self.title} has no daily practice or recreation, so it has no routines.")

    def rule_values(self, chosen: Mapping[str, int]) -> dict[str, int]:
        return {name: chosen.get(name, rule.default) for name, rule in self.house_rules.items()}
