"""The numbers of a life: what each throw needs, and what a character is owed."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.adventurer.careers.file import TOP_RANK, Career, Careers
from bot.rules.adventurer.careers.life import MAX_TERMS, TERM_YEARS, Life, Service, Throw, on_a_stat
from bot.rules.adventurer.skills import same_skill, spelling
from bot.rules.adventurer.stats import HUMAN_LIMIT, StatName

AGEING_STARTS = 34
MAX_CASH_ROLLS = 3
PENSION_TERMS = 5
ADVANCED_EDU = 8
# By the total, from 0 down: what comes off the three physical stats, and off a mental one.
AGEING = (
    ((1,), 0),
    ((1, 1), 0),
    ((1, 1, 1), 0),
    ((2, 1, 1), 0),
    ((2, 2, 1), 0),
    ((2, 2, 2), 0),
    ((2, 2, 2), 1),
)


class Benefit(NamedTuple):
    """One roll that is owed on mustering out."""

    career: Career
    is_cash: bool
    bonus: int

    def result(self, face: int) -> int | str:
        table: tuple[int | str, ...] = self.career.cash if self.is_cash else self.career.benefits
        return table[min(face + self.bonus, len(table)) - 1]


@dataclass(frozen=True)
class Rules:
    """A game's careers, under a campaign's house rules."""

    careers: Careers
    most_terms: int
    highest_skill: int
    most_levels: int
    most_cash: int
    money: str

    def fits(self, life: Life) -> bool:
        """Whether it can go on. The game's file may have changed since it began."""
        known = set(self.careers.spelt.values())
        return all(each.career in self.careers.by_name for each in life.services) and all(
            skill in known for skill in life.skills
        )

    def career_of(self, service: Service) -> Career:
        return self.careers.by_name[service.career]

    def open_to(self, life: Life) -> list[Career]:
        """Nobody goes back to a career that they have left, unless it takes anyone."""
        left = {each.career for each in life.services}
        if life.terms >= self.most_terms:
            return []
        careers = self.careers.by_name.values()
        return [c for c in careers if not (c.qualify and (life.is_frail or c.name in left))]

    def taking_anyone(self) -> list[Career]:
        return [each for each in self.careers.by_name.values() if not each.qualify]

    def draft_for(self, life: Life) -> list[Career]:
        """Empty once it has been used."""
        is_used = any(each.drafted for each in life.services)
        return [] if is_used else [each for each in self.careers.by_name.values() if each.drafts]

    def may_stay(self, life: Life, *, is_kept: bool) -> bool:
        return life.terms < (MAX_TERMS if is_kept else self.most_terms)

    def background_skills(self, life: Life, background: str) -> list[str]:
        skills = self.careers.lives.backgrounds[background][: 3 + life.stats["Edu"].modifier]
        return [self.careers.spelt[each] for each in skills]

    def why_no_level(self, life: Life, skill: str) -> str:
        is_jack = spelling(skill) == "jackofalltrades"
        if life.skills.get(skill, 0) >= min(self.highest_skill, 3 if is_jack else 99):
            return "it is as high as a new character's goes"
        is_full = sum(life.skills.values()) >= self.most_levels
        return f"a new character has {self.most_levels} levels at most" if is_full else ""

    def benefits(self, life: Life, in_cash: int) -> list[Benefit]:
        """Cash is taken from the careers that pay best."""
        owed = [each for each in life.services for _ in range(_benefit_rolls(each))]
        owed.sort(key=lambda each: -sum(self.career_of(each).cash[:6]))
        gambles = same_skill("Gambling", life.skills) is not None
        return [
            Benefit(self.career_of(each), True, int(gambles or each.terms >= PENSION_TERMS))
            if place < in_cash
            else Benefit(self.career_of(each), False, int(each.rank >= 5))
            for place, each in enumerate(owed)
        ]

    def pension(self, life: Life) -> int:
        """It grows by a fifth for each term past the fifth."""
        served = (s for s in life.services if self.career_of(s).qualify and not s.disgraced)
        terms = max((each.terms for each in served), default=0)
        return self.careers.lives.pension * terms // PENSION_TERMS if terms >= PENSION_TERMS else 0


def _benefit_rolls(service: Service) -> int:
    return 0 if service.disgraced else service.terms + max(service.rank - 3, 0)


def why_no_rise(life: Life, stat: StatName) -> str:
    if life.stats[stat].aged:
        return "ageing has lowered it"
    return f"{HUMAN_LIMIT} is the limit" if life.stats[stat].full >= HUMAN_LIMIT else ""


def qualifying(life: Life, career: Career) -> Throw | None:
    earlier = ("past service", -2 * len({each.career for each in life.services}))
    return on_a_stat(life, career.qualify, earlier) if career.qualify else None


def survival(life: Life, career: Career) -> Throw:
    return on_a_stat(life, career.survive, two_fails=True)


def rising(life: Life, career: Career, service: Service) -> Throw | None:
    """For a commission at rank 0, and then for promotion. A draftee must serve a term first."""
    throw = career.promotion if service.rank else career.commission
    is_barred = service.rank == TOP_RANK or (service.drafted and not service.terms)
    return on_a_stat(life, throw) if throw and not is_barred else None


def ageing(age: int, terms: int) -> Throw | None:
    """At the end of a term, to lose nothing."""
    return Throw(1, (("terms", -terms),)) if age >= AGEING_STARTS else None


def next_ageing(life: Life) -> Throw | None:
    return ageing(life.age + TERM_YEARS, life.terms + 1)
