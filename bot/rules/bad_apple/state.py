"""The numbers on a Bad Apple sheet. The rules beside this file take one and return a new one."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from bot.common.errors import Refusal, Remedy
from bot.common.model import Count, Frozen, Name
from bot.rules.bad_apple.skills import GENERAL, PLAIN, Pile, Setting, Skill, skill_named
from bot.rules.sheet import Sheet

MAX_LEVEL = 999  # the game has no top level; this only keeps the numbers on a card short
MAX_TRAITS = 25
MAX_DESCRIPTION = 300
WORST_TRAIT, BEST_TRAIT = -2, 4
PRACTICE_HOURS, WAKING_HOURS = 5, 16

Level = Annotated[int, Field(ge=-MAX_LEVEL, le=MAX_LEVEL)]
Maximum = Annotated[int, Field(ge=1, le=9999)]
Description = Annotated[str, Field(max_length=MAX_DESCRIPTION)]


class Trait(Frozen):
    skill: Name
    name: Name
    bonus: Annotated[int, Field(ge=WORST_TRAIT, le=BEST_TRAIT)]


class State(Sheet):
    ruleset: Literal["bad-apple"] = "bad-apple"
    skills: dict[Name, Level] = Field(default_factory=dict)
    traits: Annotated[tuple[Trait, ...], Field(max_length=MAX_TRAITS)] = ()
    descriptions: dict[Name, Description] = Field(default_factory=dict)
    xp: dict[Name, Count] = Field(default_factory=dict)
    health: Count = 20
    max_health: Maximum = 20
    effort: Count = 50
    max_effort: Maximum = 50
    fatigue: Count = 0
    credits: Count = 100
    reputation: Count = 10
    hours_practised: Annotated[int, Field(ge=0, le=PRACTICE_HOURS)] = 0
    hours_used: Annotated[int, Field(ge=0, le=WAKING_HOURS)] = 0
    slept: bool = False
    variant: Setting | None = None

    @model_validator(mode="after")
    def _pools_fit(self) -> Self:
        if self.health > self.max_health:
            raise ValueError("health is above max_health")
        if self.effort > self.max_effort:
            raise ValueError("effort is above max_effort")
        return self

    @model_validator(mode="after")
    def _skills_are_its_games(self) -> Self:
        named = {*self.skills, *self.descriptions, *(trait.skill for trait in self.traits)}
        if unknown := named.union(self.xp.keys() - {GENERAL}).difference(self.setting.skills):
            raise ValueError(f"its game has no skill called {min(unknown)}")
        return self

    @property
    def setting(self) -> Setting:
        return self.variant or PLAIN

    @property
    def money(self) -> str:
        return self.setting.credits

    def skill_named(self, query: str) -> Skill:
        return skill_named(query, self.setting.skills)

    def level(self, skill: Skill) -> int:
        return self.skills.get(skill, 0)

    def levels(self) -> dict[str, int]:
        return {skill: self.level(skill) for skill in self.setting.skills}

    def with_level(self, skill: Skill, level: int) -> Self:
        return self.replace(skills={s: n for s, n in (self.skills | {skill: level}).items() if n})

    def with_xp(self, pile: Pile, change: int) -> Self:
        piles = self.xp | {pile: self.xp.get(pile, 0) + change}
        return self.replace(xp={name: points for name, points in piles.items() if points})

    @property
    def can_speak(self) -> bool:
        return self.health > 0

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        return () if self.health else (Remedy.REST,)

    def incapacity(self) -> str:
        if not self.health:
            return "At 0 Health: needs a hospital. A GM records the care with /rest kind:treatment."
        if not self.effort:
            return "At 0 Effort: zoned out."
        return ""

    def free_effort(self, sealed_effort: int) -> int:
        return max(0, self.effort - sealed_effort)

    def spend_effort(self, cost: int, sealed_effort: int = 0) -> Self:
        """Pay from the pool, leaving alone the Effort that is sealed in opposed checks."""
        if cost > self.effort:
            raise Refusal(
                f"That takes {cost} Effort and the pool holds {self.effort}."
                " Use less, or rest first.",
                Remedy.REST,
            )
        if cost > self.free_effort(sealed_effort):
            raise Refusal(
                "Some of that Effort is set aside for an opposed check. Use less, or wait for it."
            )
        return self.replace(effort=self.effort - cost)


S = TypeVar("S", bound=State)
