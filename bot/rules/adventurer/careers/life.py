"""A life as far as it has been rolled, and the throws that it is made of."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from bot.common.display import term
from bot.common.model import Count, Frozen, Name
from bot.rules.adventurer.stats import MAX_SKILLS, STATS, Characteristic, SkillLevel, StatName

FIRST_AGE, TERM_YEARS = 18, 4
MAX_TERMS = 12  # however many natural 12s there are
_Small = Annotated[int, Field(ge=0, le=99)]


class Stage(StrEnum):
    """What is to be chosen next."""

    BACKGROUND = auto()
    CAREER = auto()
    TURNED_AWAY = auto()
    TRAINING = auto()
    STAYING = auto()
    KEPT = auto()  # by a natural 12, so there is only another term
    BENEFITS = auto()
    OVER = auto()


class Service(Frozen):
    """An unbroken stay in one career."""

    career: Name
    terms: _Small = 0  # whole ones
    years: _Small = 0
    rank: Annotated[int, Field(ge=0, le=6)] = 0
    drafted: bool = False
    disgraced: bool = False  # and so has no benefits


class Happening(Frozen):
    step: Count  # the choice that led to it
    text: Annotated[str, Field(max_length=600)]
    dice: Annotated[str, Field(max_length=300)] = ""
    # What the backstory says of it, in the paragraph of that term. The childhood's is 0.
    story: Annotated[str, Field(max_length=400)] = ""
    term: _Small = 0


class Life(Frozen):
    stats: Annotated[dict[StatName, Characteristic], Field(min_length=len(STATS))]
    skills: Annotated[dict[Name, SkillLevel], Field(max_length=MAX_SKILLS)] = Field(
        default_factory=dict
    )
    stage: Stage = Stage.CAREER
    step: Count = 0  # choices made so far
    age: Annotated[int, Field(ge=FIRST_AGE, le=200)] = FIRST_AGE
    terms: Annotated[int, Field(ge=0, le=MAX_TERMS)] = (
        0  # begun, so with any that a mishap cut short
    )
    services: Annotated[tuple[Service, ...], Field(max_length=MAX_TERMS)] = ()
    training_rolls: Annotated[int, Field(ge=0, le=3)] = 0  # that this term has earned
    is_frail: bool = False  # after a crisis, every career that can turn them away does
    debt: Count = 0
    credits: Count = 0
    items: Annotated[dict[Name, _Small], Field(max_length=60)] = Field(default_factory=dict)
    happenings: Annotated[tuple[Happening, ...], Field(max_length=400)] = ()


@dataclass(frozen=True)
class Throw:
    """2d6 and its modifiers, against a number."""

    needs: int
    terms: tuple[tuple[str, int], ...] = ()
    two_fails: bool = False

    def passes(self, first: int, second: int) -> bool:
        return self.total(first, second) >= self.needs and not (
            self.two_fails and first + second == 2
        )

    def total(self, first: int, second: int) -> int:
        return first + second + sum(value for _, value in self.terms)

    @property
    def chance(self) -> Fraction:
        least = max(self.needs - self.total(0, 0), 3 if self.two_fails else 2)
        return Fraction(sum(6 - abs(7 - total) for total in range(least, 13)), 36)

    def working(self, first: int, second: int) -> str:
        added = "".join(term(*each) for each in self.terms if each[1])
        total = str(self.total(first, second)).replace("-", "−")
        fails = ", but a natural 2 fails" if self.two_fails and first + second == 2 else ""
        return f"2d6 ({first}, {second}){added} = {total}, needing {self.needs}{fails}"


def on_a_stat(life: Life, throw: str, *others: tuple[str, int], two_fails: bool = False) -> Throw:
    """Of a career's "End 6+"."""
    name, _, needs = throw.partition(" ")
    stat = next(each for key, each in life.stats.items() if key == name)
    return Throw(int(needs[:-1]), ((name, stat.modifier), *others), two_fails)
