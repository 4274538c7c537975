"""Bad Apple's entry in the registry."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.rules.bad_apple import checks, creation, days, file, texts
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import SKILLS, skill_named
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.rolls import Challenge
from bot.rules.ruleset import Made, Maker, Ruleset
from bot.rules.sheet import Activity, Sheet


class BadApple(Ruleset):
    key = "bad-apple"
    title = "Bad Apple"
    sheet_type = BadAppleSheet
    commands = texts.COMMANDS
    topics = texts.TOPICS
    ready_made = texts.READY_MADE
    starter = texts.STARTER
    difficulties = checks.DIFFICULTIES
    efforts = checks.EFFORTS
    has_builder = True
    backstory_prompt = "Why leave Brelon? Why did the Board choose you? Work, people, beliefs, fun."
    has_trials = True
    buys_skills_with_xp = True
    fixed_skills = SKILLS

    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made:
        return self.rebuild(BadAppleSheet(), skills, stats, maker)

    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        assert isinstance(sheet, BadAppleSheet)
        levels = sheet.skills if skills is None else creation.read_levels(skills)
        resources = creation.read_resources(stats or "", creation.resources_of(sheet))
        return Made(*creation.build(sheet, levels, resources, maker))

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        return file.read(keys, maker)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        if stat:
            raise Refusal("Bad Apple checks use no stat. Leave that option out.")
        target = None if difficulty is None else checks.read_difficulty(difficulty)
        return Challenge(skill=skill_named(skill), difficulty=target)

    def difficulty_name(self, difficulty: int) -> str:
        return checks.difficulty_name(difficulty)

    def read_routine(self, text: str) -> list[Activity]:
        return days.read_routine(text)
