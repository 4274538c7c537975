"""A whole game in one file: roll a d20, add a skill, and meet the difficulty."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from bot.common.display import Section, Tone, Verdict, term
from bot.common.errors import Refusal
from bot.common.text import pick_word, read_numbered
from bot.rules.rolls import Challenge, Roll, Throw
from bot.rules.ruleset import Made, Move, Ruleset
from bot.rules.sheet import Sheet

SKILLS = ("Brawn", "Wits")
HIT, MISS = Verdict("Hit", "It works.", Tone.GOOD), Verdict("Miss", "It fails.", Tone.BAD)


class TwentySheet(Sheet):
    ruleset: Literal["twenty"] = "twenty"
    skills: dict[str, int]

    def levels(self):
        return {skill: self.skills.get(skill, 0) for skill in SKILLS}

    def summary(self, house):
        return self.skills_as_typed()

    def sections(self, house):
        return [Section("Skills", [self.skills_as_typed()])]

    def incapacity(self):
        return ""

    def to_file(self):
        return {"skills": self.skills}


@dataclass(frozen=True)
class TwentyStance:
    skill: str
    bonus: int
    trait_names = ()
    falls = 20

    @property
    def formula(self):
        return "1d20" + term(self.skill, self.bonus)

    def chance(self, effort, difficulty):
        return self.odds(effort, difficulty)[HIT]

    def odds(self, effort, difficulty):
        ways = Counter(face + self.bonus >= difficulty for face in range(1, 21))
        return {HIT: ways[True], MISS: ways[False]}

    def roll(self, face, difficulty):
        throw, total = Throw("1d20", (face,)), face + self.bonus
        return Roll(
            skill=self.skill,
            throw=throw,
            probability=Fraction(self.chance(0, difficulty), self.falls),
            working=f"{throw}{term(self.skill, self.bonus)}",
            total=total,
            against=f" − {difficulty}",
            margin=total - difficulty,
            verdict=HIT if total >= difficulty else MISS,
        )


class Twenty(Ruleset):
    key = "twenty"
    title = "Twenty"
    sheet_type = TwentySheet
    commands = dict.fromkeys(("advance", "bonus", "recover"), "/adjust") | {
        "create": "/character create",
        "check": "/check",
    }
    topics = {"start": "Roll a d20 and add a skill."}  # noqa: RUF012
    ready_made = ()
    moves = frozenset({Move.CHECK, Move.ODDS, Move.OPPOSE})
    fixed_skills = SKILLS
    has_chapter_advances = False

    def create(self, skills, stats, maker, dice):
        return self.from_file({"skills": dict(read_numbered(skills, "brawn 2"))}, maker)

    def rebuild(self, sheet, skills, stats, maker):
        return self.create(skills, stats, maker, None)

    def from_file(self, keys, maker):
        named = {pick_word(name, SKILLS, "skill"): n for name, n in keys["skills"].items()}
        return Made(TwentySheet(skills=named))

    def challenge(self, skill, difficulty, stat, known_skills):
        if stat or not (difficulty is None or difficulty.isdecimal()):
            raise Refusal("Give a skill, and a number to meet.")
        return Challenge(skill=pick_word(skill, SKILLS, "skill"), difficulty=int(difficulty or 11))

    def check_odds(self, sheet, check):
        skill = check.challenge.skill
        return TwentyStance(skill, sheet.levels()[skill] + check.modifier)

    def check(self, sheet, check, dice):
        return sheet, self.check_odds(sheet, check).roll(
            dice.randint(1, 20), check.challenge.difficulty
        )

    def oppose(self, challenger, defender, dice):
        first, second = dice.randint(1, 20), dice.randint(1, 20)
        defence = self.check_odds(*defender).roll(second, 0)
        attack = self.check_odds(*challenger).roll(first, defence.total)
        return (challenger[0], attack), (defender[0], defence)
