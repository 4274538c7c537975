"""Names in a roll, such as the Athletics of 2d6+Athletics."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property

from bot.common.errors import Ambiguous, Refusal
from bot.common.scripts import starts_a_word
from bot.common.text import fold, near_miss, quoted, unaccented
from bot.rules.dice.cursor import EXAMPLES, SIGN, WORD, Cursor, pattern
from bot.rules.dice.expression import Constant
from bot.rules.dice.letters import D
from bot.rules.dice.spellings import instruction_at

# Gives the tidy name and level of a skill that follows from a sheet without being on it.
Implied = Callable[[str], tuple[str, int] | None]

_BRACKETS = pattern(r"\([^\W\d][^()]*\)")
_SPACES = pattern("")
_GOES_ON = pattern(rf"{SIGN.pattern}|\)\s?{D}")
_OPENING = re.compile(r" ?\( ?")
_RUNS_ON = re.compile(r"\w|'[^\W\d]")
_INSTRUCTIONS = {
    **dict.fromkeys(("adv", "advantage"), "advantage"),
    **dict.fromkeys(("dis", "disadv", "disadvantage"), "disadvantage"),
    "boon": "boon",
    "bane": "bane",
}
_MAX_WORDS = 8
_SHORT_STAT = 3


class Names:
    def __init__(self, values: Mapping[str, int], implied: Implied | None = None) -> None:
        self._values = values
        self._implied = implied

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(name): name for name in self._values}

    @cached_property
    def _unspaced(self) -> dict[str, str]:
        return {folded.replace(" ", ""): name for folded, name in self._folded.items()}

    @cached_property
    def _plain(self) -> dict[str, str]:
        return {name: _searchable(name) for name in self._values}

    def exact(self, typed: str) -> str | None:
        folded = fold(typed)
        return self._folded.get(folded) or self._unspaced.get(folded.replace(" ", ""))

    def starting(self, typed: str) -> list[str]:
        """The names that start with `typed`, or failing that have a later word that does."""
        start, plain = _searchable(typed), self._plain
        base, bracket, detail = start.removesuffix(")").partition(" (")
        if bracket:
            return [
                name
                for name, text in plain.items()
                if text.startswith(base) and f" ({detail}" in text
            ]
        plain = {name: text for name, text in plain.items() if start in text}
        names = (
            [name for name, text in plain.items() if text == start]
            or [name for name, text in plain.items() if text.startswith(start)]
            or [name for name, text in plain.items() if starts_a_word(start, text)]
            or [name for name, text in plain.items() if f"({start}" in text]
        )
        return [name for name in names if not self._is_short_for(name, names)]

    def _is_short_for(self, name: str, names: list[str]) -> bool:
        """A stat is listed as both Dex and Dexterity, which is no reason to ask."""
        return len(name) == _SHORT_STAT and any(
            other != name and other.startswith(name) and self._values[other] == self._values[name]
            for other in names
        )

    def read(self, cursor: Cursor, *, in_sum: bool) -> Constant:
        """The name at the cursor. The start of one counts only in a sum, or before a sign."""
        cursor.take(_SPACES)
        start = cursor.position
        ends = _word_ends(cursor)
        whole = self._whole(cursor, start, ends)
        for end in reversed(ends):
            if end >= whole[0] and (speciality := self._bracketed(cursor, start, end)):
                return speciality
        if whole[1]:
            cursor.position = whole[0]
            return self._constant(whole[1])
        if not ends or not (in_sum or any(_GOES_ON.match(cursor.text, end) for end in ends)):
            raise cursor.unreadable()
        return self._partial(cursor, start, ends)

    def _whole(self, cursor: Cursor, start: int, ends: list[int]) -> tuple[int, str]:
        """Where the longest exact name ends, and that name. It may hold digits and marks."""
        rest = cursor.typed[start:]
        first = fold(rest[:1])
        others = [
            start + len(name)
            for folded, name in self._folded.items()
            if folded.startswith(first)
            and fold(rest[: len(name)]) == folded
            and not _RUNS_ON.match(cursor.text, start + len(name))
        ]
        for end in sorted({*ends, *others}, reverse=True):
            if name := self.exact(cursor.typed[start:end]):
                return end, name
        return start, ""

    def _bracketed(self, cursor: Cursor, start: int, end: int) -> Constant | None:
        """A name with brackets after it, unless they are a label: "Athletics (the wall)"."""
        if not (brackets := _BRACKETS.match(cursor.text, end)):
            return None
        typed = cursor.typed[start : brackets.end()]
        if name := self.exact(typed):
            found = self._constant(name)
        elif instruction_at(cursor.text, end):
            return None
        elif names := self.starting(typed):
            found = self._only(cursor, start, brackets.end(), names)
        elif implied := self._following(typed):
            found = implied
        elif self.exact(base := cursor.typed[start:end]) or not any(
            "(" in name for name in self.starting(base)
        ):
            return None
        else:
            raise self._unknown(cursor, start, brackets.end())
        cursor.position = brackets.end()
        return found

    def _partial(self, cursor: Cursor, start: int, ends: list[int]) -> Constant:
        for end in reversed(ends):
            typed = cursor.typed[start:end]
            names = self.starting(typed)
            _ask_if_notation(cursor, start, end, names)
            found = self._only(cursor, start, end, names) if names else self._following(typed)
            if found:
                cursor.position = end
                return found
        raise self._unknown(cursor, start, ends[0])

    def _only(self, cursor: Cursor, start: int, end: int, names: list[str]) -> Constant:
        if len(names) > 1:
            raise cursor.question(start, end, {name: name for name in names})
        return self._constant(names[0])

    def _constant(self, name: str) -> Constant:
        return Constant(self._values[name], name)

    def _following(self, typed: str) -> Constant | None:
        implied = self._implied(typed) if self._implied else None
        return Constant(implied[1], implied[0]) if implied else None

    def _unknown(self, cursor: Cursor, start: int, end: int) -> Refusal:
        typed = cursor.typed[start:end]
        missing = f"There is no skill called {quoted(typed)}."
        if close := near_miss(typed, self._values):
            asked = cursor.question(start, end, {close: close})
            return Ambiguous(f"{missing} Did you mean {close}?", asked.typed, asked.meanings)
        advice = f"A name in a sum must be a skill on your character's sheet. {EXAMPLES}"
        return Refusal(f"{missing} {advice}")


def _searchable(name: str) -> str:
    return _OPENING.sub(" (", name.lower() if name.isascii() else unaccented(name))


def _word_ends(cursor: Cursor) -> list[int]:
    ends = [cursor.position]
    while len(ends) <= _MAX_WORDS and (word := WORD.match(cursor.text, ends[-1])):
        ends.append(word.end())
    return ends[1:]


def _ask_if_notation(cursor: Cursor, start: int, end: int, names: list[str]) -> None:
    """The adv of 1d20+adv is an instruction as well as the start of Advocate."""
    before, word = cursor.text[:start].rstrip(), cursor.text[start:end].lower()
    if before.endswith("-") and word in ("h", "l"):
        meaning = "drop highest" if word == "h" else "drop lowest"
    elif before.endswith(("+", "-")) and word in _INSTRUCTIONS:
        meaning = _INSTRUCTIONS[word]
    else:
        return
    sign = len(before) - 1
    if not names:
        meant = f"{cursor.typed[:sign].rstrip()} {meaning}{cursor.typed[end:]}"
        raise Refusal(f"There is no skill called {quoted(word)}. For the instruction, type {meant}")
    meanings = {name: cursor.typed[sign:start] + name for name in names}
    raise cursor.question(sign, end, {meaning: f" {meaning}"} | meanings)
