"""A place in the text of one roll, and the refusals that point at it."""

import re
from collections.abc import Mapping

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import could_be, quoted
from bot.rules.dice.letters import keyboard_marks

EXAMPLES = "Try 2d6+3, 3d6kh2 or 2d6+1 vs 8; put a label after a #."


def pattern(source: str) -> re.Pattern[str]:
    """Matches in any case, after any spaces."""
    return re.compile(rf"\s*(?:{source})", re.IGNORECASE)


WORD = pattern(r"[^\W\d]+(?:['-][^\W\d]+)*(?!\w)")
SIGN = pattern(r"[-+]")


class Cursor:
    def __init__(self, typed: str) -> None:
        # Marks are swapped one for one, so a position in `text` is one in `typed` too.
        self.typed = typed
        self.text = keyboard_marks(typed)
        self.position = 0

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self.text, self.position):
            self.position = found.end()
        return found

    def sees(self, *wanted: re.Pattern[str]) -> bool:
        return any(each.match(self.text, self.position) for each in wanted)

    def unreadable(self, advice: str = EXAMPLES) -> Refusal:
        rest = self.typed[self.position :].strip()
        if not rest:
            problem = f"Something is missing from {quoted(self.typed)}"
        elif rest == self.typed:
            problem = f"I could not read {quoted(rest)} as dice"
        else:
            problem = f"I could not read {quoted(rest)} in {quoted(self.typed)}"
        return Refusal(f"{problem}, so nothing was rolled. {advice}")

    def question(self, start: int, end: int, meanings: Mapping[str, str]) -> Ambiguous:
        """Ask about the text from `start` to `end`. `meanings` has what to put there, by label."""
        question, labels = could_be(self.typed[start:end], list(meanings))
        return Ambiguous(
            question,
            self.typed,
            {label: self.typed[:start] + meanings[label] + self.typed[end:] for label in labels},
        )
