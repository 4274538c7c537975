"""The task roll: 2d6 + skill + stat modifier + difficulty, for 8 or more."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product

from bot.common.display import Tone, Verdict, listed, number, percent, signed, term
from bot.common.errors import Refusal
from bot.common.text import fold, pick
from bot.rules.adventurer.stats import STATS
from bot.rules.conditions import Terms
from bot.rules.dice import Dice, two_d6
from bot.rules.rolls import Roll, Throw

TARGET = 8
UNSKILLED = -3
EXCEPTIONAL = 6
DIFFICULTIES = {
    "Simple": 6,
    "Easy": 4,
    "Routine": 2,
    "Average": 0,
    "Difficult": -2,
    "Very Difficult": -4,
    "Formidable": -6,
}
DIFFICULTY_NOTES = {
    6: "Hard to get wrong: light a fire with dry tinder",
    4: "A beginner usually manages: climb a knotted rope",
    2: "Everyday work for the trained: shoe a calm horse",
    0: "A fair test of training: track a deer through woods",
    -2: "The trained often fail: pick a good lock by feel",
    -4: "A test for a master: scale a wet wall at night",
    -6: "Even a master needs luck: talk a dragon off its hoard",
}


_WIN = Verdict("Success", "The higher Effect wins.", Tone.GOOD)
_TIE = Verdict("A tie", "The Effects are equal, so neither gains. Try again.", Tone.MIXED)
_LOSS = Verdict("Failure", "The other's Effect is higher.", Tone.BAD)


def read_difficulty(text: str) -> int:
    text = text.partition(" · ")[0]  # a pasted suggestion goes on to its note
    advice = f"Use {listed(list(DIFFICULTIES), 'or')}, or a modifier from −6 to +6."
    if found := re.fullmatch(r"(?:dm)?([-+]?\d{1,3})", fold(text).replace(" ", "")):
        if abs(int(found[1])) > max(DIFFICULTIES.values()):
            raise Refusal(f"Here a difficulty is a modifier, not a target number. {advice}")
        return int(found[1])
    return pick(text, DIFFICULTIES, "difficulty", advice)


def difficulty_name(difficulty: int) -> str:
    return f"{_name(difficulty)} ({signed(difficulty)})"


def _name(difficulty: int) -> str:
    return next((name for name, dm in DIFFICULTIES.items() if dm == difficulty), "difficulty")


def _kept(faces: tuple[int, ...], boon: int) -> int:
    return sum(sorted(faces, reverse=boon > 0)[:2])


@cache
def _ways(boon: int) -> Counter[int]:
    """In how many ways the dice give each total."""
    return Counter(_kept(faces, boon) for faces in product(range(1, 7), repeat=3 if boon else 2))


@dataclass(frozen=True)
class Task:
    skill: str
    level: int | None  # None is unskilled
    stat: tuple[str, int] | None = None
    difficulty: int = 0
    modifier: int = 0
    boon: int = 0  # 1 for a boon, -1 for a bane
    jack_of_all_trades: int = 0
    note: str = ""  # where the level comes from, if the sheet does not show it
    extras: Terms = ()  # such as conditions
    hindrance: str = ""  # what the difficulty stands for, if not one of the named ones

    @property
    def falls(self) -> int:
        return _ways(self.boon).total()

    @property
    def notation(self) -> str:
        return {0: "2d6", 1: "3d6 boon", -1: "3d6 bane"}[self.boon]

    @property
    def terms(self) -> list[tuple[str, int]]:
        skill = (f"unskilled {self.skill}", UNSKILLED)
        terms = [skill if self.level is None else (self.skill, self.level)]
        if self.level is None and self.jack_of_all_trades:
            terms.append(("Jack-of-all-Trades", min(self.jack_of_all_trades, -UNSKILLED)))
        if self.skill in STATS:  # a check on a stat alone, which nobody is unskilled at
            terms = []
        terms += [self.stat] if self.stat else []
        return [*terms, *([("modifier", self.modifier)] if self.modifier else []), *self.extras]

    @property
    def chance(self) -> int:
        """Of success, out of `falls`."""
        needed = TARGET - self.difficulty - sum(value for _, value in self.terms)
        return sum(ways for total, ways in _ways(self.boon).items() if total >= needed)

    def roll(self, dice: Dice) -> Roll:
        pair = two_d6(dice)
        throw = Throw(self.notation, (*pair, dice.randint(1, 6)) if self.boon else pair)
        kept = _kept(throw.faces, self.boon)
        shown = f"{throw} keeps {kept}" if self.boon else str(throw)
        total = kept + sum(value for _, value in self.terms)
        effect = total + self.difficulty - TARGET
        name = self.hindrance or _name(self.difficulty)
        difficulty = term(name, self.difficulty) if self.difficulty else ""
        return Roll(
            skill=self.skill,
            dice=None if self.boon else pair,
            throw=throw if self.boon else None,
            probability=Fraction(self.chance, self.falls) if self.boon else None,
            working=shown + "".join(term(*each) for each in self.terms),
            total=total,
            against=f"{difficulty} − target {TARGET}",
            margin=effect,
            verdict=_verdict(effect),
            chance=None if self.boon else self.chance,
            notes=(self.note,) if self.note else (),
            margin_note=(
                f"Total {total + self.difficulty}, Effect {signed(effect)}."
                f" The chance was {percent(self.chance, self.falls)}"
                f" ({self.chance} in {self.falls})."
            ),
        )


@dataclass(frozen=True)
class TaskOdds:
    """A task's odds. Adventurer has no effort, so that makes no difference to them."""

    task: Task
    trait_names: tuple[str, ...] = ()
    falls: int = 36

    @property
    def skill(self) -> str:
        return self.task.skill

    @property
    def formula(self) -> str:
        return self.task.notation + "".join(term(*each) for each in self.task.terms)

    def chance(self, effort: int, difficulty: int) -> int:
        return replace(self.task, difficulty=difficulty).chance

    def odds(self, effort: int, difficulty: int) -> dict[Verdict, int]:
        lead = sum(value for _, value in self.task.terms) + difficulty - TARGET
        ways: Counter[Verdict] = Counter()
        for roll in range(12, 1, -1):
            ways[_verdict(roll + lead)] += _ways(self.task.boon)[roll]
        return dict(ways)


def oppose(challenger: Task, defender: Task, dice: Dice) -> tuple[Roll, Roll]:
    """The higher Effect wins. Both have the same target, so that is the higher total."""
    first, second = challenger.roll(dice), defender.roll(dice)
    margin = first.total - second.total
    verdict = _WIN if margin > 0 else _LOSS if margin else _TIE
    against = f" − {number(second.total)}"
    return replace(first, margin=margin, against=against, verdict=verdict, margin_note=""), second


def _verdict(effect: int) -> Verdict:
    if effect >= EXCEPTIONAL:
        return Verdict("Exceptional Success", "It could hardly have gone better.", Tone.TRIUMPH)
    if effect >= 0:
        return Verdict("Success", "You do it.", Tone.GOOD)
    if effect > -EXCEPTIONAL:
        return Verdict("Failure", "It does not come off.", Tone.BAD)
    return Verdict("Exceptional Failure", "It goes badly wrong.", Tone.DISASTER)
