"""Bad Apple's entry in the registry."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.rules.bad_apple import checks, creation, days, experience, file, recovery, texts
from bot.rules.bad_apple.combat import HOUSE_RULES, BadAppleCombat
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import SKILLS, skill_named
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.rolls import Challenge, Check, Roll
from bot.rules.ruleset import Made, Maker, Move, Readiness, Remedy, Ruleset, Situation
from bot.rules.sheet import Activity, HouseRules, Sheet


class BadApple(Ruleset):
    key = "bad-apple"
    title = "Bad Apple"
    sheet_type = BadAppleSheet
    commands = texts.COMMANDS
    topics = texts.TOPICS
    ready_made = texts.READY_MADE
    starter = texts.STARTER
    house_rules = HOUSE_RULES
    difficulties = checks.DIFFICULTIES
    difficulty_notes = checks.DIFFICULTY_NOTES
    other_difficulties = tuple(n for n in range(11, 30) if n % 5)
    moves = frozenset({Move.CHECK, Move.ODDS, Move.OPPOSE, Move.TRAIT})
    check_options = frozenset({"trait", "or_skill"})
    efforts = checks.EFFORTS
    usual_effort = checks.USUAL_EFFORT
    effort_names = checks.EFFORT_NAMES
    effort_notes = checks.EFFORT_NOTES
    has_routines = True
    has_builder = True
    backstory_prompt = "Why leave Brelon? Why did the Board choose you? Work, people, beliefs, fun."
    backstory_questions = texts.BACKSTORY_QUESTIONS
    has_trials = True
    buys_skills_with_xp = True
    fixed_skills = SKILLS

    def combat(self, house: HouseRules) -> BadAppleCombat:
        return BadAppleCombat(self, house)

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

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        assert isinstance(sheet, BadAppleSheet)
        side, difficulty = self.stance(sheet, check), check.challenge.difficulty
        return checks.check(sheet, side, check.effort, difficulty, dice, check.held)

    def stance(self, sheet: Sheet, check: Check) -> checks.Stance:
        assert isinstance(sheet, BadAppleSheet)
        skill = skill_named(check.challenge.skill)
        or_skill = skill_named(check.or_skill) if check.or_skill else None
        return checks.stance(sheet, skill, check.traits, or_skill, check.modifier)

    def oppose(
        self, challenger: tuple[Sheet, Check], defender: tuple[Sheet, Check], dice: Dice
    ) -> tuple[tuple[Sheet, Roll], tuple[Sheet, Roll]]:
        sides = challenger, defender
        first, second = (self.stance(*side) for side in sides)
        paid = [sheet.spend_effort(check.effort, check.held) for sheet, check in sides]
        rolls = checks.oppose(first, challenger[1].effort, second, defender[1].effort, dice)
        return (paid[0], rolls[0]), (paid[1], rolls[1])

    def readiness(self, sheet: Sheet, situation: Situation) -> Readiness:
        assert isinstance(sheet, BadAppleSheet)
        return recovery.readiness(sheet, situation)

    def xp_would_buy(self, sheet: Sheet) -> str:
        assert isinstance(sheet, BadAppleSheet)
        return experience.xp_would_buy(sheet)

    def rests(self, sheet: Sheet, situation: Situation) -> list[Remedy]:
        assert isinstance(sheet, BadAppleSheet)
        return recovery.rests(sheet, situation)

    def difficulty_name(self, difficulty: int) -> str:
        return checks.difficulty_name(difficulty)

    def read_routine(self, text: str) -> list[Activity]:
        return days.read_routine(text)
