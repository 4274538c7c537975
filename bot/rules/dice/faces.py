"""The faces of a die that an instruction applies to, such as "1s and 2s" or ">=5"."""

import re
from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.common.text import quoted

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:\d+|{'|'.join(_NUMBERS)})"
_SIGN = r"(?:[<>]=?|[=≤≥])"
_UP, _DOWN = "more|higher|above|better|over|greater|up", "less|lower|below|under|fewer"
_BOUNDS = {
    "≥": rf">=|≥|\+|(?:or|and) (?:{_UP})",
    "≤": rf"<=|≤|(?:or|and) (?:{_DOWN})",
    ">": rf">|{_UP}",
    "<": rf"<|{_DOWN}",
    "=": "=",
}
_FACE = rf"{NUMBER}(?:'?e?s)?\b"

# The 8 of "2d6k 8+" is a target, so a number after a space must not end in a plus.
IN_NOTATION = rf"(?P<faces>\s?{_SIGN}\s?\d+|\d+|\s\d+\b(?!\+))"
# "1-2" could be a range or a subtraction, so it is not read.
IN_WORDS = (
    rf"(?P<faces>(?:{_SIGN}\s?|(?:{_UP}|{_DOWN})(?: than)? ){_FACE}"
    rf"|{_FACE}(?:\+(?![\w(]|\s[\d(]|\sd\d)| (?:or|and) (?:{_UP}|{_DOWN})\b)"
    rf"|{_FACE}(?:(?:, ?|,? (?:and|or|&) ){_FACE})*(?!-\d))"
)


@dataclass(frozen=True)
class Faces:
    """Runs of faces, each as its lowest and highest. They are in order and do not touch."""

    runs: tuple[tuple[int, int], ...] = ()

    def __contains__(self, face: int) -> bool:
        return any(low <= face <= high for low, high in self.runs)

    def __len__(self) -> int:
        return sum(high - low + 1 for low, high in self.runs)

    def __or__(self, other: "Faces") -> "Faces":
        runs: list[tuple[int, int]] = []
        for low, high in sorted(self.runs + other.runs):
            if runs and low <= runs[-1][1] + 1:
                runs[-1] = runs[-1][0], max(high, runs[-1][1])
            else:
                runs.append((low, high))
        return Faces(tuple(runs))

    def written(self, sides: int) -> list[str]:
        """Each run as notation, such as "1", "≤2" or "≥5"."""
        parts = []
        for low, high in self.runs:
            if low < high == sides:
                parts.append(f"≥{low}")
            elif 1 == low < high:
                parts.append(f"≤{high}")
            else:
                parts += map(str, range(low, high + 1))
        return parts


def read_number(text: str) -> int:
    return int(text) if text.isdecimal() else _NUMBERS.index(text.lower()) + 1


def read_faces(text: str, sides: int, bare: str = "=") -> Faces:
    """`bare` is the comparison that a number stands for when it is given with none."""
    text = text.lower()
    sign = next((sign for sign, words in _BOUNDS.items() if re.search(words, text)), bare)
    faces = Faces()
    for face in map(read_number, re.findall(NUMBER, text)):
        low = {"≥": face, ">": face + 1, "=": face}.get(sign, 1)
        high = {"≤": face, "<": face - 1, "=": face}.get(sign, sides)
        if not 1 <= low <= high <= sides:
            raise Refusal(
                f"{quoted(text)} does not fit a d{sides}, whose faces are 1 to {sides:,}."
                " To judge the total, type a target, as in 2d6 vs 8."
            )
        faces |= Faces(((low, high),))
    return faces
