"""Lengths of real time, as people type them."""

import re

from bot.rules.display import counted
from bot.rules.errors import Refusal
from bot.rules.text import fold, quoted

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE}
_PART = re.compile(
    r"(\d{1,6}(?:\.\d{1,3})?|an?\b)\s*(w(?:ks?|eeks?)?|d(?:ays?)?|h(?:rs?|ours?)?|m(?:ins?|inutes?)?)"
    r"(?![a-z])"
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
    seconds = {name[0]: size for name, size in _UNITS.items()}
    total = round(sum((1 if n[0] == "a" else float(n)) * seconds[unit[0]] for n, unit in parts))
    if not MINUTE <= total <= longest:
        raise Refusal(f"Give a time from 1 minute to {longest // DAY} days, or off.")
    return total


def show_duration(seconds: int) -> str:
    if seconds > 2 * DAY and not seconds % DAY:
        return counted(seconds // DAY, "day")
    if not seconds % HOUR:
        return counted(seconds // HOUR, "hour")
    return counted(round(seconds / MINUTE), "minute")
