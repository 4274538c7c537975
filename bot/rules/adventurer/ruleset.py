"""Adventurer's entry in the registry: making characters, and reading their files."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer import tasks, texts
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.adventurer.stats import (
    HUMAN_LIMIT,
    MAX_STAT,
    STAT_NAMES,
    STATS,
    Stat,
    StatName,
    StatValue,
)
from bot.rules.dice import Dice, two_d6
from bot.rules.errors import Refusal
from bot.rules.model import Count, Frozen
from bot.rules.rolls import Challenge, Check, Roll
from bot.rules.ruleset import Made, Maker, Move, Ruleset
from bot.rules.sheet import Sheet
from bot.rules.text import exact, once_each

AVERAGE_STAT = 7


def _or_upp(stats: object) -> object:
    return stat_rules.read_stats(stats) if isinstance(stats, str) else stats


class _File(Frozen):
    stats: Annotated[dict[str, StatValue], BeforeValidator(_or_upp)] = Field(default_factory=dict)
    current: dict[str, StatValue] = Field(default_factory=dict)
    aged: tuple[str, ...] = ()
    skills: dict[str, int] = Field(default_factory=dict)
    credits: Count = 0
    skill_points: Count = 0


class Adventurer(Ruleset):
    key = "adventurer"
    title = "Adventurer"
    sheet_type = AdventurerSheet
    commands = texts.COMMANDS
    topics = texts.TOPICS
    ready_made = texts.READY_MADE
    difficulties = tasks.DIFFICULTIES
    moves = frozenset({Move.TASK, Move.AGE})
    check_stats = STATS

    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made:
        levels = stat_rules.read_skills(skills)
        given = _fresh(stat_rules.read_stats(stats), maker)
        rolls = {name: two_d6(dice) for name in STATS if name not in given}
        rolled = _fresh({name: sum(pair) for name, pair in rolls.items()}, maker)
        shown = ", ".join(f"{name} ({a}, {b})" for name, (a, b) in rolls.items())
        sheet = AdventurerSheet(stats=given | rolled, skills=levels)
        notes = [f"Rolled on 2d6: {shown}."] if rolls else []
        if not levels:
            notes.append("No skills yet. Add them before playing: /character edit skills:")
        return Made(sheet, notes, rolled=bool(rolls))

    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        assert isinstance(sheet, AdventurerSheet)
        return Made(
            sheet.replace(
                skills=sheet.skills if skills is None else stat_rules.read_skills(skills),
                stats=sheet.stats | _fresh(stat_rules.read_stats(stats or ""), maker),
            )
        )

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        file = _File.model_validate(keys)
        full, current = (
            once_each((stat_rules.stat_named(name), value) for name, value in values.items())
            for values in (file.stats, file.current)
        )
        aged = set(map(stat_rules.stat_named, file.aged))
        fresh = _fresh({name: full.get(name, AVERAGE_STAT) for name in STATS}, maker, lowest=0)
        for name, stat in fresh.items():
            if current.get(name, 0) > stat.full:
                raise Refusal(f"“current” has {name} {current[name]}, above its full {stat.full}.")
        if file.credits and maker is Maker.PLAYER:
            raise Refusal("“credits” is 0 for a new character. A GM can import one who has more.")
        sheet = AdventurerSheet(
            stats={
                name: stat.replace(current=current.get(name, stat.full), aged=name in aged)
                for name, stat in fresh.items()
            },
            skills=stat_rules.checked_skills(file.skills.items()),
            credits=file.credits,
            skill_points=file.skill_points,
        )
        missing = ", ".join(name for name in STATS if name not in full)
        return Made(sheet, [f"Not in the file, so set to 7: {missing}."] if missing else [])

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        alone = exact(skill, STAT_NAMES)
        if alone and stat and stat_rules.stat_named(stat) != alone:
            raise Refusal(f"{alone} is a stat, and a task takes one. Name a skill, or drop stat.")
        return Challenge(
            skill=alone or stat_rules.skill_named(skill, known_skills),
            difficulty=0 if difficulty is None else tasks.read_difficulty(difficulty),
            stat=stat_rules.stat_named(stat) if stat and not alone else None,
        )

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        sheet.require_able()
        return sheet, self.stance(sheet, check).task.roll(dice)

    def stance(self, sheet: Sheet, check: Check) -> tasks.TaskStance:
        assert isinstance(sheet, AdventurerSheet)
        return tasks.TaskStance(sheet.task(check.challenge, check.modifier))

    def difficulty_name(self, difficulty: int) -> str:
        return tasks.difficulty_name(difficulty)


def _fresh(values: Mapping[StatName, int], maker: Maker, lowest: int = 1) -> dict[StatName, Stat]:
    highest = HUMAN_LIMIT if maker is Maker.PLAYER else MAX_STAT
    for name, value in values.items():
        if not lowest <= value <= highest:
            raise Refusal(f"{name} starts between {lowest} and {highest}, not at {value}.")
    return {name: Stat(current=value, full=value) for name, value in values.items()}
