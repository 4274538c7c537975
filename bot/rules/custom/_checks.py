"""Rolling a game's formula, against a difficulty or an opponent."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.common.display import Tone, Verdict, number, term
from bot.common.model import MAX_NAME
from bot.rules.conditions import Terms
from bot.rules.custom import _formula as formula
from bot.rules.custom._formula import DIFFICULTY, SKILL, Known
from bot.rules.custom._results import is_success
from bot.rules.custom._scoring import Scoring
from bot.rules.dice import Dice
from bot.rules.dice import expression as ex
from bot.rules.rolls import Roll, Throw

_WIN = Verdict("Success", "The higher score wins.", Tone.GOOD)
_TIE = Verdict("A tie", "The scores are equal, so neither gains.", Tone.MIXED)
_LOSS = Verdict("Failure", "The other's score is higher.", Tone.BAD)
_FACES_KEPT = 60  # as many as a request's line has room for


@dataclass(frozen=True, slots=True, kw_only=True)
class _Scored(Roll):
    """Its sum ends in the score, which the results are read from, and not in the margin."""

    score: int
    is_tangled: bool  # the difficulty is inside `working`, and cannot be left off its end

    @property
    def figure(self) -> str:
        return f", score {number(self.score)}"

    def sum(self, *, sheet: bool = True, difficulty: bool = True) -> str:
        if self.is_tangled and not difficulty:
            return self.dice_alone
        own = self.working if sheet else self.without_sheet
        if difficulty and self.against:
            return f"{own}{self.against} = {number(self.score)}"
        return f"{own} = {number(self.total)}" if sheet else own


class _Watched:
    """Dice that remember their faces."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[int] = []

    def randint(self, a: int, b: int, /) -> int:
        self.faces.append(self._dice.randint(a, b))
        return self.faces[-1]


@dataclass(frozen=True)
class CheckOdds:
    scoring: Scoring
    skill: str
    level: int
    terms: Terms  # the modifier and the conditions
    difficulty: int  # the one that `falls` is for
    passed_over: str = ""
    trait_names: ClassVar[tuple[str, ...]] = ()

    @property
    def bonus(self) -> int:
        return self.scoring.counted(self.level + sum(value for _, value in self.terms))

    @property
    def formula(self) -> str:
        return formula.shown(self._filled())

    @property
    def falls(self) -> int:
        return sum(self.odds(0, self.difficulty).values())

    def chance(self, effort: int, difficulty: int) -> int:
        return sum(n for verdict, n in self.odds(effort, difficulty).items() if is_success(verdict))

    def odds(self, effort: int, difficulty: int) -> dict[Verdict, int]:
        return self.scoring.odds(self.bonus, difficulty)

    def _filled(self) -> ex.Node:
        own = self.scoring.own
        skill = f"{self.skill} {number(self.level)}{''.join(term(*each) for each in self.terms)}"
        if self.bonus != self.level + sum(value for _, value in self.terms):
            skill += f", held to {number(self.bonus)}"
        if self.terms and formula.needs_brackets(own, SKILL):
            skill = f"({skill})"
        difficulty = f"{self._difficulty_word} {number(self.difficulty)}"
        values = {
            SKILL: Known(ex.Value(self.bonus, skill)),
            DIFFICULTY: Known(ex.Value(self.difficulty, difficulty)),
        }
        return formula.filled(own, values)

    @property
    def _difficulty_word(self) -> str:
        return self.scoring.scale.word(self.difficulty) or DIFFICULTY

    def roll(self, dice: Dice) -> Roll:
        """It leaves the odds out, since nothing reads them afterwards and they can be slow."""
        scoring, node = self.scoring, self._filled()
        watched = [(group, _Watched(dice)) for group in formula.dice_in(node)]
        groups = [group.roll(own_dice) for group, own_dice in watched]
        throws = [Throw(_notation(group), tuple(w.faces[:_FACES_KEPT])) for group, w in watched]
        faces = tuple(face for throw in throws for face in throw.faces)
        own = formula.with_dice(node, map(Known, groups)).roll(dice)
        added = scoring.weight * self.difficulty
        score = own.total + added
        pair = own.pairs[0] if len(groups) == len(own.pairs) == 1 else None
        return _Scored(
            skill=self.skill,
            dice=pair,
            throw=None if pair else Throw(_notation(node), faces[:_FACES_KEPT]),
            groups=tuple(throws) if len(throws) > 1 else (),
            working=own.working,
            total=own.total,
            verdict=scoring.results.earned_by(score, groups[0].total),
            against=term(self._difficulty_word, added) if added else "",
            margin=score - scoring.results.succeeds,
            notes=(f"{self.skill} counts here, not {self.passed_over}.",)
            if self.passed_over
            else (),
            score=score,
            is_tangled=scoring.is_tangled,
        )


def _notation(node: ex.Node) -> str:
    """The dice alone, with nothing from the sheet."""
    groups = (
        replace(each, count_from=None) if isinstance(each, ex.Pool | ex.Fate) else each
        for each in formula.dice_in(node)
    )
    written = " and ".join(map(str, groups))
    return written if len(written) <= MAX_NAME else "dice"


def oppose(challenger: CheckOdds, defender: CheckOdds, dice: Dice) -> tuple[Roll, Roll]:
    """Both roll at the usual difficulty, which cancels out. The first roll has the verdict."""
    first, second = (
        _unjudged(replace(side, difficulty=side.scoring.usual).roll(dice))
        for side in (challenger, defender)
    )
    margin = first.total - second.total
    verdict = _WIN if margin > 0 else _LOSS if margin else _TIE
    against = f" − {number(second.total)}"
    return replace(first, verdict=verdict, margin=margin, against=against), second


def _unjudged(roll: Roll) -> Roll:
    return Roll(
        skill=roll.skill,
        dice=roll.dice,
        throw=roll.throw,
        groups=roll.groups,
        working=roll.working,
        total=roll.total,
        verdict=Verdict(f"Score {number(roll.total)}", "", Tone.PLAIN),
        notes=roll.notes,
    )
