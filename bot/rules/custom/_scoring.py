"""A game's check: its formula, difficulties and results, checked against each other."""

from collections import Counter
from functools import lru_cache

from bot.common.display import Verdict
from bot.common.errors import Refusal
from bot.rules.custom import _cost as cost
from bot.rules.custom import _formula as formula
from bot.rules.custom import _odds as odds
from bot.rules.custom._formula import DIFFICULTY, SKILL
from bot.rules.custom._results import Results
from bot.rules.custom.file import Check
from bot.rules.dice import expression as ex
from bot.rules.difficulties import Scale
from bot.rules.game_file import notes_for, require_difficulties
from bot.rules.game_reading import Mistake, about_key
from bot.rules.rolls import MAX_MODIFIER

_EXAMPLE = 'score = "2d6 + skill - difficulty"'
_ANY_DIFFICULTY = -99, 99


class Scoring:
    def __init__(self, check: Check, lowest: int, highest: int) -> None:
        """`lowest` and `highest` are the levels that a skill can have."""
        with about_key("check.score", _EXAMPLE):
            self.template = formula.read(check.score, (SKILL, DIFFICULTY))
        if not formula.mentions(self.template, SKILL):
            raise Mistake("check.score", "needs “skill” in it", _EXAMPLE)
        self.has_difficulty = formula.mentions(self.template, DIFFICULTY)
        self.scale, self.usual = self._difficulties(check)
        notes = notes_for("check.notes", check.notes, check.difficulties)
        self.notes = {check.difficulties[name]: note for name, note in notes.items()}
        self.results = Results(check)
        # What the roller brings, and how many times the difficulty is added to that.
        self.own, self.weight = formula.split_off(self.template, DIFFICULTY)
        self.is_tangled = formula.mentions(self.own, DIFFICULTY)
        if self.is_tangled:
            self.own, self.weight = self.template, 0
        self._counts_dice = formula.shaped_by(self.template, SKILL)
        self._levels = lowest - MAX_MODIFIER, highest + MAX_MODIFIER
        ranges = {SKILL: self._levels, DIFFICULTY: (self.scale.lowest, self.scale.highest)}
        with about_key("check.score", _EXAMPLE):
            cost.require_quick(self.template, ranges, {DIFFICULTY: len(check.difficulties) + 1})
        self._require_possible_naturals(ranges)

    def _difficulties(self, check: Check) -> tuple[Scale, int]:
        named = check.difficulties
        require_difficulties(named)
        if named and not self.has_difficulty:
            raise Mistake(
                "check.score", "needs “difficulty” in it, as the file names some", _EXAMPLE
            )
        with about_key("check.usual", 'usual = "Fair", with Fair among the difficulties'):
            usual = Scale(named, *_ANY_DIFFICULTY).read(check.usual) if check.usual else 0
        if not formula.shaped_by(self.template, DIFFICULTY):
            return Scale(named, *(_ANY_DIFFICULTY if self.has_difficulty else (0, 0))), usual
        if not named:
            raise Mistake(
                "check.difficulties",
                "is missing. A difficulty that counts dice or divides must have named values",
                "difficulties = { Easy = 1, Hard = 2 }",
            )
        values = [usual, *named.values()]
        return Scale(named, min(values), max(values)), usual

    def _require_possible_naturals(self, ranges: cost.Ranges) -> None:
        if not self.results.naturals:
            return
        first, *more = formula.dice_in(self.template)
        if more:
            raise Mistake(
                "check.results",
                "has a natural result, which needs a score with one group of dice. Give that"
                " result a “from” in place of “natural” and “success”, or change the score",
                'score = "1d20 + skill - difficulty"',
            )
        lowest, highest = cost.extremes(first, ranges)
        for total in self.results.naturals:
            if not lowest <= total <= highest:
                raise Mistake(
                    "check.results",
                    f"has the natural {total}, and the dice come to {lowest} to {highest}",
                    f"natural = [{highest}]",
                )

    def read_difficulty(self, text: str | None) -> int:
        if text is None:
            return self.usual
        if not self.has_difficulty and text.strip() != "0":
            raise Refusal("Checks in this game have no difficulty. Give a modifier, or nothing.")
        return self.scale.read(text)

    def counted(self, level: int) -> int:
        """A level with its modifiers, within what the odds were found to be quick for."""
        return min(max(level, self._levels[0]), self._levels[1]) if self._counts_dice else level

    def odds(self, level: int, difficulty: int) -> dict[Verdict, int]:
        """In how many ways the dice give each result, best first."""
        return dict(zip(self.results.best_first, _ways(self, level, difficulty), strict=True))


@lru_cache(maxsize=1024)
def _ways(scoring: Scoring, level: int, difficulty: int) -> tuple[int, ...]:
    values = {SKILL: ex.Constant(level), DIFFICULTY: ex.Constant(difficulty)}
    node, results = formula.filled(scoring.template, values), scoring.results
    ways: Counter[Verdict] = Counter()
    if results.naturals:
        for natural, count in odds.totals(formula.dice_in(node)[0]).items():
            score = formula.value_of(formula.with_dice(node, iter([ex.Constant(natural)])))
            ways[results.earned_by(score, natural)] += count
    else:
        for score, count in odds.totals(node).items():
            ways[results.earned_by(score)] += count
    return tuple(ways[verdict] for verdict in results.best_first)
