"""The steps in `weeks/`: `who: /command option:value`, `who: press Label` or `who: a post`.

Each round fills in `{1-6}`, `{this|that}`, `{word}` and `{prose}` afresh. `@ana` is a member, and
`<pack` a file. The steps above the dashes set the campaign up, before its posts are written.
"""

import re
from pathlib import Path
from typing import NamedTuple

from benchmarks.long_story import english

FOLDER = Path(__file__).with_name("weeks")
SUGGESTIONS = "suggestions"  # as a step: try every option that has them


class Step(NamedTuple):
    who: str
    text: str

    def filled(self, chance, words):
        def fill(gap):
            if span := re.fullmatch(r"(\d+)-(\d+)", gap[1]):
                return str(chance.randint(*map(int, span.groups())))
            if gap[1] == "prose":
                return english(chance, words)
            return chance.choice(words if gap[1] == "word" else gap[1].split("|"))

        return re.sub(r"\{(.*?)\}", fill, self.text)


def games():
    return sorted(path.stem for path in FOLDER.glob("*.txt"))


def steps_of(game):
    """Those that set it up, and those that are timed."""
    halves = (FOLDER / f"{game}.txt").read_text(encoding="utf-8").split("\n---\n")
    return [[Step(*line.split(": ", 1)) for line in half.splitlines() if line] for half in halves]


def command_in(text, commands):
    """The name of the command that a step begins with."""
    words = text.removeprefix("/").split()
    return words[0] if words[0] in commands else " ".join(words[:2])
