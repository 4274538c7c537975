"""Rolling free notation."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.dice import Dice, Pair
from bot.rules.dice.notation import Formula, parse
from bot.rules.display import number, signed


@dataclass(frozen=True)
class FreeRoll:
    formula: Formula
    total: int
    working: str
    pairs: tuple[Pair, ...]

    @property
    def margin(self) -> int | None:
        """How far the total is on the right side of its target; 0 only just succeeds."""
        target = self.formula.target
        if target is None:
            return None
        over = self.total - target
        return {"≥": over, ">": over - 1, "≤": -over, "<": -over - 1}[self.formula.comparison]

    @property
    def outcome(self) -> str:
        if self.margin is None:
            return ""
        return f"{'Success' if self.margin >= 0 else 'Failure'} ({signed(self.margin)})"

    @property
    def sum(self) -> str:
        text = f"{self.working} = {number(self.total)}"
        if self.formula.target is not None:
            text += f", needing {self.formula.comparison} {number(self.formula.target)}"
        return text

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.formula.label, self.sum, self.outcome]))


def roll(text: str, skills: Mapping[str, int], dice: Dice) -> list[FreeRoll]:
    return [FreeRoll(formula, *formula.expression.roll(dice)) for formula in parse(text, skills)]
