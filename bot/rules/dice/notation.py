"""Reads dice notation. What it cannot account for is refused, never dropped."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from bot.common.display import number
from bot.common.errors import Ambiguous, Refusal
from bot.common.scripts import visible
from bot.common.text import quoted, tidy
from bot.rules.dice import expression as ex
from bot.rules.dice import labels
from bot.rules.dice.brackets import NESTED_ROLL, nested_roll
from bot.rules.dice.cursor import EXAMPLES, SIGN, WORD, Cursor, pattern
from bot.rules.dice.letters import D, keyboard_marks
from bot.rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_NUMBER, MAX_ROLLS
from bot.rules.dice.names import Implied, Names
from bot.rules.dice.pools import Pools

_FLUX = pattern(r"flux\b")
_NUMBER = pattern(r"(\d+)(?![\d]|[.,]\d)")
_PRODUCT = pattern(rf"[*/÷]|[x×](?=\s*(?:[\d(]|{D}\d))")
_OPEN, _CLOSE = pattern(r"\("), pattern(r"\)")
_SIDES = pattern(rf"{D}(?:[\d%]|f\b)|(?<=\))d\b")
_LONE_D = pattern(r"(?<=[-+])\s?(d)(?=\s?(?:$|[-+#]))")
_TARGET = pattern(
    r"(?:(?P<sign>>=|<=|[><≥≤])|(?:vs\.?|versus|against|dc)(?:\s*dc)?)\s*(?P<a>-?\d+)\b\+?"
    rf"|(?<=\s)(?P<b>\d+)\+(?!\s*[\d(]|\s*{D}\d)"
)
_TAG = pattern(r"\[[^\W\d][^\[\]\d#!]*\]")
_REPEAT = pattern(rf"(\d+)\s*[x×#]\s*(?=\(*\s*(?:\d*\s*{D}(?:\d|%|f|\b)|flux)|\([^()]*\){D}\d)")
_SPACED_REPEAT = pattern(rf"(\d+) (?=\d+{D}(?:\d|%|f|\b))")
_HEADING = pattern(rf"(?!{D}%|{D}f\b|flux\b)([^\W\d][^\d:#]*):")
# With no space or count after it, as in (Stealth)d6, it is a number of dice.
_BRACKETED_HEADING = pattern(
    rf"\((?!{D}%|{D}f\b|d\b|flux\b)([^\W\d][^()#+*/]*)\):?"
    rf"(?=\s?(?:\d+\s?(?:{D}|[x×#])|\d+ \d+{D}|flux\b|\()|\s{D}[\d%f])"
)
# A semicolon separates two rolls only when dice follow it. Otherwise it belongs to a label.
_NEXT_ROLL = re.compile(
    r";(?=[\s;]*$|(?:[^;#]*?[-+−*x×#:)]| ?\d+ )?[\s\[(]*"
    rf"(?:(?:\d+ ?)?{D}(?:[\d%]|f\b)|\d+{D}\b|\d+ ?d\b|flux\b))",
    re.IGNORECASE,
)
_BEFORE_DICE = pattern(rf"(?:(?<=\s)|(?<=\))|of )(?=\d*{D}[\d%])")
# Other languages write dice as 1k6 or 1t6. After a plain number, that is not surely an instruction.
_OTHER_DICE = re.compile(r"(?![xre])[^\W\d_]\d+", re.IGNORECASE)
_COMMAND = re.compile(r"(?i)[/!]?r(oll)?\s+")
_IN_BRACKETS = re.compile(r"\[+((?:[^\[\]]|\[[^\[\]]*\])*)\]+")
_SYMBOLS = {"-": "−", "*": "×", "x": "×", "X": "×", "/": "÷", ">=": "≥", "<=": "≤"}


@dataclass(frozen=True)
class Formula:
    expression: ex.Node
    label: str = ""
    target: int | None = None
    comparison: str = "≥"

    def __str__(self) -> str:
        """Notation that reads as this same roll."""
        target = "" if self.target is None else f" {self.comparison} {self.target}"
        return f"{self.expression}{target}" + (f" # {self.label}" if self.label else "")


def parse(text: str, skills: Mapping[str, int], implied: Implied | None = None) -> list[Formula]:
    """The separate rolls in `text`. `skills` gives a value to names such as Athletics.

    If it raises `Ambiguous`, each meaning is a replacement for the whole of `text`.
    """
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That roll has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    formulas: list[Formula] = []
    dice, names = 0, Names(skills, implied)
    parts = _separate_rolls(tidy(visible(text)).strip("`").strip())
    for place, part in enumerate(parts):
        reader = _Reader(_unbracketed(part.strip()), names)
        try:
            formula = reader.formula()
        except Ambiguous as question:
            meanings = {
                label: ";".join([*parts[:place], meaning, *parts[place + 1 :]])
                for label, meaning in question.meanings.items()
            }
            raise Ambiguous(str(question), text, meanings) from None
        if not 1 <= reader.repeats <= MAX_ROLLS - len(formulas):
            raise Refusal(f"One command makes 1 to {MAX_ROLLS} rolls.")
        formulas += [formula] * reader.repeats
        dice += reader.pools.dice * reader.repeats
    if dice > MAX_DICE:
        raise Refusal(f"That is {dice:,} dice; the limit is {MAX_DICE}.")
    if not formulas:
        raise Refusal(f"There is nothing to roll. {EXAMPLES}")
    return formulas


def _separate_rolls(typed: str) -> list[str]:
    if command := _COMMAND.match(keyboard_marks(typed)):
        typed = typed[command.end() :]
    cuts = [found.start() for found in _NEXT_ROLL.finditer(keyboard_marks(typed))]
    parts = (typed[start + 1 : end] for start, end in pairwise([-1, *cuts, len(typed)]))
    return list(filter(str.strip, parts))


def _unbracketed(typed: str) -> str:
    """Less the brackets that a post would need."""
    plain = keyboard_marks(typed)
    if nested := NESTED_ROLL.search(plain):
        raise nested_roll(typed[slice(*nested.span())])
    found = _IN_BRACKETS.match(plain)
    return typed[slice(*found.span(1))] + typed[found.end() :] if found else typed


class _Reader(Cursor):
    """Recursive descent over one roll."""

    def __init__(self, typed: str, names: Names) -> None:
        super().__init__(typed)
        self.names = names
        self.pools = Pools(self, names)
        self.repeats = 1

    def formula(self) -> Formula:
        heading = self.opening()
        expression = self.sum(0)
        if not self.pools.dice and self.text[self.position :].strip():
            raise self.unreadable()
        if not self.pools.dice:
            raise Refusal(f"{quoted(self.typed)} has no dice in it. {EXAMPLES}")
        start = self.position
        words = self.words()
        if target := self.take(_TARGET):
            self.instructions()
            words = labels.without_instructions(words, self.pools)
        else:
            self.position, words = start, ""
        return self.finished(expression, heading, words, target)

    def finished(
        self, expression: ex.Node, heading: str, words: str, target: re.Match[str] | None
    ) -> Formula:
        rest = labels.joined(labels.read_label(self, self.pools))
        label = labels.joined(labels.without_instructions(heading, self.pools), words, rest)
        expression = self.pools.settled(expression)
        if not target:
            return Formula(expression, label)
        sign = target["sign"] or "≥"
        return Formula(
            expression, label, _bounded(target["a"] or target["b"]), _SYMBOLS.get(sign, sign)
        )

    def opening(self) -> str:
        """Read how many times to roll, and return any words that come before the dice."""
        heading = self.bracketed_heading()
        repeat = self.take(_REPEAT) or self.take(_SPACED_REPEAT)
        if not heading and (found := self.take(_HEADING)):
            heading = self.typed[slice(*found.span(1))]
        heading = heading or self.bracketed_heading() or self.leading_instruction()
        if repeat := repeat or self.take(_SPACED_REPEAT):
            self.repeats = int(repeat[1])
        return heading

    def bracketed_heading(self) -> str:
        found = _BRACKETED_HEADING.match(self.text, self.position)
        if not found or labels.is_arithmetic(found[1]):
            return ""
        heading = self.typed[slice(*found.span(1))]
        if _SIDES.match(self.text, found.end()):
            if re.search(r"-\s?\d", found[1]):
                return ""
            if self.names.exact(heading):
                meanings = {"a label": f"({heading}) 1", "the number of dice": f"({heading})"}
                raise self.question(found.start(), found.end() + 1, meanings)
        self.position = found.end()
        return heading

    def leading_instruction(self) -> str:
        """The words that start "adv 1d20" or "best 2 of 3d6"."""
        found = labels.whole_instruction(self.text, self.position)
        if not (found and found.worded and (gap := _BEFORE_DICE.match(self.text, found.end))):
            return ""
        self.position = gap.end()
        return found.typed

    def instructions(self) -> None:
        """Obey those that follow a modifier or a target, as in 2d6+1 boon."""
        while self.pools.dice and (found := labels.whole_instruction(self.text, self.position)):
            if self.pools.is_label(found):
                return
            self.pools.obey(found)
            self.position = found.end

    def words(self) -> str:
        start = self.position
        while not self.sees(_TARGET, _PRODUCT, _FLUX):
            if found := labels.whole_instruction(self.text, self.position):
                self.position = found.end
            elif not (self.take(WORD) or self.take(_TAG)):
                break
        return self.typed[start : self.position].strip()

    def sum(self, depth: int) -> ex.Node:
        node = self.product(depth)
        named = False
        while True:
            self.instructions()
            start = self.position
            words = self.words()
            # Words name their term when the sum goes on, or when an earlier term had a name.
            ends_named_sum = named and len(words.split()) == 1
            if words and (self.sees(SIGN) or (depth and self.sees(_CLOSE)) or ends_named_sum):
                if words := tidy(labels.without_instructions(words, self.pools)):
                    node, named = ex.Written(node, after=f" {words}"), True
            else:
                self.position = start
            if not (sign := self.take(SIGN)):
                return node
            node = ex.Operation(node, _symbol(sign), self.product(depth))

    def product(self, depth: int) -> ex.Node:
        node = self.operand(depth)
        while sign := self.take(_PRODUCT):
            node = ex.Operation(node, _symbol(sign), self.operand(depth))
        return node

    def operand(self, depth: int) -> ex.Node:
        if depth > MAX_DEPTH:
            raise Refusal(f"Brackets and signs may be nested {MAX_DEPTH} deep at most.")
        if sign := self.take(SIGN):
            inner = self.operand(depth + 1)
            return ex.Negative(inner) if _symbol(sign) == "−" else inner
        if self.take(_OPEN):
            return self.brackets(depth + 1)
        if self.take(_FLUX):
            return self.pools.flux()
        if (lone := _LONE_D.match(self.text, self.position)) and (
            names := self.names.starting("d")
        ):
            raise self.question(*lone.span(1), {name: name for name in ["1d6", *names]})
        if dice := self.pools.read():
            return dice
        if found := self.take(_NUMBER):
            if other := _OTHER_DICE.match(self.text, self.position):
                self.position = found.start()
                raise self.unreadable(
                    f"If that is dice, write {found[1]}d{other[0][1:]}."
                    " An instruction goes straight after its dice, as in 4d6k3+1."
                )
            return ex.Constant(_bounded(found[1]))
        return self.names.read(self, in_sum=bool(self.pools.dice))

    def brackets(self, depth: int) -> ex.Node:
        """A sum in brackets, or the dice that it gives the number of."""
        before = self.pools.dice
        inner = ex.Written(self.sum(depth), "(", ")")
        if not self.take(_CLOSE):
            raise self.unreadable()
        if not self.sees(_SIDES):
            return inner
        if self.pools.dice > before:
            raise Refusal(
                f"A number of dice cannot itself be rolled. Roll {inner.inner} first, or give it"
                " as a sum, as in (Stealth+1)d6."
            )
        count, working, _ = inner.roll(random.Random(0))  # it holds no dice
        if not 1 <= count <= MAX_DICE:
            raise Refusal(
                f"{working} comes to {number(count)} dice, so nothing was rolled."
                f" You can roll 1 to {MAX_DICE} dice at once."
            )
        if dice := self.pools.read(inner, count):
            return dice
        raise self.unreadable()


def _symbol(found: re.Match[str]) -> str:
    return _SYMBOLS.get(found[0].strip(), found[0].strip())


def _bounded(digits: str) -> int:
    if abs(int(digits)) > MAX_NUMBER:
        raise Refusal(f"A number in a roll can be {MAX_NUMBER:,} at most.")
    return int(digits)
