"""The ten skills and what their levels cost."""

from functools import lru_cache
from typing import Literal, get_args

from bot.rules.text import pick

Skill = Literal[
    "Athletics",
    "Business",
    "Crafts",
    "Diplomacy",
    "Engineering",
    "Fighting",
    "Humanities",
    "Medicine",
    "Operations",
    "Science",
]
SKILLS: tuple[Skill, ...] = get_args(Skill)

GENERAL: Literal["General"] = "General"
Pile = Skill | Literal["General"]
PILES: tuple[Pile, ...] = (*SKILLS, GENERAL)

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

LEVEL_NOTES = {
    -5: "a deep fear or handicap",
    0: "never tried it",
    5: "a hobbyist",
    10: "a professional",
    15: "an expert who leads or teaches",
    20: "a legend, famous for it",
}


@lru_cache
def skill_named(query: str) -> Skill:
    return pick(query, {skill: skill for skill in SKILLS}, "skill")


def step_cost(level: int) -> int:
    """The XP to go up one from `level`. Below zero the steps mirror those above."""
    rung = level + 1 if level >= 0 else -level
    return rung * (rung + 1) // 2


def total_cost(level: int) -> int:
    """The XP in a level, counted from 0. A negative level pays back."""
    size = abs(level)
    total = size * (size + 1) * (size + 2) // 6
    return total if level >= 0 else -total
