"""The sheet of a game that is made from a file."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from bot.common.display import Gauge, Section, number
from bot.common.model import Count, Frozen, Name
from bot.common.text import NO_DETAIL, exact
from bot.formats.json_file import standard_key
from bot.rules.custom import _growth as growth
from bot.rules.custom import _skills as skill_names
from bot.rules.custom.file import MAX_POOL, MAX_POOLS, MAX_SKILLS, Advance
from bot.rules.sheet import CREDITS, Activity, HouseRules, Prospect, Sheet, Stat

KEY: Literal["custom"] = "custom"


class SheetRules(Frozen):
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
    sheet_rules: SheetRules = Field(alias="shape")
    skills: Annotated[dict[Name, int], Field(max_length=MAX_SKILLS)]
    pools: dict[Name, Pool]

    @model_validator(mode="after")
    def _has_its_shape(self) -> Self:
        sheet_rules = self.sheet_rules
        if self.pools.keys() != {name for name, _ in sheet_rules.pools}:
            raise ValueError("its pools are not those of its game")
        if any(pool.value > pool.full for pool in self.pools.values()):
            raise ValueError("a pool holds more than it does when full")
        if sheet_rules.skills and self.skills.keys() - sheet_rules.skills:
            raise ValueError("it has a skill that its game does not")
        if any(
            not sheet_rules.lowest <= level <= sheet_rules.highest for level in self.skills.values()
        ):
            raise ValueError(f"its levels are {sheet_rules.lowest} to {sheet_rules.highest}")
        return self

    @property
    def money(self) -> str:
        return self.sheet_rules.money

    @property
    def _advance(self) -> Advance:
        return self.sheet_rules.advance or Advance()

    @property
    def learnt_level(self) -> int:
        sheet_rules = self.sheet_rules
        return min(
            max(sheet_rules.untrained + self._advance.step, sheet_rules.lowest), sheet_rules.highest
        )

    def levels(self) -> dict[str, int]:
        names = self.sheet_rules.skills or sorted(self.skills)
        return {name: self.skills.get(name, self.sheet_rules.untrained) for name in names}

    def level(self, skill: str) -> int:
        level = exact(skill, self.skills, NO_DETAIL)
        return self.sheet_rules.untrained if level is None else level

    def with_level(self, skill: str, level: int) -> Self:
        """A listed skill leaves the sheet when it comes to the untrained level."""
        skills = self.skills | {skill: level}
        if self.sheet_rules.skills and level == self.sheet_rules.untrained:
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
        pools = ((name, self.pools[name]) for name, _ in self.sheet_rules.pools)
        return [Gauge(name, pool.value, pool.full) for name, pool in pools]

    def summary(self, house: HouseRules) -> str:
        skills = self._skill_list()
        more = f" and {len(skills) - 3} more" if len(skills) > 3 else ""
        return " · ".join(skills[:3]) + more or "No skills yet"

    def sections(self, house: HouseRules) -> list[Section]:
        lines, untrained = self._skill_list(), number(self.sheet_rules.untrained)
        if not self.sheet_rules.skills:
            lines.append(f"Any other counts as {untrained}")
        elif others := [name for name in self.sheet_rules.skills if name not in self.skills]:
            lines.append(f"At {untrained}: {', '.join(others)}")
        return [Section("", [f"{self.money} {self.credits}"]), Section("Skills", lines)]

    def incapacity(self) -> str:
        for name, daily in self.sheet_rules.pools[:1]:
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
        if self.sheet_rules.skills:
            skills = {name.lower(): level for name, level in skills.items()}
        money = {standard_key(self.money): self.credits}
        return {"skills": skills, **pools, **money, "skill_points": self.skill_points}

    def adjustable_stats(self) -> dict[str, Stat]:
        sheet_rules, gauges = self.sheet_rules, self.gauges()
        own = {
            **{gauge.label: Stat(gauge.value, highest=gauge.maximum) for gauge in gauges},
            **super().adjustable_stats(),
            **{f"Max {gauge.label}": Stat(gauge.maximum, 1, MAX_POOL) for gauge in gauges},
        }
        levels = ((name, level) for name, level in self.levels().items() if name not in own)
        return own | {
            name: Stat(level, min(sheet_rules.lowest, level), sheet_rules.highest)
            for name, level in levels
        }

    def with_stat(self, name: str, value: int) -> Self:
        for label, pool in self.pools.items():
            if name in (label, f"Max {label}"):
                full = pool.full if name == label else value
                changed = Pool(value=min(value if name == label else pool.value, full), full=full)
                return self.replace(pools=self.pools | {label: changed})
        if name in super().adjustable_stats():
            return super().with_stat(name, value)
        # Untrained may lie some way below the lowest level, and nothing is between them.
        is_untrained = self.sheet_rules.skills and value == self.sheet_rules.untrained
        return self.with_level(name, value if is_untrained else max(value, self.sheet_rules.lowest))

    def after_days(
        self,
        count: int,
        /,
        *,
        rested: bool,
        routine: Sequence[Activity] = (),
        sealed_effort: int = 0,
    ) -> tuple[Self, str]:
        later, changes = self, []
        for name, daily in self.sheet_rules.pools if rested else ():
            pool = self.pools[name]
            if (value := min(pool.value + daily * count, pool.full)) != pool.value:
                later = later.with_stat(name, value)
                changes.append(f"{name} {pool.value} → {value}")
        return later, ", ".join(changes)

    def prospects(self) -> list[Prospect]:
        return [self._prospect(name) for name in self._trained()]

    def _prospect(self, skill: str) -> Prospect:
        return growth.prospect(self._advance, skill, self.skills[skill], self.sheet_rules.highest)

    def unlearned(self) -> list[str] | None:
        if self.sheet_rules.skills:
            return [name for name in self.sheet_rules.skills if name not in self.skills]
        return None if len(self.skills) < MAX_SKILLS else []

    def skill_named(self, query: str) -> str:
        return skill_names.named(query, self.sheet_rules.skills, self.skills)

    def raised(self, name: str) -> Self:
        if name not in self.skills:
            return self.with_level(name, self.learnt_level)
        return self.with_level(name, self.skills[name] + self._prospect(name).step)
