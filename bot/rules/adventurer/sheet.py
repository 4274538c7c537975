"""The Adventurer sheet."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from bot.common.display import Gauge, Section, signed
from bot.common.errors import Refusal
from bot.common.model import Count, Frozen, Name
from bot.formats.json_file import standard_key
from bot.rules import conditions
from bot.rules.adventurer import skills as skill_rules
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer.stats import (
    HUMAN_LIMIT,
    MAX_SKILL_LEVEL,
    MAX_SKILLS,
    MAX_STAT,
    PHYSICAL,
    STAT_NAMES,
    STATS,
    UPP_DIGITS,
    Characteristic,
    SkillLevel,
    StatName,
)
from bot.rules.adventurer.tasks import UNSKILLED, Task
from bot.rules.rolls import Challenge
from bot.rules.sheet import CREDITS, HouseRules, Prospect, Sheet, Stat

MAX_LISTED = 120


class Setting(Frozen):
    """What a variant changes that its sheets must know. Each of them has a copy."""

    skills: Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED)] = ()  # empty if any will do
    credits: Name = CREDITS


class AdventurerSheet(Sheet):
    ruleset: Literal["adventurer"] = "adventurer"
    stats: Annotated[dict[StatName, Characteristic], Field(min_length=len(STATS))]
    skills: Annotated[dict[Name, SkillLevel], Field(max_length=MAX_SKILLS)]
    awake: bool = False  # has come round, though two stats are still at 0
    failed_wakings: Count = 0
    past_aid: bool = False  # the wounds have had first aid, or are a day old
    rested: bool = False  # has had today's healing
    unapproved: Annotated[str, Field(max_length=200)] = ""
    variant: Setting | None = None
    lived: bool = False  # it was made by Roll a life

    @property
    def money(self) -> str:
        return self.variant.credits if self.variant else CREDITS

    @property
    def _listed(self) -> tuple[str, ...]:
        return self.variant.skills if self.variant else ()

    @property
    def upp(self) -> str:
        return "".join(UPP_DIGITS[self.stats[name].full] for name in STATS)

    def levels(self) -> dict[str, int]:
        return dict(sorted(self.skills.items(), key=lambda skill: (-skill[1], skill[0])))

    def roll_values(self) -> dict[str, int]:
        modifiers = {name: self.stats[stat].modifier for name, stat in STAT_NAMES.items()}
        return self.levels() | modifiers

    def implied_level(self, name: str) -> tuple[str, int] | None:
        found = skill_rules.level_of(name, self.levels())
        # A bare Pilot is also the start of Pilot (Small Craft), so it is not settled here.
        if found is None or (found[0] != found[2] and found[0] == skill_rules.parent(found[0])):
            return None
        return found[:2]

    def level_note(self, skill: str) -> str:
        if found := skill_rules.level_of(skill, self.levels()):
            name, level, source = found
            return str(level) if name == source else f"{level}, from {source}"
        if jack := skill_rules.jack_of_all_trades(self.skills):
            return f"unskilled, at {signed(min(0, UNSKILLED + jack))} with Jack-of-all-Trades"
        return ""

    def gauges(self) -> list[Gauge]:
        return [Gauge(name, self.stats[name].current, self.stats[name].full) for name in PHYSICAL]

    def summary(self, house: HouseRules) -> str:
        return " · ".join([f"UPP {self.upp}", *self._skill_list()[:3]])

    def sections(self, house: HouseRules) -> list[Section]:
        rows = [" · ".join(map(self._stat_text, row)) for row in (STATS[:2], STATS[2:4], STATS[4:])]
        if self.seriously_wounded and not self.dead:
            rows.append("Seriously wounded: can only hobble, and heals slowly or not at all")
        return [
            Section(f"UPP {self.upp}", [*rows, f"{self.money} {self.credits}"]),
            Section("Skills", [", ".join(self._skill_list()) or "None yet"]),
        ]

    def _skill_list(self) -> list[str]:
        return [f"{name} {level}" for name, level in self.levels().items()]

    def _stat_text(self, name: StatName) -> str:
        stat = self.stats[name]
        value = stat.full if stat.current == stat.full else f"{stat.current}/{stat.full}"
        return f"{name} {value} ({signed(stat.modifier)}{', aged' if stat.aged else ''})"

    @property
    def dead(self) -> bool:
        return not any(self.stats[name].current for name in PHYSICAL)

    @property
    def unconscious(self) -> bool:
        return sum(not self.stats[name].current for name in PHYSICAL) == 2 and not self.awake

    @property
    def wounds(self) -> int:
        return sum(self.stats[name].lost for name in PHYSICAL)

    @property
    def seriously_wounded(self) -> bool:
        return all(self.stats[name].lost for name in PHYSICAL)

    @property
    def is_a_rolled_life(self) -> bool:
        return self.lived

    @property
    def awaits_approval(self) -> str:
        return self.unapproved

    def approved(self) -> Self:
        return self.replace(unapproved="")

    @property
    def can_speak(self) -> bool:
        return not (self.dead or self.unconscious)

    def incapacity(self) -> str:
        if self.dead:
            return "Dead: Str, Dex and End are all at 0. Only a GM can change that."
        if self.unconscious:
            return "Unconscious: two physical stats are at 0. Healing or an End check ends that."
        if self.unapproved:
            return f"Waits for a GM's approval. {self.unapproved} Or use /character edit skills."
        return ""

    def to_file(self) -> dict[str, Any]:
        stats = {name.lower(): self.stats[name] for name in STATS}
        return {
            "stats": {name: stat.full for name, stat in stats.items()},
            "current": {name: s.current for name, s in stats.items() if s.current != s.full},
            "aged": [name for name, stat in stats.items() if stat.aged],
            "skills": dict(sorted(self.skills.items())),
            standard_key(self.money): self.credits,
            "skill_points": self.skill_points,
        }

    def adjustable_stats(self) -> dict[str, Stat]:
        stats: dict[str, Characteristic] = {name: self.stats[name] for name in STATS}
        own: dict[str, Stat] = {
            **{name: Stat(stat.current, highest=stat.full) for name, stat in stats.items()},
            **super().adjustable_stats(),
            **{f"Full {name}": Stat(stat.full, highest=MAX_STAT) for name, stat in stats.items()},
        }
        skills = {name: Stat(n, highest=MAX_SKILL_LEVEL) for name, n in self.levels().items()}
        return own | {name: adjustable for name, adjustable in skills.items() if name not in own}

    def stat_named(self, query: str) -> str:
        whole = stat_rules.whole_stat(query, self.skills) or skill_rules.same_skill(
            query, self.skills
        )
        return super().stat_named(whole or query)

    def with_stat(self, name: str, value: int) -> Self:
        for stat_name, stat in self.stats.items():
            if name == stat_name:
                changed = self._with_stat(stat_name, stat.replace(current=value))
                is_wound = stat_name in PHYSICAL and value < stat.current
                fresh = {"awake": False, "failed_wakings": 0, "past_aid": False}
                return changed.replace(**fresh) if is_wound else changed
            if name == f"Full {stat_name}":
                current = max(0, value - (stat.full - stat.current))
                return self._with_stat(stat_name, stat.replace(full=value, current=current))
        if name in super().adjustable_stats():
            return super().with_stat(name, value)
        return self.replace(skills=self.skills | {name: value})

    def _with_stat(self, name: StatName, stat: Characteristic) -> Self:
        return self.replace(stats=self.stats | {name: stat})

    def aged(self, name: StatName, loss: int) -> Self:
        stat = self.stats[name]
        if not stat.full:
            raise Refusal(f"{name} is already 0.")
        full = max(0, stat.full - loss)
        return self._with_stat(
            name, Characteristic(current=min(stat.current, full), full=full, aged=True)
        )

    def after_ageing(self, stat: str, loss: int) -> tuple[Self, str, str]:
        name = stat_rules.stat_named(stat)
        aged = self.aged(name, loss)
        return aged, name, f"{self.stats[name].full} → {aged.stats[name].full}"

    def task(self, challenge: Challenge, modifier: int = 0, boon: int = 0) -> Task:
        stat = STAT_NAMES.get(challenge.stat or challenge.skill)
        found = (
            None
            if challenge.skill in STATS
            else skill_rules.level_of(challenge.skill, self.levels())
        )
        name, level, source = found or (challenge.skill, None, challenge.skill)
        return Task(
            name,
            level,
            (stat, self.stats[stat].modifier) if stat else None,
            challenge.difficulty or 0,
            modifier,
            boon,
            skill_rules.jack_of_all_trades(self.skills),
            "" if name == source else f"{name} counts as {level}, from {source}.",
            conditions.terms(self.conditions, name),
        )

    def prospects(self) -> list[Prospect]:
        skills = [_skill_prospect(name, level) for name, level in self.levels().items()]
        return skills + [self._stat_prospect(name) for name in PHYSICAL]

    def implied_prospect(self, name: str) -> Prospect | None:
        if not (found := skill_rules.level_of(name, self.levels())):
            return None
        barred = "the sheet has no room for another skill" if self.unlearned() == [] else ""
        return Prospect(name, found[1], found[1] + 1, barred)

    def _stat_prospect(self, name: StatName) -> Prospect:
        stat = self.stats[name]
        bars = {
            "ageing has lowered it": stat.aged,
            f"{HUMAN_LIMIT} is the limit": stat.full >= HUMAN_LIMIT,
            "it is damaged, and must heal first": stat.current < stat.full,
        }
        barred = next((reason for reason, applies in bars.items() if applies), "")
        return Prospect(name, stat.full, stat.full // 2 + 1, barred)

    def unlearned(self) -> list[str] | None:
        if len(self.skills) >= MAX_SKILLS:
            return []
        return [name for name in self._listed if name not in self.skills] if self._listed else None

    def skill_named(self, query: str) -> str:
        if not (stat := stat_rules.whole_stat(query, self.skills)):
            if self._listed:
                return stat_rules.listed_skill(query, self._listed)
            name = stat_rules.skill_named(query, self.skills)
            if name in self.skills or not (found := skill_rules.level_of(name, self.levels())):
                return name
            tried = self.window.tried if self.window else ()
            return skill_rules.same_skill(name, tried) or found[0]
        if stat not in PHYSICAL:
            raise Refusal(f"{stat} cannot be raised. Of the stats, only Str, Dex and End can.")
        return stat

    def raised(self, name: str) -> Self:
        if stat := STAT_NAMES.get(name):
            return self.with_stat(f"Full {stat}", self.stats[stat].full + 1)
        found = skill_rules.level_of(name, self.levels())
        return self.replace(skills=self.skills | {name: (found[1] if found else 0) + 1})


def _skill_prospect(name: str, level: int) -> Prospect:
    is_complete = level >= -UNSKILLED and skill_rules.is_jack_of_all_trades(name)
    barred = "it already cancels the whole unskilled penalty" if is_complete else ""
    return Prospect(name, level, level + 1, barred)
