"""A game's dice formula: /roll's notation with `skill` and `difficulty` in it. It is only data."""

import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules.dice import Dice
from bot.rules.dice import expression as ex
from bot.rules.dice.letters import D
from bot.rules.dice.notation import parse

SKILL, DIFFICULTY = "skill", "difficulty"
DICE = ex.Pool | ex.Fate | ex.TensAndUnits | ex.Flux
# The parser wants real numbers of dice, so it is lent these pairs in turn until one gives some.
_STAND_INS = ((12, 1), (1, 12), (1, 0), (60, 1))


@dataclass(frozen=True)
class Known:
    """A part of a sum that has been worked out, and is shown as its working."""

    value: ex.Value

    def __str__(self) -> str:
        return self.value.working

    def roll(self, dice: Dice) -> ex.Value:
        return self.value


def read(text: str, names: tuple[str, ...]) -> ex.Node:
    """The formula as a template for `filled`. Only `names` may stand for numbers in it."""
    only = f"It may hold dice, numbers, {' and '.join(f'“{name}”' for name in names)}."
    try:
        template = _parsed(text, names, only)
    except Refusal as refusal:
        raise Refusal(_other_notation(text, names) or str(refusal)) from None
    for word in re.findall(r"[^\W\d]{2,}", fold(text)):
        if word not in names and any(name.startswith(word) for name in names):
            raise Refusal(f"{quoted(word)} is not a whole name. {only}")
    for node in walk(template):
        if isinstance(node, ex.Written) and not node.before:
            raise Refusal(f"{quoted(node.after)} has no meaning there. {only}")
    for name in names:
        used = sum(isinstance(node, ex.Constant) and node.name == name for node in walk(template))
        if used != len(re.findall(rf"(?<![^\W\dx]){name}", fold(text))):
            raise Refusal(f"“{name}” cannot be used in that place. {only}")
    return template


def _other_notation(text: str, names: tuple[str, ...]) -> str:
    """How to write here what other dice rollers write in another way."""
    if found := re.search(rf"\b({'|'.join(names)}) ?({D}(?:\d+|f))", fold(text)):
        return f"A number of dice goes in brackets: ({found[1]}){found[2]}."
    if found := re.search(rf"({D}\d+) ?(>=|≥|>) ?(\d{{1,4}})\b", fold(text)):
        least = int(found[3]) + (found[2] == ">")
        return (
            f"To count the dice at {least} or more, write t{least}, as in"
            f" (skill){found[1]}t{least}. A total to reach is no part of the formula."
        )
    return ""


def _parsed(text: str, names: tuple[str, ...], only: str) -> ex.Node:
    refusals = []
    for values in _STAND_INS:
        try:
            first, *more = parse(text, dict(zip(names, values, strict=False)))
        except Refusal as refusal:
            refusals.append(str(refusal))
            continue
        if more or first.target is not None:
            raise Refusal("It must be one sum that gives a number, with no target or second roll.")
        if first.label:
            raise Refusal(f"{quoted(first.label)} is not part of the sum. {only}")
        return first.expression
    # The rest of the parser's advice is about /roll.
    problem = re.split(r" Try 2d6\+3| A name in a sum| Put a label", refusals[0])[0]
    problem = problem.replace("no skill called", "nothing called")
    raise Refusal(f"{problem.replace(', so nothing was rolled', '')} {only}")


def shown(node: ex.Node) -> str:
    """With the same signs as a roll's working."""
    return str(node).replace(" * ", " × ")


def walk(node: ex.Node) -> Iterator[ex.Node]:
    yield node
    match node:
        case ex.Operation(left=left, right=right):
            yield from walk(left)
            yield from walk(right)
        case ex.Written(inner=inner) | ex.Negative(inner=inner):
            yield from walk(inner)
        case ex.Pool(count_from=count) | ex.Fate(count_from=count) if count:
            yield from walk(count)


def mentions(node: ex.Node, name: str) -> bool:
    return any(isinstance(each, ex.Constant) and each.name == name for each in walk(node))


def shaped_by(template: ex.Node, name: str) -> bool:
    """Whether the name decides a number of dice or a divisor, and so cannot take just any value."""
    return any(
        mentions(node, name)
        if isinstance(node, DICE)
        else isinstance(node, ex.Operation) and node.symbol == "÷" and mentions(node.right, name)
        for node in walk(template)
    )


def split_off(node: ex.Node, name: str) -> tuple[ex.Node, int]:
    """The sum without this name where it is simply added or taken away, and its net count."""
    if not (isinstance(node, ex.Operation) and node.symbol in "+−"):
        return node, 0
    left, times = split_off(node.left, name)
    if isinstance(node.right, ex.Constant) and node.right.name == name:
        return left, times + (1 if node.symbol == "+" else -1)
    return replace(node, left=left), times


def needs_brackets(template: ex.Node, name: str) -> bool:
    """Whether a sum that is written in the name's place would otherwise be misread."""
    written = str(template)
    return len(re.findall(rf"(?:^|\+ |\(){name}(?=$| [+−]|\))", written)) < written.count(name)


def dice_in(node: ex.Node) -> list[ex.Node]:
    """Each group of dice, from left to right."""
    return [each for each in walk(node) if isinstance(each, DICE)]


def with_dice(node: ex.Node, fallen: Iterator[ex.Node]) -> ex.Node:
    """The sum with the next of `fallen` in the place of each group of dice."""
    match node:
        case ex.Operation(left=left, symbol=symbol, right=right):
            return ex.Operation(with_dice(left, fallen), symbol, with_dice(right, fallen))
        case ex.Written(inner=inner) | ex.Negative(inner=inner):
            return replace(node, inner=with_dice(inner, fallen))
    return next(fallen) if isinstance(node, DICE) else node


def filled(node: ex.Node, values: Mapping[str, ex.Node]) -> ex.Node:
    """The template with something in the place of each name, ready to roll."""
    match node:
        case ex.Constant(name=name) if name in values:
            return values[name]
        case ex.Operation(left=left, right=right):
            return replace(node, left=filled(left, values), right=filled(right, values))
        case ex.Written(inner=inner) | ex.Negative(inner=inner):
            return replace(node, inner=filled(inner, values))
        case ex.Pool(count_from=source) | ex.Fate(count_from=source) if source:
            source = filled(source, values)
            return counted_out(replace(node, count_from=source), value_of(source))
    return node


def counted_out(dice: ex.Pool | ex.Fate, count: int) -> ex.Pool | ex.Fate:
    """With this many dice. Fewer than none is none, and no more are dropped than there are."""
    count = max(count, 0)
    if isinstance(dice, ex.Pool) and dice.rule.startswith("d"):
        return replace(dice, count=count, amount=min(dice.amount, count))
    return replace(dice, count=count)


def value_of(node: ex.Node) -> int:
    """Of a sum that holds no dice."""
    return node.roll(_NO_DICE).total


_NO_DICE = random.Random(0)
