"""Bad Apple's entry in the registry."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from bot.common.errors import Remedy
from bot.rules.bad_apple import checks, creation, days, experience, file, recovery, texts
from bot.rules.bad_apple.building import BadAppleBuilder
from bot.rules.bad_apple.combat import HOUSE_RULES, BadAppleCombat
from bot.rules.bad_apple.refit import refit
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import PLAIN, SKILLS, USES, Setting, skill_named
from bot.rules.bad_apple.state import WAKING_HOURS
from bot.rules.dice import Dice
from bot.rules.rolls import Challenge, Check, Roll
from bot.rules.ruleset import (
    Made,
    Maker,
    Move,
    Readiness,
    ReadyMade,
    Refit,
    RestOption,
    Ruleset,
    Situation,
    Starter,
)
from bot.rules.sheet import Activity, HouseRules, Sheet


class BadApple(Ruleset):
    key = "bad-apple"
    title = "Bad Apple"
    sheet_type = BadAppleSheet
    commands = texts.COMMANDS
    remedies = MappingProxyType({"advance": Remedy.TRAIN, "recover": Remedy.REST})
    topics: Mapping[str, str] = texts.TOPICS
    ready_made: tuple[ReadyMade, ...] = texts.READY_MADE
    starter: Starter | None = texts.STARTER
    house_rules = HOUSE_RULES
    difficulties: Mapping[str, int] = checks.DIFFICULTIES
    difficulty_notes: Mapping[int, str] = checks.DIFFICULTY_NOTES
    other_difficulties = tuple(n for n in range(11, 30) if n % 5)
    moves = frozenset({Move.CHECK, Move.ODDS, Move.OPPOSE, Move.TRAIT})
    check_options = frozenset({"trait", "or_skill"})
    efforts = checks.EFFORTS
    usual_effort = checks.USUAL_EFFORT
    effort_names = checks.EFFORT_NAMES
    effort_notes = checks.EFFORT_NOTES
    has_routines = True
    free_day = (Activity(name="recreation", hours=WAKING_HOURS),)
    has_builder = True
    backstory_prompt = "Why leave Brelon? Why did the Board choose you? Work, people, beliefs, fun."
    backstory_questions: Mapping[str, str] = texts.BACKSTORY_QUESTIONS
    has_trials = True
    buys_skills_with_xp = True
    fixed_skills = SKILLS
    _variant: Setting | None = None
    _uses: Mapping[str, str] = USES

    @property
    def _setting(self) -> Setting:
        return self._variant or PLAIN

    def builder(self) -> BadAppleBuilder:
        return BadAppleBuilder(self._setting, self._uses)

    def file_to_edit(self) -> str:
        return self.source or texts.FILE_TO_EDIT

    def fits(self, sheet: Sheet) -> bool:
        return isinstance(sheet, BadAppleSheet) and sheet.variant == self._variant

    def refit(self, sheet: Sheet, former: Ruleset) -> Refit:
        assert isinstance(sheet, BadAppleSheet)
        return refit(sheet, self, self._variant)

    def combat(self, house: HouseRules) -> BadAppleCombat:
        return BadAppleCombat(self, house)

    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made:
        return self.rebuild(BadAppleSheet(variant=self._variant), skills, stats, maker)

    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        assert isinstance(sheet, BadAppleSheet)
        levels = sheet.skills if skills is None else creation.read_levels(skills, sheet.setting)
        resources = creation.read_resources(
            stats or "", creation.resources_of(sheet), sheet.setting
        )
        return Made(*creation.build(sheet, levels, resources, maker))

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        return file.read(keys, maker, self._variant)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        self.require_no_stat(stat)
        target = None if difficulty is None else self._read_difficulty(difficulty)
        return Challenge(skill=skill_named(skill, self.fixed_skills), difficulty=target)

    def _read_difficulty(self, text: str) -> int:
        return checks.read_difficulty(text)

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        assert isinstance(sheet, BadAppleSheet)
        side, difficulty = self.check_odds(sheet, check), check.challenge.difficulty
        return checks.check(sheet, side, check.effort, difficulty, dice, check.sealed_effort)

    def check_odds(self, sheet: Sheet, check: Check) -> checks.CheckOdds:
        assert isinstance(sheet, BadAppleSheet)
        skill = sheet.skill_named(check.challenge.skill)
        or_skill = sheet.skill_named(check.or_skill) if check.or_skill else None
        return checks.check_odds(sheet, skill, check.traits, or_skill, check.modifier)

    def oppose(
        self, challenger: tuple[Sheet, Check], defender: tuple[Sheet, Check], dice: Dice
    ) -> tuple[tuple[Sheet, Roll], tuple[Sheet, Roll]]:
        sides = challenger, defender
        first, second = (self.check_odds(*side) for side in sides)
        paid = [sheet.spend_effort(check.effort, check.sealed_effort) for sheet, check in sides]
        rolls = checks.oppose(first, challenger[1].effort, second, defender[1].effort, dice)
        return (paid[0], rolls[0]), (paid[1], rolls[1])

    def readiness(self, sheet: Sheet, situation: Situation) -> Readiness:
        assert isinstance(sheet, BadAppleSheet)
        return recovery.readiness(sheet, situation)

    def xp_would_buy(self, sheet: Sheet) -> str:
        assert isinstance(sheet, BadAppleSheet)
        return experience.xp_would_buy(sheet)

    def rests(self, sheet: Sheet, situation: Situation) -> list[RestOption]:
        assert isinstance(sheet, BadAppleSheet)
        return recovery.rests(sheet, situation)

    def difficulty_name(self, difficulty: int) -> str:
        return checks.difficulty_name(difficulty)

    def read_routine(self, text: str) -> list[Activity]:
        return days.read_routine(text, self.fixed_skills)
