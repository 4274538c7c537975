"""How a roll on a table is asked for: [[table Loot x3 different]], or [[table Reaction +2]]."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

from bot.common.text import fold
from bot.rules.dice.letters import keyboard_marks

MAX_TIMES = 20

_TABLE = re.compile(r"(?i)\s*/?table\s+(?:roll\s+name: ?)?(\S.*?)\s*")
_LAST_OPTION = re.compile(
    r"(?i)(?<=[^\s,]),?(?: ?(?P<modifier>[-+] ?\d{1,4})| modifier: ?(?P<option>[-+]?\d{1,4})"
    r"| (?:[x×] ?|times: ?)(?P<times>\d{1,4})| (?P<count>\d{1,4})(?: times|[x×])"
    r"| (?P<different>different(?:: ?true)?|unique|(?:no|without) repeats))$"
)
_LONGEST = 200  # characters, of a name with all its options


@dataclass(frozen=True)
class Call:
    name: str
    modifier: int = 0
    times: int = 1
    different: bool = False  # no result comes up twice

    def __str__(self) -> str:
        """As it is written between double brackets."""
        options = (
            f"{self.modifier:+}" if self.modifier else "",
            f"x{self.times}" if self.times != 1 else "",
            "different" if self.different else "",
        )
        return " ".join(["table", self.name, *filter(None, options)])


def table_called(inline: str) -> str | None:
    """The name and options in what stands between double brackets, if that rolls a table."""
    found = _TABLE.fullmatch(inline)
    return found[1] if found else None


def readings_of(text: str) -> list[Call]:
    """With the longest name first, since a table may well be called "Room +2"."""
    calls = [Call(text)]
    while text[_LONGEST:] == "" and (found := _LAST_OPTION.search(keyboard_marks(calls[-1].name))):
        call = replace(calls[-1], name=calls[-1].name[: found.start()])
        if found["different"]:
            calls.append(replace(call, different=True))
        elif times := found["times"] or found["count"]:
            calls.append(replace(call, times=call.times * int(times)))
        else:
            added = int((found["modifier"] or found["option"]).replace(" ", ""))
            calls.append(replace(call, modifier=call.modifier + added))
    return calls


def call_among(text: str, known: Container[str]) -> Call:
    """`known` has folded names. If none is meant, the call has all the options that it can."""
    calls = readings_of(text)
    return next((call for call in calls if fold(call.name) in known), calls[-1])
