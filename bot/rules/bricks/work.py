"""The work roll as a check, so that a GM can request one."""

from dataclasses import dataclass
from fractions import Fraction

from bot.common.display import Tone, Verdict, number, term
from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules import conditions
from bot.rules.bricks.figure import Figure, Type
from bot.rules.bricks.gear import Kind
from bot.rules.conditions import Terms
from bot.rules.dice import Dice
from bot.rules.rolls import Check, Roll, Throw

WORK = "Work"
TOOL_BONUS = 2
MAX_TARGET = 30
_SUCCESS = Verdict("Success", "The job is done.", Tone.GOOD)
_FAILURE = Verdict("Failure", "It does not come off.", Tone.BAD)


def read_target(text: str) -> int:
    typed = fold(text).partition(" ")[0].removesuffix("+")
    if not (typed.isdecimal() and len(typed) < 3 and 1 <= int(typed) <= MAX_TARGET):
        raise Refusal(f"{quoted(text)} is not a target. Give the number to reach, such as 4.")
    return int(typed)


def tools(figure: Figure) -> dict[str, int]:
    """Those that would help, where they suit the job."""
    carried = figure.pieces({Kind.TOOL}) if figure.type is Type.TOWNIE else []
    return {piece.name: TOOL_BONUS for piece in carried}


def hindrances(figure: Figure, job: str) -> Terms:
    """Conditions that touch all work, or this job by name."""
    held = figure.conditions
    return tuple(dict.fromkeys([*conditions.terms(held, WORK), *conditions.terms(held, job)]))


@dataclass(frozen=True)
class Job:
    skill: str
    falls: int  # the die's sides
    terms: Terms = ()
    trait_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, figure: Figure, check: Check, sides: int) -> "Job":
        job = check.challenge.skill
        tool = [(n, bonus) for n, bonus in tools(figure).items() if n in check.traits][:1]
        modifier = [("modifier", check.modifier)] if check.modifier else []
        terms = (*tool, *modifier, *hindrances(figure, job))
        return cls(job, sides, terms, tuple(name for name, _ in tool))

    @property
    def formula(self) -> str:
        return f"1d{self.falls}{self._added}"

    @property
    def _added(self) -> str:
        return "".join(term(*each) for each in self.terms)

    @property
    def _bonus(self) -> int:
        return sum(value for _, value in self.terms)

    def chance(self, effort: int, difficulty: int) -> int:
        return min(max(self.falls + 1 + self._bonus - difficulty, 0), self.falls)

    def odds(self, effort: int, difficulty: int) -> dict[Verdict, int]:
        ways = self.chance(effort, difficulty)
        return {_SUCCESS: ways, _FAILURE: self.falls - ways}

    def roll(self, target: int | None, dice: Dice) -> Roll:
        throw = Throw(f"1d{self.falls}", (dice.randint(1, self.falls),))
        total = throw.faces[0] + self._bonus
        unjudged = Verdict(f"Total {number(total)}", "The GM says if that will do.", Tone.PLAIN)
        return Roll(
            skill=self.skill,
            throw=throw,
            probability=None if target is None else Fraction(self.chance(0, target), self.falls),
            working=f"{throw}{self._added}",
            total=total,
            against="" if target is None else f" − target {target}",
            margin=None if target is None else total - target,
            verdict=unjudged if target is None else _SUCCESS if total >= target else _FAILURE,
        )
