"""Taking the journal's text apart again. Old entries have nothing else to go by."""

import re
from collections.abc import Iterable

ENDS = ".!?…"
_GAP = re.compile(f"(?<=[{ENDS}”]) ")


class Sentences:
    """A name such as Dr. Vex ends no sentence."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted({name for name in names if _GAP.search(name)}, key=len, reverse=True)

    def masked(self, text: str) -> str:
        """Of the same length, with no spaces inside such names."""
        for name in self._names:
            text = text.replace(name, name.replace(" ", "_"))
        return text

    def of(self, text: str) -> list[str]:
        ends = [gap.start() for gap in _GAP.finditer(self.masked(text))]
        return [text[a + 1 : b] for a, b in zip([-1, *ends], [*ends, len(text)], strict=True)]
