"""Lengths of real time, as people type them."""

import re

from bot.common.display import counted
from bot.common.errors import Refusal
from bot.common.text import fold, quoted

MINUTE, HOUR, DAY = 60, 3600, 86400
_SPELLINGS = {
    "month months": 30 * DAY,
    "w wk wks week weeks": 7 * DAY,
    "d day days": DAY,
    "h hr hrs hour hours": HOUR,
    "m min mins minute minutes": MINUTE,
}
_UNITS = {word: size for words, size in _SPELLINGS.items() for word in words.split()}
_IN_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_IN_WORDS, 1)}
_PART = re.compile(
    rf"(\d{{1,6}}(?:\.\d{{1,3}})?|\b(?:{'|'.join(_COUNTS)})\b)\s*({'|'.join(_UNITS)})(?![a-z])"
)


def means_off(text: str) -> bool:
    return fold(text) in ("off", "none", "no", "never", "false", "0", "back", "clear")


def read_duration(text: str, longest: int = 90 * DAY) -> int | None:
    """Seconds, or None for "off"."""
    if means_off(text):
        return None
    typed = fold(text)
    parts = _PART.findall(typed)
    if not parts or re.sub(r"\b(and|in|for)\b|[\s,]", "", _PART.sub("", typed)):
        raise Refusal(f"I could not read {quoted(text)} as a time. Try 36h, 2 days, 90m or off.")
    total = round(sum((_COUNTS.get(n) or float(n)) * _UNITS[unit] for n, unit in parts))
    if not MINUTE <= total <= longest:
        raise Refusal(f"Give a time from 1 minute to {longest // DAY} days, or off.")
    return total


def show_duration(seconds: int) -> str:
    if seconds > 2 * DAY and not seconds % DAY:
        return counted(seconds // DAY, "day")
    if not seconds % HOUR:
        return counted(seconds // HOUR, "hour")
    return counted(round(seconds / MINUTE), "minute")
