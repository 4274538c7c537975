"""A parsed dice expression, and how it is rolled."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.rules.dice import Dice, Pair, two_d6
from bot.rules.display import number
from bot.rules.errors import Refusal

MAX_EXPLOSIONS = 50
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


class Value(NamedTuple):
    total: int
    working: str
    pairs: tuple[Pair, ...] = ()  # each plain 2d6, for /luck


class Node(Protocol):
    def roll(self, dice: Dice) -> Value: ...


@dataclass(frozen=True)
class Constant:
    value: int
    name: str = ""

    def roll(self, dice: Dice) -> Value:
        return Value(self.value, f"{self.name} {number(self.value)}".strip())


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int
    explode: bool = False
    rule: str = ""  # kh, kl, dh or dl: keep or drop, the highest or the lowest
    amount: int = 0

    def roll(self, dice: Dice) -> Value:
        faces = [dice.randint(1, self.sides) for _ in range(self.count)]
        if self.explode:
            for face in faces:  # the list grows as it is read, so new dice explode too
                if face == self.sides and len(faces) < self.count + MAX_EXPLOSIONS:
                    faces.append(dice.randint(1, self.sides))
        kept = self.amount if self.rule.startswith("k") else len(faces) - self.amount
        dropped = sorted(faces, reverse=self.rule in ("kh", "dl"))[kept:]
        for face in dropped:
            faces.remove(face)
        shown = _faces(faces) + (f"; dropped {_faces(dropped)}" if dropped else "")
        name = f"{self.count}d{self.sides}{'!' if self.explode else ''}"
        if self.rule:
            name += f"{self.rule}{self.amount}"
        pairs = ((faces[0], faces[1]),) if name == "2d6" else ()
        return Value(sum(faces), f"{name} ({shown})", pairs)


@dataclass(frozen=True)
class Fate:
    count: int

    def roll(self, dice: Dice) -> Value:
        faces = [dice.randint(-1, 1) for _ in range(self.count)]
        return Value(sum(faces), f"{self.count}dF ({', '.join('−0+'[f + 1] for f in faces)})")


class TensAndUnits:
    def roll(self, dice: Dice) -> Value:
        tens, units = two_d6(dice)
        return Value(tens * 10 + units, f"d66 ({tens}, {units})")


class Flux:
    def roll(self, dice: Dice) -> Value:
        light, dark = two_d6(dice)
        return Value(light - dark, f"flux ({light}, {dark})")


@dataclass(frozen=True)
class Written:
    """A node with text around it: brackets, or a word such as the "effort" of "5 effort"."""

    inner: Node
    before: str = ""
    after: str = ""

    def roll(self, dice: Dice) -> Value:
        value = self.inner.roll(dice)
        return value._replace(working=f"{self.before}{value.working}{self.after}")


@dataclass(frozen=True)
class Negative:
    inner: Node

    def roll(self, dice: Dice) -> Value:
        value = self.inner.roll(dice)
        return Value(-value.total, f"−{value.working}", value.pairs)


@dataclass(frozen=True)
class Operation:
    left: Node
    symbol: str
    right: Node

    def roll(self, dice: Dice) -> Value:
        left, right = self.left.roll(dice), self.right.roll(dice)
        if self.symbol == "÷" and right.total == 0:
            raise Refusal("That divides by zero. A divisor must be a number other than 0.")
        return Value(
            OPERATORS[self.symbol](left.total, right.total),
            f"{left.working} {self.symbol} {right.working}",
            left.pairs + right.pairs,
        )


def _faces(faces: list[int]) -> str:
    return ", ".join(map(str, faces))
