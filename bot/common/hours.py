"""A stretch of each day, such as 10pm to 7am, as people type it."""

import re
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.text import fold, quoted

MINUTES_A_DAY = 24 * 60
_NOON = MINUTES_A_DAY // 2
_TIME = (
    r"(?:12 ?)?(noon|midday|midnight)"
    r"|(\d\d?)(?:[:.h]?(\d\d))? ?(?:h|o'?clock)? ?(?:([ap])\.? ?(?:m\.?)?)?"
)
_STRETCH = re.compile(
    rf"(?:from |between )?(?:{_TIME})(?: ?(?:-+|~|to|until|'?till?|and) ?| )(?:{_TIME})\.?"
)


class _Time(NamedTuple):
    minute: int  # of the day
    half_is_known: bool  # "7" may be in the morning or the evening. "07", "7am" and "19" may not
    on_24_hour_clock: bool = False

    @property
    def meanings(self) -> list[int]:
        early = self.minute % _NOON
        return [self.minute] if self.half_is_known else [early, early + _NOON]


def read_hours(text: str) -> tuple[int, int]:
    """The minutes of the day at which it starts and ends."""
    found = _STRETCH.fullmatch(fold(text))
    first, last = (_time(*found.groups()[:4]), _time(*found.groups()[4:])) if found else (None,) * 2
    if first is None or last is None:
        raise Refusal(
            f"I could not read {quoted(text)} as a start and an end. Try 10pm to 7am, or 22-7."
        )
    start, end = first.minute, last.minute
    if first.half_is_known or last.half_is_known:
        if not (first.on_24_hour_clock or last.on_24_hour_clock):  # "11-7am" starts at 11pm
            pairs = ((a, b) for a in first.meanings for b in last.meanings)
            start, end = min(pairs, key=lambda p: (p[1] - p[0]) % MINUTES_A_DAY or MINUTES_A_DAY)
    elif start != end:
        raise Refusal(
            f"{quoted(text)} could be by day or by night. Add am and pm, as in 10pm to 7am."
        )
    if start == end:
        raise Refusal(f"{quoted(text)} starts and ends at the same time. Give two different times.")
    return start, end


def _time(word: str | None, hours: str, minutes: str | None, half: str | None) -> _Time | None:
    if word:
        return _Time(0 if word == "midnight" else _NOON, True)
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour * 60 + minute > MINUTES_A_DAY or (half == "a" and hour > 12):
        return None
    if half and hour <= 12:
        return _Time((hour % 12 + 12 * (half == "p")) * 60 + minute, True)
    is_24 = hour > 12 or hours.startswith("0")
    return _Time(hour % 24 * 60 + minute, is_24, is_24)


def show_hours(start: int, end: int) -> str:
    return " to ".join(f"{minute // 60:02}:{minute % 60:02}" for minute in (start, end))
