"""What every game's sheet offers to the rest of the bot. The defaults mean "not in this game"."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, Self

from pydantic import Field

from bot.common.display import Gauge, Section
from bot.common.errors import Refusal, Remedy
from bot.common.model import MAX_COUNT, Aliased, Count, Frozen, Name
from bot.common.text import pick_word
from bot.rules.conditions import MAX_CONDITIONS, Condition
from bot.rules.dice import Dice

CREDITS = "Credits"
SKILL_POINTS = "Skill points"
ARMOUR, PROGRESS = "armour", "progress"
# A move changes these from 0 to 1. No game can have a track of either name.
DEATH, CLOCKS_END = "#death", "#end"
MAX_SEGMENTS = 100  # of a clock
MAX_FIELD = 500  # characters under one of a sheet's headings

HouseRules = Mapping[str, int]


def cash_in(money: str, amount: int) -> str:
    """Such as "5 Credits"."""
    noun = "Credit" if money == CREDITS and abs(amount) == 1 else money
    return f"{amount:,} ".replace("-", "−") + noun


class Window(Frozen):
    """The chance to make one advance after a chapter."""

    tried: tuple[Name, ...] = ()
    used: bool = False


class Activity(Frozen):
    """One part of a daily routine."""

    name: Name
    hours: Annotated[int, Field(ge=1, le=24)]


@dataclass(frozen=True, slots=True)
class Stat:
    """A number on a sheet that `/adjust` can change."""

    value: int
    lowest: int = 0
    highest: int = MAX_COUNT
    more_is_worse: bool = False
    is_marked: bool = False  # its player may move it either way
    is_open: bool = False  # its highest is only a limit of storage

    def within(self, value: int) -> int:
        return min(max(value, self.lowest), self.highest)


# What a roll can read that is not on the sheet: ARMOUR, a clock's PROGRESS, the party's tracks.
Outside = Mapping[str, Stat]


class AdvanceRoll(Protocol):
    """A game's own roll for a chapter's advance, in place of 2d6 and a boost."""

    @property
    def text(self) -> str:
        """What must be rolled. Empty if the advance needs no roll."""

    def odds(self) -> tuple[int, int]:
        """The ways to succeed, and all the ways that the dice can fall."""

    def make(self, dice: Dice) -> tuple[bool, str]:
        """Whether it succeeded, and the working."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """A skill or stat as chapter advancement sees it."""

    name: str
    value: int
    new_level: int  # its cost in points, and the number to beat
    barred: str = ""
    step: int = 1
    own_roll: AdvanceRoll | None = None


class Sheet(Aliased):
    credits: Count = 0
    skill_points: Count = 0
    window: Window | None = None
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)] = ()

    @abstractmethod
    def levels(self) -> dict[str, int]:
        """Every skill that has a level."""

    @abstractmethod
    def summary(self, house: HouseRules) -> str:
        """One line, for lists."""

    @abstractmethod
    def sections(self, house: HouseRules) -> list[Section]: ...

    @abstractmethod
    def incapacity(self) -> str:
        """Why the character cannot act, or nothing if they can."""

    @abstractmethod
    def to_file(self) -> dict[str, Any]:
        """This game's keys of the character file, in a fixed order."""

    @property
    def dead(self) -> bool:
        return False

    @property
    def can_speak(self) -> bool:
        """Whether their player has a post to write. Some who cannot act still do."""
        return not self.incapacity()

    @property
    def money(self) -> str:
        """What this game calls Credits."""
        return CREDITS

    @property
    def learnt_level(self) -> int:
        """The level at which a chapter's advance adds a new skill."""
        return 1

    @property
    def window_open(self) -> bool:
        return self.window is not None and not self.window.used

    @property
    def is_a_rolled_life(self) -> bool:
        """Then its backstory is for the table, and its numbers are not its player's to retype."""
        return False

    @property
    def awaits_approval(self) -> str:
        """What in this build a GM must approve before it is played, if anything."""
        return ""

    def under(self, conditions: Sequence[Condition]) -> Self:
        return self if self.conditions == conditions else self.replace(conditions=conditions)

    def approved(self) -> Self:
        return self

    def worn_items(self) -> dict[str, int]:
        """The things that the sheet itself holds, and that could be taken off and handed over."""
        return {}

    def without_item(self, name: str) -> Self:
        return self

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """Where to go about its `incapacity`."""
        return ()

    def require_able(self) -> None:
        if reason := self.incapacity():
            raise Refusal(reason, *self.remedies)

    def roll_values(self) -> dict[str, int]:
        """Every name that dice may use, with what it adds."""
        return self.levels()

    def implied_level(self, name: str) -> tuple[str, int] | None:
        """The tidy name and the level of a skill that follows from the sheet, if not on it."""
        return None

    def level_note(self, skill: str) -> str:
        """What a skill counts as and why, where the sheet's other skills have a say in that."""
        return ""

    def skills_as_typed(self) -> str:
        """The skills in the form that `Ruleset.create` reads."""
        return ", ".join(f"{name} {level}" for name, level in self.levels().items())

    def descriptions_as_typed(self) -> str | None:
        """A line a skill, for editing, or None in a game with no skill descriptions."""
        return None

    def described(self, skill: str, text: str) -> Self:
        raise Refusal("Skills in this game have no descriptions. Use the backstory.")

    def gauges(self) -> list[Gauge]:
        return []

    def harm(self) -> tuple[Gauge, int] | None:
        """The gauge that damage goes to, and the way in which it moves it."""
        return next(((gauge, -1) for gauge in self.gauges()), None)

    def derived(self, outside: Outside) -> dict[str, int]:
        """Figures that are worked out from others."""
        return {}

    def texts(self) -> dict[str, str]:
        """What is written under each of the game's headings."""
        return {}

    def with_text(self, field: str, text: str) -> Self:
        raise Refusal("Sheets in this game have no fields. Use the backstory.")

    def picture(self, name: str) -> Callable[[], bytes] | None:
        """A function that draws a PNG. It is slow, so the caller chooses where to run it."""
        return None

    def prompts(self) -> list[str]:
        """Optional things that the player might write next."""
        return []

    def ledger(self) -> dict[str, int]:
        """The balances whose every change the journal keeps, for `/xp`."""
        return {SKILL_POINTS: self.skill_points}

    def adjustable(self, name: str) -> Stat | None:
        return self.adjustable_stats().get(name)

    def figures(self) -> dict[str, int]:
        """The other numbers whose changes a recap adds up."""
        ledger = self.ledger()
        return {
            name: stat.value for name, stat in self.adjustable_stats().items() if name not in ledger
        }

    def experience(self) -> list[Section]:
        """What the balances in `ledger` would buy."""
        return []

    def adjustable_stats(self) -> dict[str, Stat]:
        return {self.money: Stat(self.credits), SKILL_POINTS: Stat(self.skill_points)}

    def stat_named(self, query: str) -> str:
        return pick_word(query, self.adjustable_stats(), "stat", "Pick one of the suggestions.")

    def with_stat(self, name: str, value: int) -> Self:
        field = CREDITS if name == self.money else name
        return self.replace(**{field.lower().replace(" ", "_"): value})

    def after_days(
        self,
        count: int,
        /,
        *,
        rested: bool,
        routine: Sequence[Activity] = (),
        sealed_effort: int = 0,
    ) -> tuple[Self, str]:
        """The sheet some days later, and a line on what changed."""
        return self, ""

    def rest_of_day(self) -> str:
        return ""

    def in_new_round(self) -> Self:
        return self

    def free_effort(self, sealed_effort: int) -> int:
        return 0

    def spend_effort(self, cost: int, sealed_effort: int = 0) -> Self:
        return self

    def traits_for(self, skill: str) -> dict[str, int]:
        return {}

    def with_trait(self, skill: str, name: str, bonus: int) -> tuple[Self, str, str]:
        """The sheet with a trait set, or at 0 removed, and the skill and trait that were meant."""
        raise Refusal("Characters in this game have no traits.")

    def after_ageing(self, stat: str, loss: int) -> tuple[Self, str, str]:
        """The sheet with a stat lowered for good, that stat's name, and how it changed."""
        raise Refusal("Characters in this game do not age.")

    def prospects(self) -> list[Prospect]:
        return []

    def implied_prospect(self, name: str) -> Prospect | None:
        """A skill that is not among the prospects, but has a level to be raised from."""
        return None

    def unlearned(self) -> list[str] | None:
        """The skills left to learn, or None where any name will do."""
        return []

    def skill_named(self, query: str) -> str:
        """The skill or stat that `query` means, whether or not the character has it yet."""
        raise Refusal("Characters in this game do not advance by chapter.")

    def raised(self, name: str) -> Self:
        return self.with_stat(name, self.adjustable_stats()[name].value + 1)
