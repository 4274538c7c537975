"""A day that is still to come, as people type it."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from time import strptime
from zoneinfo import ZoneInfo

from bot.common.durations import DAY, read_duration
from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, quoted

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FORMATS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %m %d", "%d %m %Y", "%m %d %Y")
_NOT_THE_DATE = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:the|of)\b|(?<=sep)t\b")
_FURTHEST = 365  # days


def read_until(text: str, now: int, timezone: str) -> int:
    """The start of a day in that time zone, or the end of a length of time."""
    zone = ZoneInfo(timezone)
    today = datetime.fromtimestamp(now, zone).date()
    if not (days := _days_meant(fold(text), today)):
        try:
            return now + (read_duration(text, _FURTHEST * DAY) or 0)
        except Refusal:
            raise Refusal(
                f"I could not read {quoted(text)} as a day to come. Try 14 January, Monday or 10"
                " days, up to a year ahead."
            ) from None
    if days[1:]:
        meanings = [f"{day.day} {day:%B %Y}" for day in days]
        raise Ambiguous(f"{quoted(text)} could be {' or '.join(meanings)}.", text, meanings)
    return int(datetime.combine(days[0], time(), zone).timestamp())


def _days_meant(typed: str, today: date) -> list[date]:
    words = re.findall(r"[^\W\d]+|\d+", _NOT_THE_DATE.sub(" ", typed))
    if words == ["tomorrow"]:
        return [today + timedelta(1)]
    if words[:1] == ["next"] and len(words) == 2:
        # People differ on whether that is the coming one, or the one after.
        coming = _days_meant(words[1], today)
        is_this_week = coming and coming[0].weekday() > today.weekday()
        return [*coming, coming[0] + timedelta(7)] if is_this_week else coming
    first = words[0] if words and len(words[0]) > 2 else "-"
    weekday = next((n for n, name in enumerate(_WEEKDAYS) if name.startswith(first)), None)
    if weekday is not None and not words[1:]:
        return [today + timedelta((weekday - today.weekday() - 1) % 7 + 1)]
    written, found = " ".join(words if weekday is None else words[1:]), set()
    for year in ("", f" {today.year}", f" {today.year + 1}"):
        for layout in _FORMATS:
            with suppress(ValueError):
                found.add(date(*strptime(written + year, layout)[:3]))
    return sorted(day for day in found if 0 < (day - today).days <= _FURTHEST)
