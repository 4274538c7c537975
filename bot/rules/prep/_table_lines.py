"""One line of a pasted table, and how its numbers are written."""

from dataclasses import dataclass

RANGE = (
    r"(?P<low>\d{1,5})(?:(?: ?[-−–—‐‑‒] ?| to | or |\.\.)(?P<high>\d{1,5})(?![\dd])"
    r"|\+| or (?:more|less|higher|lower)\b)?"
)


@dataclass(frozen=True)
class Line:
    number: int
    whole: str
    text: str  # less its numbers or its bullet
    low: str = ""  # as written, since 00 is not 0
    high: str = ""
    is_marked: bool = False  # its number is set apart, and so is no part of its text
    is_bullet: bool = False
    is_heading: bool = False
    columns: int = 1  # of text
    may_continue: bool = True  # the row above, as a line that was wrapped does
