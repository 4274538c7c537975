"""The sheet of a game that is made from a file."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from bot.rules.custom import _growth as growth
from bot.rules.custom import _skills as skill_names
from bot.rules.custom.file import MAX_POOL, MAX_POOLS, MAX_SKILLS, Advance
from bot.rules.display import Gauge, Section, number
from bot.rules.files import standard_key
from bot.rules.model import Count, Frozen, Name
from bot.rules.sheet import CREDITS, Activity, Dial, HouseRules, Prospect, Sheet
from bot.rules.text import NO_DETAIL, exact

KEY: Literal["custom"] = "custom"


class Shape(Frozen):
    """What a sheet needs of its game's file. Each has a copy, so that it can answer for itself."""

    skills: Annotated[tuple[Name, ...], Field(max_length=MAX_SKILLS)]  # empty if any will do
    lowest: int
    highest: int
    untrained: int
    # In order, each pool's name and what it regains in a day.
    pools: Annotated[tuple[tuple[Name, Count], ...], Field(max_length=MAX_POOLS)]
    money: Name = CREDITS
    advance: Advance | None = None


class Pool(Frozen):
    value: Count
    full: Annotated[int, Field(ge=1, le=MAX_POOL)]


class CustomSheet(Sheet):
    ruleset: Literal["custom"] = KEY
    shape: Shape
    skills: Annotated[dict[Name, int], Field(max_length=MAX_SKILLS)]
    pools: dict[Name, Pool]

    @model_validator(mode="after")
    def _has_its_shape(self) -> Self:
        shape = self.shape
        if self.pools.keys() != {name for name, _ in shape.pools}:
            raise ValueError("its pools are not those of its game")
        if any(pool.value > pool.full for pool in self.pools.values()):
            raise ValueError("a pool holds more than it does when full")
        if shape.skills and self.skills.keys() - shape.skills:
            raise ValueError("it has a skill that its game does not")
        if any(not shape.lowest <= level <= shape.highest for level in self.skills.values()):
            raise ValueError(f"its levels are {shape.lowest} to {shape.highest}")
        return self

    @property
    def money(self) -> str:
        return self.shape.money

    @property
    def _advance(self) -> Advance:
        return self.shape.advance or Advance()

    @property
    def learnt_level(self) -> int:
        shape = self.shape
        return min(max(shape.untrained + self._advance.step, shape.lowest), shape.highest)

    def levels(self) -> dict[str, int]:
        names = self.shape.skills or sorted(self.skills)
        return {name: self.skills.get(name, self.shape.untrained) for name in names}

    def level(self, skill: str) -> int:
        level = exact(skill, self.skills, NO_DETAIL)
        return self.shape.untrained if level is None else level

    def with_level(self, skill: str, level: int) -> Self:
        """A listed skill leaves the sheet when it comes to the untrained level."""
        skills = self.skills | {skill: level}
        if self.shape.skills and level == self.shape.untrained:
            del skills[skill]
        return self.replace(skills=skills)

    def _trained(self) -> dict[str, int]:
        held = (pair for pair in self.levels().items() if pair[0] in self.skills)
        return dict(sorted(held, key=lambda pair: -pair[1]))

    def _skill_list(self) -> list[str]:
        return [f"{name} {number(level)}" for name, level in self._trained().items()]

    def skills_as_typed(self) -> str:
        return ", ".join(f"{name} {level}" for name, level in self._trained().items())

    def gauges(self) -> list[Gauge]:
        pools = ((name, self.pools[name]) for name, _ in self.shape.pools)
        return [Gauge(name, pool.value, pool.full) for name, pool in pools]

    def summary(self, house: HouseRules) -> str:
        skills = self._skill_list()
        more = f" and {len(skills) - 3} more" if len(skills) > 3 else ""
        return " · ".join(skills[:3]) + more or "No skills yet"

    def sections(self, house: HouseRules) -> list[Section]:
        lines, untrained = self._skill_list(), number(self.shape.untrained)
        if not self.shape.skills:
            lines.append(f"Any other counts as {untrained}")
        elif others := [name for name in self.shape.skills if name not in self.skills]:
            lines.append(f"At {untrained}: {', '.join(others)}")
        return [Section("", [f"{self.money} {self.credits}"]), Section("Skills", lines)]

    def incapacity(self) -> str:
        for name, daily in self.shape.pools[:1]:
            if not self.pools[name].value:
                days = "the next story day, or " if daily else ""
                return f"At 0 {name}: down. That lasts until {days}a GM's /adjust."
        return ""

    def to_file(self) -> dict[str, Any]:
        pools = {
            standard_key(label): value
            for gauge in self.gauges()
            for label, value in ((gauge.label, gauge.value), (f"Max {gauge.label}", gauge.maximum))
        }
        skills = {name: level for name, level in self.levels().items() if name in self.skills}
        if self.shape.skills:
            skills = {name.lower(): level for name, level in skills.items()}
        money = {standard_key(self.money): self.credits}
        return {"skills": skills, **pools, **money, "skill_points": self.skill_points}

    def dials(self) -> dict[str, Dial]:
        shape, gauges = self.shape, self.gauges()
        own = {
            **{gauge.label: Dial(gauge.value, highest=gauge.maximum) for gauge in gauges},
            **super().dials(),
            **{f"Max {gauge.label}": Dial(gauge.maximum, 1, MAX_POOL) for gauge in gauges},
        }
        levels = ((name, level) for name, level in self.levels().items() if name not in own)
        return own | {
            name: Dial(level, min(shape.lowest, level), shape.highest) for name, level in levels
        }

    def with_dial(self, name: str, value: int) -> Self:
        for label, pool in self.pools.items():
            if name in (label, f"Max {label}"):
                full = pool.full if name == label else value
                changed = Pool(value=min(value if name == label else pool.value, full), full=full)
                return self.replace(pools=self.pools | {label: changed})
        if name in super().dials():
            return super().with_dial(name, value)
        # Untrained may lie some way below the lowest level, and nothing is between them.
        is_untrained = self.shape.skills and value == self.shape.untrained
        return self.with_level(name, value if is_untrained else max(value, self.shape.lowest))

    def after_days(
        self, count: int, /, *, rested: bool, routine: Sequence[Activity] = (), held: int = 0
    ) -> tuple[Self, str]:
        later, changes = self, []
        for name, daily in self.shape.pools if rested else ():
            pool = self.pools[name]
            if (value := min(pool.value + daily * count, pool.full)) != pool.value:
                later = later.with_dial(name, value)
                changes.append(f"{name} {pool.value} → {value}")
        return later, ", ".join(changes)

    def prospects(self) -> list[Prospect]:
        return [self._prospect(name) for name in self._trained()]

    def _prospect(self, skill: str) -> Prospect:
        return growth.prospect(self._advance, skill, self.skills[skill], self.shape.highest)

    def unlearned(self) -> list[str] | None:
        if self.shape.skills:
            return [name for name in self.shape.skills if name not in self.skills]
        return None if len(self.skills) < MAX_SKILLS else []

    def skill_named(self, query: str) -> str:
        return skill_names.named(query, self.shape.skills, self.skills)

    def raised(self, name: str) -> Self:
        if name not in self.skills:
            return self.with_level(name, self.learnt_level)
        return self.with_level(name, self.skills[name] + self._prospect(name).step)
