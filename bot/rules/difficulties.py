"""The difficulties that a game file names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.common.display import listed, number
from bot.common.errors import Refusal
from bot.common.text import NO_DETAIL, exact, fold, pick, quoted

_LABEL = re.compile(r"^(?:dc|difficulty|diff|vs\.?)(?:[\s:=]*(?=[-+]?\d)|[\s:=]+)|\.$")
_NAME_AND_NUMBER = re.compile(r"(.*?) ?\(?(?<![\d.,])([-+]?\d{1,9})\)?\+?")


@dataclass(frozen=True)
class Scale:
    named: Mapping[str, int] = field(hash=False)
    lowest: int
    highest: int

    def name(self, difficulty: int) -> str:
        """As "Hard (2)", or "difficulty 3"."""
        word, shown = self.word(difficulty), number(difficulty)
        return f"{word} ({shown})" if word else f"difficulty {shown}"

    def word(self, difficulty: int) -> str:
        return next((name for name, value in self.named.items() if value == difficulty), "")

    def read(self, text: str) -> int:
        """A name, a number, or both as a pasted suggestion has them."""
        if (whole := exact(text, self.named, NO_DETAIL)) is not None:
            return whole
        typed = _LABEL.sub("", fold(text.partition(" · ")[0]))
        numbers = f"a number from {number(self.lowest)} to {number(self.highest)}"
        advice = f"Use {listed([*self.named, numbers], 'or')}."
        if not (found := _NAME_AND_NUMBER.fullmatch(typed)):
            return pick(typed or text, self.named, "difficulty", advice)
        value = int(found[2])
        if not self.lowest <= value <= self.highest:
            raise Refusal(f"{quoted(text)} is not a difficulty. {advice}")
        if found[1] and (named := pick(found[1], self.named, "difficulty", advice)) != value:
            raise Refusal(
                f"{self.name(named)} is not {number(value)}. Give the name or the number."
            )
        return value
