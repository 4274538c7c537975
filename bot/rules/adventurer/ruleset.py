"""Adventurer's entry in the registry: making characters, and reading their files."""

import json
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Self

from bot.common.errors import Refusal
from bot.common.model import MAX_COUNT
from bot.common.text import fold
from bot.rules.adventurer import _blocks as blocks
from bot.rules.adventurer import _files as files
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer import tasks, texts, wounds
from bot.rules.adventurer._block_reader import Block
from bot.rules.adventurer.careers.file import FANTASY, Careers, fantasy
from bot.rules.adventurer.careers.life import Life
from bot.rules.adventurer.careers.rules import Rules
from bot.rules.adventurer.combat import AdventurerCombat
from bot.rules.adventurer.sheet import AdventurerSheet, Setting
from bot.rules.adventurer.skills import same_skill, spelling
from bot.rules.adventurer.stats import HUMAN_LIMIT, MAX_STAT, STATS, Characteristic, StatName
from bot.rules.dice import Dice, two_d6
from bot.rules.rolls import Challenge, Check, Roll
from bot.rules.ruleset import (
    Made,
    Maker,
    Move,
    Readiness,
    ReadyMade,
    RestOption,
    Ruleset,
    Situation,
)
from bot.rules.sheet import HouseRules, Sheet

AVERAGE_STAT = 7
_LONGEST_NOTE = 700


class Adventurer(Ruleset):
    key = "adventurer"
    title = "Adventurer"
    sheet_type = AdventurerSheet
    commands = texts.COMMANDS
    topics: Mapping[str, str] = texts.TOPICS
    ready_made: tuple[ReadyMade, ...] = texts.READY_MADE
    difficulties = tasks.DIFFICULTIES
    difficulty_notes = tasks.DIFFICULTY_NOTES
    moves = frozenset({Move.TASK, Move.AGE, Move.OPPOSE})
    check_stats = STATS
    has_boons = True
    house_rules = texts.HOUSE_RULES
    reads_stat_blocks = True
    has_careers = True
    _variant: Setting | None = None

    def __init__(self, house: HouseRules | None = None) -> None:
        self._house = self.rule_values(house or {})

    @property
    def _most_cash(self) -> int:
        return 1000 * self._house[texts.STARTING_CASH]

    def file_to_edit(self) -> str:
        return self.source or "\n".join(
            [texts.FILE_TO_EDIT, *map(_as_toml, self.ready_made), FANTASY.read_text("utf-8")]
        )

    def changes_from(self, former: Ruleset) -> list[str]:
        had = former._careers() if isinstance(former, Adventurer) and former.has_careers else None
        has = self._careers() if self.has_careers else None
        lines = has.changes_from(had) if has else ["There are no careers now."] if had else []
        if had and not (has and has.covers(had)):
            lines.append(
                "A life that is being rolled must start again, if its career or a skill is gone."
            )
        return [*super().changes_from(former), *lines]

    def _careers(self) -> Careers:
        return fantasy()

    def life_rules(self) -> Rules:
        limits = (texts.MOST_TERMS, texts.HIGHEST_SKILL, texts.MOST_LEVELS)
        terms, highest, levels = (self._house[each] for each in limits)
        return Rules(self._careers(), terms, highest, levels, self._most_cash, self.money)

    def from_life(self, life: Life) -> Made:
        sheet = AdventurerSheet(
            stats=life.stats,
            skills=life.skills,
            credits=life.credits,
            variant=self._variant,
            lived=True,
        )
        return Made(sheet, rolled=True)

    def fits(self, sheet: Sheet) -> bool:
        return isinstance(sheet, AdventurerSheet) and sheet.variant == self._variant

    def combat(self, house: HouseRules) -> AdventurerCombat:
        return AdventurerCombat(self, house)

    def under(self, house: HouseRules) -> Self:
        game = copy(self)
        game._house = self.rule_values(house)
        return game

    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made:
        block = _typed(skills, stats, maker)
        rolls = {name: two_d6(dice) for name in STATS if name not in block.stats}
        block.stats |= {name: sum(pair) for name, pair in rolls.items()}
        made = self._made(block, maker, lowest=_lowest_typed(maker))
        shown = ", ".join(f"{name} ({a}, {b})" for name, (a, b) in rolls.items())
        notes = [f"Rolled on 2d6: {shown}.", *made.notes] if rolls else made.notes
        if not block.skills:
            notes.append("No skills yet. Add them before you play, under Sheet, Edit details.")
        return replace(made, notes=notes, rolled=bool(rolls))

    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        assert isinstance(sheet, AdventurerSheet)
        if sheet.lived and maker is Maker.PLAYER:
            raise Refusal("These numbers were rolled term by term, so only a GM can change them.")
        block = _typed(skills or "", stats or "", maker)
        # Only the build changes here. The name and the backstory have options of their own.
        block.passed_over[:0] = filter(None, [block.name, *block.about, block.story])
        block.about, block.story = [], ""
        keeps_skills = skills is None and not block.skills
        levels = sheet.skills if keeps_skills else self._levels(block, as_spelt=sheet.skills)
        rebuilt = sheet.replace(
            skills=levels,
            stats=sheet.stats | _stats(block, maker, _lowest_typed(maker)),
            credits=sheet.credits if block.credits is None else self._cash(block.credits, maker),
            skill_points=block.skill_points or sheet.skill_points,
            unapproved=sheet.unapproved if levels == sheet.skills else self._excess(levels, maker),
        )
        return Made(rebuilt, _how_it_was_read(block, levels, self.money))

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        block, as_spelt = files.read(keys)
        return self._uploaded(block, maker, as_spelt)

    def from_text(self, text: str, maker: Maker) -> Made:
        return self._uploaded(_less_points(blocks.from_text(text), maker), maker)

    def _uploaded(self, block: Block, maker: Maker, as_spelt: Iterable[str] = ()) -> Made:
        missing = [name for name in STATS if name not in block.stats]
        block.stats |= dict.fromkeys(missing, AVERAGE_STAT)
        made = self._made(block, maker, 0, as_spelt)
        notes = [f"Not in the file, so set to 7: {', '.join(missing)}."] if missing else []
        return replace(made, notes=[*notes, *made.notes])

    def _made(self, block: Block, maker: Maker, lowest: int, as_spelt: Iterable[str] = ()) -> Made:
        stats, levels = _stats(block, maker, lowest), self._levels(block, as_spelt)
        sheet = AdventurerSheet(
            stats=stats,
            skills=levels,
            unapproved=self._excess(levels, maker),
            credits=self._cash(block.credits or 0, maker),
            skill_points=block.skill_points,
            variant=self._variant,
        )
        backstory = "\n".join(filter(None, [_sentences(block.about), block.story]))
        notes = _how_it_was_read(block, sheet.skills, self.money)
        return Made(sheet, notes, name=block.name, backstory=backstory)

    def _levels(self, block: Block, as_spelt: Iterable[str]) -> dict[str, int]:
        return _levels(block, as_spelt)

    def _excess(self, levels: Mapping[str, int], maker: Maker) -> str:
        """How a player's skills go beyond what careers could give, if they do."""
        if maker is not Maker.PLAYER or not levels:
            return ""
        best, total = max(levels, key=levels.__getitem__), sum(levels.values())
        highest, most = self._house[texts.HIGHEST_SKILL], self._house[texts.MOST_LEVELS]
        if levels[best] <= highest and total <= most:
            return ""
        return (
            f"The best skill is {best} {levels[best]}, with {total} levels in all. Careers give up"
            f" to {highest} in one, and {most} in all."
        )

    def _cash(self, cash: int, maker: Maker) -> int:
        if maker is Maker.PLAYER and cash > self._most_cash:
            raise Refusal(
                f"A new character here starts with at most {self._most_cash:,} {self.money}, not"
                f" {cash:,}. A GM can change that: see /rules topic:house rules."
            )
        if cash > MAX_COUNT:
            raise Refusal(f"{self.money} cannot go above {MAX_COUNT:,}.")
        return cash

    def require_clear_skill(self, query: str, own: Iterable[str], others: Iterable[str]) -> None:
        own, typed = list(own), stat_rules.undecorated(query)
        if stat_rules.whole_stat(query, own) or same_skill(typed, own):
            return
        if any(fold(name).startswith(fold(typed)) for name in own):
            stat_rules.skill_named(query, own, others)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        known_skills = list(known_skills)
        alone = stat_rules.whole_stat(skill, known_skills)
        if alone and stat and stat_rules.stat_named(stat) != alone:
            raise Refusal(f"{alone} is a stat, and a task takes one. Name a skill, or drop stat.")
        return Challenge(
            skill=alone or self._skill_named(skill, known_skills),
            difficulty=0 if difficulty is None else tasks.read_difficulty(difficulty),
            stat=stat_rules.stat_named(stat) if stat and not alone else None,
        )

    def _skill_named(self, query: str, known: Iterable[str]) -> str:
        return stat_rules.skill_named(query, known)

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        sheet.require_able()
        return sheet, self.check_odds(sheet, check).task.roll(dice)

    def check_odds(self, sheet: Sheet, check: Check) -> tasks.TaskOdds:
        assert isinstance(sheet, AdventurerSheet)
        task = sheet.task(check.challenge, check.modifier, check.boon)
        return tasks.TaskOdds(task, falls=task.falls)

    def oppose(
        self, challenger: tuple[Sheet, Check], defender: tuple[Sheet, Check], dice: Dice
    ) -> tuple[tuple[Sheet, Roll], tuple[Sheet, Roll]]:
        rolls = tasks.oppose(
            self.check_odds(*challenger).task, self.check_odds(*defender).task, dice
        )
        return (challenger[0], rolls[0]), (defender[0], rolls[1])

    def readiness(self, sheet: Sheet, situation: Situation) -> Readiness:
        assert isinstance(sheet, AdventurerSheet)
        if sheet.dead or not sheet.unconscious:
            helpless = "is dead" if sheet.dead else sheet.unapproved and "waits for a GM's approval"
            return Readiness(sheet.incapacity(), helpless=helpless)
        # A try takes a minute, which is ten rounds.
        waking = () if situation.fighting else (RestOption("Try to wake", "wake", 0),)
        return Readiness(sheet.incapacity(), waking, "is unconscious")

    def rests(self, sheet: Sheet, situation: Situation) -> list[RestOption]:
        assert isinstance(sheet, AdventurerSheet)
        is_useless = sheet.dead or sheet.rested or not sheet.wounds or wounds.needs_a_doctor(sheet)
        day = (
            [] if is_useless or not situation.may_rest else [RestOption("Rest all day", "sleep", 0)]
        )
        return [*self.readiness(sheet, situation).rests, *day]

    def difficulty_name(self, difficulty: int) -> str:
        return tasks.difficulty_name(difficulty)


def _as_toml(ready: ReadyMade) -> str:
    keys = {"name": ready.name, "role": ready.role, "skills": ready.skills, "stats": ready.stats}
    arms = (
        f"arms.{json.dumps(item)}.{key} = {json.dumps(value)}\n"
        for item, each in ready.arms.items()
        for key, value in each.model_dump(exclude_defaults=True).items()
    )
    return "".join(
        ["[[characters]]\n", *(f'{key} = "{text}"\n' for key, text in keys.items()), *arms]
    )


def _typed(skills: str, stats: str, maker: Maker) -> Block:
    block = blocks.from_skills(skills)
    block.add(blocks.from_stats(stats))
    return _less_points(block, maker)


def _less_points(block: Block, maker: Maker) -> Block:
    if block.skill_points and maker is Maker.PLAYER:
        block.passed_over.append(f"Skill points {block.skill_points}")
        block.skill_points = 0
    return block


def _lowest_typed(maker: Maker) -> int:
    return 0 if maker is Maker.NPC else 1


def _stats(block: Block, maker: Maker, lowest: int) -> dict[StatName, Characteristic]:
    highest = HUMAN_LIMIT if maker is Maker.PLAYER else MAX_STAT
    stats = {}
    for name in STATS:
        if (full := block.stats.get(name)) is None:
            continue
        if not lowest <= full <= highest:
            raise Refusal(f"{name} starts between {lowest} and {highest}, not at {full}.")
        if (current := block.current.get(name, full)) > full:
            raise Refusal(f"“current” has {name} {current}, above its full {full}.")
        stats[name] = Characteristic(current=current, full=full, aged=name in block.aged)
    return stats


def _levels(block: Block, as_spelt: Iterable[str]) -> dict[str, int]:
    """Two spellings are one skill given twice, unless an older sheet already holds both."""
    levels = stat_rules.checked_skills((name, level or 0) for name, level in block.skills)
    stored = set(map(fold, as_spelt))
    firsts: dict[str, str] = {}
    for name in levels:
        first = firsts.setdefault(spelling(name), name)
        if first != name and not {fold(first), fold(name)} <= stored:
            raise Refusal(f"{first} is in the list twice, once as {name}. Give it once.")
    return levels


def _sentences(parts: list[str]) -> str:
    return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts)


def _how_it_was_read(block: Block, levels: Mapping[str, int], money: str) -> list[str]:
    shown = levels if block.interpreted and block.skills else {}
    parts = {
        "Skills": ", ".join(f"{name} {level}" for name, level in shown.items()),
        "No level given, so 0": ", ".join(name for name, level in block.skills if level is None),
        money: f"{block.credits:,}" if block.credits and block.interpreted else "",
        "Put in the backstory": _sentences([*block.about, *filter(None, [block.story])]),
        "Passed over": ", ".join(dict.fromkeys(block.passed_over)),
    }
    return [f"{label}: {_clipped(text)}" for label, text in parts.items() if text]


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > _LONGEST_NOTE:
        return f"{text[:_LONGEST_NOTE]}… and {len(text) - _LONGEST_NOTE:,} more characters."
    return _sentences([text]) if text else ""
