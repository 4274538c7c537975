"""Reads dice notation. What it cannot account for is refused, never dropped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.dice import expression as ex
from bot.rules.errors import Refusal
from bot.rules.text import fold, pick_word, plain_marks, quoted, tidy

MAX_LENGTH = 300
MAX_ROLLS = 20
MAX_DICE = 200
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_DEPTH = 10
EXAMPLES = "Try 2d6+3, 3d6kh2 or 2d6+1 vs 8; put a label after a #."


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{source})", re.IGNORECASE)


_WORD_END = r"(?![^\W\dx]|x(?!\s*[\d(])|\d)"
_DICE = _pattern(
    r"(?P<count>\d+)?\s*d(?P<sides>\d+|%|f|(?<=\sd)\s\d+(?!\s*\+\s*$))?"
    r"(?P<explode>!|\s!$)?(?:\s?(?P<rule>k[hl]?|d[hl])(?P<amount>\d+)?)?" + _WORD_END
)
_FLUX = _pattern(r"flux\b")
_NUMBER = _pattern(r"(\d+)(?![\d]|[.,]\d)")
_SUM = _pattern(r"[-+]")
_PRODUCT = _pattern(r"[*/÷]|[x×](?=\s*(?:[\d(]|d\d))")
_OPEN, _CLOSE = _pattern(r"\("), _pattern(r"\)")
_TARGET = _pattern(
    r"(?:(?P<sign>>=|<=|[><≥≤])|(?:vs\.?|versus|against|dc)(?:\s*dc)?)\s*(?P<a>-?\d+)\b\+?"
    r"|(?<=\s)(?P<b>\d+)\+(?!\s*[\d(]|\s*d\d)"
)
_WORD = _pattern(r"[^\W\d]+(?:['-][^\W\d]+)*(?!\w)")
_REPEAT = _pattern(r"(\d+)\s*[x×#]\s*(?=\(*\s*(?:\d*\s*d(?:\d|%|f|\b)|flux))")
_LABEL_MARK = re.compile(r"\s*#|\s+!")
_HEADING = _pattern(r"(?!d%|df\b|flux\b)([^\W\d][^\d:#]*):")
# A semicolon separates two rolls only when dice follow it. Otherwise it belongs to a label.
_NEXT_ROLL = re.compile(
    r";(?=[\s;]*$|(?:[^;#]*?[-+−*x×#:])?[\s\[(]*(?:(?:\d+ ?)?d(?:[\d%]|f\b)|\d+ ?d\b|flux\b))",
    re.IGNORECASE,
)
_ARITHMETIC = re.compile(
    r"^[-+*/×÷^%=<>)\d]|^\(\s*\d|^[.,]\d|^(?:[kdr][hlo]?|[ex]|min|max)\d|\b\d*d\d"
    r"|(?:[+*/×÷^=<>]|(?<![^\W\d])-)\s*[\d(]|[+*/]$|^[^\w\s:,][^\w\s]*\s*\d"
    r"|^(?:plus|minus)\b|\b(?:plus|minus|times|divided by|vs\.?|versus|dc)\s*\d"
    r"|^(?:adv|dis|disadv)(?:antage)?$",
    re.IGNORECASE,
)
_SYMBOLS = {"-": "−", "*": "×", "x": "×", "X": "×", "/": "÷", ">=": "≥", "<=": "≤"}


@dataclass(frozen=True)
class Formula:
    expression: ex.Node
    label: str = ""
    target: int | None = None
    comparison: str = "≥"


def parse(text: str, skills: Mapping[str, int]) -> list[Formula]:
    """The separate rolls in `text`. `skills` gives a value to names such as Athletics."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That roll has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    formulas: list[Formula] = []
    dice = 0
    typed = re.sub(r"(?i)^[/!]?r(oll)?\s+", "", tidy(text).strip("`").strip())
    for part in filter(str.strip, _NEXT_ROLL.split(typed)):
        reader = _Reader(re.sub(r"^\[+([^\[\]]*)\]+", r"\1", part.strip()), skills)
        repeats = int(found[1]) if (found := reader.take(_REPEAT)) else 1
        if not 1 <= repeats <= MAX_ROLLS - len(formulas):
            raise Refusal(f"One command makes 1 to {MAX_ROLLS} rolls.")
        formulas += [reader.formula()] * repeats
        dice += reader.dice * repeats
    if dice > MAX_DICE:
        raise Refusal(f"That is {dice:,} dice; the limit is {MAX_DICE}.")
    if not formulas:
        raise Refusal(f"There is nothing to roll. {EXAMPLES}")
    return formulas


class _Reader:
    """Recursive descent over one roll."""

    def __init__(self, typed: str, skills: Mapping[str, int]) -> None:
        # Marks are swapped one for one, so a position in `text` is one in `typed` too.
        self.typed = typed
        self.text = "".join(map(_plain_mark, typed))
        self.skills = skills
        self.position = 0
        self.dice = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def sees(self, *patterns: re.Pattern[str]) -> bool:
        return any(pattern.match(self.text, self.position) for pattern in patterns)

    def unreadable(self) -> Refusal:
        rest = self.typed[self.position :].strip()
        if not rest:
            problem = f"Something is missing from {quoted(self.typed)}"
        elif rest == self.typed:
            problem = f"I could not read {quoted(rest)} as dice"
        else:
            problem = f"I could not read {quoted(rest)} in {quoted(self.typed)}"
        return Refusal(f"{problem}, so nothing was rolled. {EXAMPLES}")

    def formula(self) -> Formula:
        heading = self.typed[slice(*found.span(1))] if (found := self.take(_HEADING)) else ""
        expression = self.sum(0)
        if not self.dice and self.text[self.position :].strip():
            raise self.unreadable()
        if not self.dice:
            raise Refusal(f"{quoted(self.typed)} has no dice in it. {EXAMPLES}")
        start = self.position
        words = self.words()
        if not (target := self.take(_TARGET)):
            self.position = start
            return Formula(expression, tidy(f"{heading} {self.label()}"))
        sign = target["sign"] or "≥"
        label = tidy(f"{heading} {words} {self.label()}")
        goal = _bounded(target["a"] or target["b"])
        return Formula(expression, label, goal, _SYMBOLS.get(sign, sign))

    def label(self) -> str:
        loose, *marked = _LABEL_MARK.split(self.text[self.position :], maxsplit=1)
        if _ARITHMETIC.search(plain_marks(loose).strip()):
            raise self.unreadable()
        parts = [self.typed[self.position :][: len(loose)]]
        parts += [self.typed[len(self.typed) - len(rest) :] for rest in marked]
        label = tidy(" ".join(parts)).lstrip(":, ")
        return label if label.strip(".!;") else ""

    def words(self) -> str:
        start = self.position
        while not self.sees(_TARGET, _PRODUCT, _FLUX) and self.take(_WORD):
            pass
        return self.typed[start : self.position].strip()

    def sum(self, depth: int) -> ex.Node:
        node = self.product(depth)
        named = False
        while True:
            start = self.position
            words = self.words()
            # Words name their term when the sum goes on, or when an earlier term had a name.
            ends_named_sum = named and len(words.split()) == 1
            if words and (self.sees(_SUM) or (depth and self.sees(_CLOSE)) or ends_named_sum):
                node, named = ex.Written(node, after=f" {words}"), True
            else:
                self.position = start
            if not (sign := self.take(_SUM)):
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
        if sign := self.take(_SUM):
            inner = self.operand(depth + 1)
            return ex.Negative(inner) if _symbol(sign) == "−" else inner
        if self.take(_OPEN):
            inner = self.sum(depth + 1)
            if not self.take(_CLOSE):
                raise self.unreadable()
            return ex.Written(inner, "(", ")")
        if self.take(_FLUX):
            self.dice += 2
            return ex.Flux()
        if found := self.take(_DICE):
            return self.pool(found)
        if found := self.take(_NUMBER):
            return ex.Constant(_bounded(found[1]))
        return self.skill()

    def skill(self) -> ex.Node:
        start = self.position
        ends = []
        while self.take(_WORD):
            ends.append(self.position)
        whole_names = {fold(name): name for name in self.skills}
        for end in reversed(ends):
            if name := whole_names.get(fold(self.text[start:end])):
                self.position = end
                return ex.Constant(self.skills[name], name)
        self.position = start
        if not (word := self.take(_WORD)) or not (self.dice or self.sees(_SUM)):
            self.position = start
            raise self.unreadable()
        advice = f"A name in a sum must be a skill on your character's sheet. {EXAMPLES}"
        name = pick_word(word[0], self.skills, "skill", advice)
        return ex.Constant(self.skills[name], name)

    def pool(self, found: re.Match[str]) -> ex.Node:
        count, kind = int(found["count"] or 1), (found["sides"] or "6").strip().lower()
        if not 1 <= count <= MAX_DICE:
            raise Refusal(f"You can roll 1 to {MAX_DICE} dice at once.")
        self.dice += count
        if kind in ("f", "66"):
            if found["explode"] or found["rule"] or (kind == "66" and count > 1):
                raise Refusal("d66 and dF are rolled plain. For several d66, type 3xd66.")
            return ex.Fate(count) if kind == "f" else ex.TensAndUnits()
        sides = 100 if kind == "%" else int(kind)
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides.")
        if found["explode"] and sides < 2:
            raise Refusal("An exploding die needs at least 2 sides, or it would never stop.")
        if not (rule := (found["rule"] or "").lower()):
            return ex.Pool(count, sides, bool(found["explode"]))
        amount = int(found["amount"] or 1)
        if not 1 <= (amount if rule.startswith("k") else count - amount) <= count:
            raise Refusal(f"That must keep at least 1 of the dice, and at most {count}.")
        return ex.Pool(count, sides, bool(found["explode"]), "kh" if rule == "k" else rule, amount)


def _plain_mark(character: str) -> str:
    """A power is left as it is, or 2d6² would be read as 2d62."""
    plain = plain_marks(character)
    return plain if len(plain) == 1 and plain.isdecimal() == character.isdecimal() else character


def _symbol(found: re.Match[str]) -> str:
    return _SYMBOLS.get(found[0].strip(), found[0].strip())


def _bounded(digits: str) -> int:
    if abs(int(digits)) > MAX_NUMBER:
        raise Refusal(f"A number in a roll can be {MAX_NUMBER:,} at most.")
    return int(digits)
