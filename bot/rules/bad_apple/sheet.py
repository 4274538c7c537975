"""The Bad Apple sheet as the rest of the bot sees it."""

from collections.abc import Sequence
from typing import Any, Self

from bot.common.display import Gauge, Section, number, signed
from bot.formats.json_file import standard_key
from bot.rules.bad_apple import checks, days, experience
from bot.rules.bad_apple.creation import trait_name, with_description, with_trait, writing_prompts
from bot.rules.bad_apple.skills import GENERAL, Skill, step_cost
from bot.rules.bad_apple.state import MAX_LEVEL, PRACTICE_HOURS, WAKING_HOURS, State
from bot.rules.sheet import Activity, HouseRules, Prospect, Stat


class BadAppleSheet(State):
    def gauges(self) -> list[Gauge]:
        return [
            Gauge("Health", self.health, self.max_health),
            Gauge("Effort", self.effort, self.max_effort),
        ]

    def summary(self, house: HouseRules) -> str:
        best = [f"{s} {self.level(s)}" for s in self._best_first()[:3] if self.level(s) > 0]
        tired = [f"Fatigue {self.fatigue}"] if self.fatigue else []
        return " · ".join(best + tired) or "No skills yet"

    def sections(self, house: HouseRules) -> list[Section]:
        traited = {trait.skill for trait in self.traits}
        notable = {*self.skills, *self.xp, *self.descriptions, *traited}
        skills = [self._skill_line(skill) for skill in self._best_first() if skill in notable]
        if untrained := [skill for skill in self.setting.skills if skill not in notable]:
            skills.append(f"At 0: {', '.join(untrained)}")
        means = [
            f"Fatigue {self.fatigue} · {self.money} {self.credits}",
            f"{self.setting.reputation} {self.reputation}",
            f"General XP {self.xp.get(GENERAL, 0)}",
        ]
        if self.hours_used:
            means.append(
                f"Today: {self.hours_practised}/{PRACTICE_HOURS} h of practice,"
                f" {self.hours_used}/{WAKING_HOURS} h in all"
            )
        return [Section("", means), Section("Skills", skills)]

    def _best_first(self) -> list[Skill]:
        return sorted(self.setting.skills, key=lambda skill: -self.level(skill))

    def _skill_line(self, skill: Skill) -> str:
        parts = [f"{skill} {number(self.level(skill))}"]
        parts += [f"{t.name} {signed(t.bonus)}" for t in self.traits if t.skill == skill]
        parts += [f"{self.xp[skill]} XP"] if skill in self.xp else []
        description = self.descriptions.get(skill)
        return " · ".join(parts) + (f" — {description}" if description else "")

    def skills_as_typed(self) -> str:
        return ", ".join(f"{s} {self.level(s)}" for s in self._best_first() if self.level(s))

    def descriptions_as_typed(self) -> str:
        shown = [s for s in self._best_first() if self.level(s) >= 3 or s in self.descriptions]
        return "\n".join(f"{s}: {self.descriptions.get(s, '')}".strip() for s in shown)

    def described(self, skill: str, text: str) -> Self:
        return with_description(self, self.skill_named(skill), text)

    def prompts(self) -> list[str]:
        return writing_prompts(self)

    def to_file(self) -> dict[str, Any]:
        traits = sorted(self.traits, key=lambda trait: (trait.skill, trait.name))
        numbers = ("health", "max_health", "effort", "max_effort", "fatigue")
        return {
            "skills": {
                s.lower(): self.skills[s] for s in self.setting.skills if self.skills.get(s)
            },
            **{key: getattr(self, key) for key in numbers},
            standard_key(self.money): self.credits,
            standard_key(self.setting.reputation): self.reputation,
            "xp": {pile.lower(): self.xp[pile] for pile in self.setting.piles if self.xp.get(pile)},
            "skill_points": self.skill_points,
            "traits": [trait.model_dump() | {"skill": trait.skill.lower()} for trait in traits],
            "descriptions": {s.lower(): text for s, text in sorted(self.descriptions.items())},
        }

    def ledger(self) -> dict[str, int]:
        return {f"{pile} XP": points for pile, points in self.xp.items()} | super().ledger()

    def figures(self) -> dict[str, int]:
        return {
            "Health": self.health,
            "Effort": self.effort,
            "Fatigue": self.fatigue,
            "Max Health": self.max_health,
            "Max Effort": self.max_effort,
            self.money: self.credits,
            self.setting.reputation: self.reputation,
            **self.levels(),
        }

    def experience(self) -> list[Section]:
        lines = [f"General: {self.xp.get(GENERAL, 0)} XP, good for any skill that has 1 of its own"]
        untouched = [s for s in self.setting.skills if not self.level(s) and s not in self.xp]
        for skill in sorted(self._best_first(), key=lambda skill: skill not in self.xp):
            if skill in untouched:
                continue
            level = self.level(skill)
            ready = " · ready to advance" if experience.can_advance(self, skill) else ""
            lines.append(
                f"{skill} {number(level)}: {self.xp.get(skill, 0)} XP"
                f" · next costs {step_cost(level)}{ready}"
            )
        if untouched:
            lines.append(f"At 0, next costs {step_cost(0)}: {', '.join(untouched)}")
        return [Section("XP by skill", lines)]

    def adjustable_stats(self) -> dict[str, Stat]:
        return {
            "Health": Stat(self.health, highest=self.max_health),
            "Effort": Stat(self.effort, highest=self.max_effort),
            "Fatigue": Stat(self.fatigue, more_is_worse=True),
            self.setting.reputation: Stat(self.reputation),
            **super().adjustable_stats(),
            "Max Health": Stat(self.max_health, 1, 9999),
            "Max Effort": Stat(self.max_effort, 1, 9999),
            **{
                skill: Stat(self.level(skill), -MAX_LEVEL, MAX_LEVEL)
                for skill in self.setting.skills
            },
            **{f"{pile} XP": Stat(self.xp.get(pile, 0)) for pile in self.setting.piles},
            "Hours practised": Stat(self.hours_practised, 0, PRACTICE_HOURS, more_is_worse=True),
            "Hours used": Stat(self.hours_used, 0, WAKING_HOURS, more_is_worse=True),
        }

    def stat_named(self, query: str) -> str:
        return "Health" if query.strip().lower() == "hp" else super().stat_named(query)

    def with_stat(self, name: str, value: int) -> Self:
        if name in self.setting.skills:
            return self.with_level(name, value)
        for pile in self.setting.piles:
            if name == f"{pile} XP":
                return self.with_xp(pile, value - self.xp.get(pile, 0))
        if name == self.setting.reputation:
            return self.replace(reputation=value)
        if name == "Max Health":
            return self.replace(max_health=value, health=min(self.health, value))
        if name == "Max Effort":
            return self.replace(max_effort=value, effort=min(self.effort, value))
        return super().with_stat(name, value)

    def after_days(
        self,
        count: int,
        /,
        *,
        rested: bool,
        routine: Sequence[Activity] = (),
        sealed_effort: int = 0,
    ) -> tuple[Self, str]:
        later = days.pass_days(self, count, rested, routine, sealed_effort)
        return later, days.differences(self, later)

    def rest_of_day(self) -> str:
        hours = WAKING_HOURS - self.hours_used
        practice = min(hours, PRACTICE_HOURS - self.hours_practised)
        slept = " · has slept" if self.slept else ""
        return f"{hours} h left, {practice} of them for practice{slept}"

    def traits_for(self, skill: str) -> dict[str, int]:
        return {trait.name: trait.bonus for trait in checks.usable_traits(self, [skill])}

    def with_trait(self, skill: str, name: str, bonus: int) -> tuple[Self, str, str]:
        field = self.skill_named(skill)
        name = trait_name(self, field, name)
        return with_trait(self, field, name, bonus), field, name

    def prospects(self) -> list[Prospect]:
        levels = {skill: self.level(skill) for skill in self._best_first()}
        return [Prospect(s, n, n + 1 if n > 0 else -n) for s, n in levels.items() if n]

    def unlearned(self) -> list[str]:
        return [skill for skill in self.setting.skills if not self.level(skill)]
