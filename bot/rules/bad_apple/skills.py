"""The ten skills, or a variant's own, and what their levels cost."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field

from bot.common.model import Count, Frozen, Name
from bot.common.text import pick_word
from bot.rules.sheet import CREDITS

Skill = str
Pile = str  # of XP: a skill, or GENERAL
GENERAL = "General"
REPUTATION = "Reputation"
BUDGET = 350
MAX_SKILLS = 25  # one menu

USES: dict[Skill, str] = {
    "Athletics": "run, climb, lift, keep your balance",
    "Business": "haggle, budget, move cargo, know people",
    "Crafts": "make and mend things by hand",
    "Diplomacy": "persuade, bluff, lead, ask around",
    "Engineering": "design, alter and maintain machines",
    "Fighting": "use weapons, size up a foe, take a blow",
    "Humanities": "art and customs; bear grief and strangeness",
    "Medicine": "diagnose, heal, handle poisons",
    "Operations": "pilot, drive, work a console",
    "Science": "work out what you are looking at",
}
SKILLS = tuple(USES)

LEVEL_NOTES = {
    -5: "a deep fear or handicap",
    0: "never tried it",
    5: "a hobbyist",
    10: "a professional",
    15: "an expert who leads or teaches",
    20: "a legend, famous for it",
}


class Setting(Frozen):
    """What a variant changes that its sheets must know. Each of them has a copy."""

    skills: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_SKILLS)] = SKILLS
    budget: Count = BUDGET
    credits: Name = CREDITS
    reputation: Name = REPUTATION

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (*self.skills, GENERAL)

    def label(self, stat: str) -> str:
        """What a sheet's field is called."""
        return {"credits": self.credits, "reputation": self.reputation}.get(stat, stat.capitalize())


PLAIN = Setting()


@lru_cache
def skill_named(query: str, skills: tuple[Skill, ...] = SKILLS) -> Skill:
    return pick_word(query, skills, "skill")


def step_cost(level: int) -> int:
    """The XP to go up one from `level`. Below zero the steps mirror those above."""
    rung = level + 1 if level >= 0 else -level
    return rung * (rung + 1) // 2


def total_cost(level: int) -> int:
    """The XP in a level, counted from 0. A negative level pays back."""
    size = abs(level)
    total = size * (size + 1) * (size + 2) // 6
    return total if level >= 0 else -total
