"""Time zones, as people type them."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.common.errors import Refusal
from bot.common.text import NO_DETAIL, exact, fold, pick, quoted

_NOT_CITIES = ("North", "South", "East", "West", "General", "Continental", "ACT")
_ABBREVIATION_OR_OFFSET = re.compile(r"[a-z]{1,4}t|msk|.*[-+] ?\d[\d:.]*\)?")
# Where most players live. A form's menu holds 25.
COMMON = {
    "Hawaii": "Pacific/Honolulu",
    "Alaska": "America/Anchorage",
    "Pacific Time": "America/Los_Angeles",
    "Mountain Time": "America/Denver",
    "Arizona": "America/Phoenix",
    "Central Time": "America/Chicago",
    "Central Mexico": "America/Mexico_City",
    "Eastern Time": "America/New_York",
    "Atlantic Time": "America/Halifax",
    "Eastern Brazil": "America/Sao_Paulo",
    "Argentina": "America/Argentina/Buenos_Aires",
    "UK": "Europe/London",
    "Central Europe": "Europe/Berlin",
    "Eastern Europe": "Europe/Athens",
    "South Africa": "Africa/Johannesburg",
    "Moscow": "Europe/Moscow",
    "India": "Asia/Kolkata",
    "Thailand": "Asia/Bangkok",
    "China": "Asia/Shanghai",
    "Philippines": "Asia/Manila",
    "Western Australia": "Australia/Perth",
    "Japan": "Asia/Tokyo",
    "Queensland": "Australia/Brisbane",
    "South-east Australia": "Australia/Sydney",
    "New Zealand": "Pacific/Auckland",
}


@cache
def zones() -> dict[str, str]:
    """Time zones by their whole name and, where that is unambiguous, by their city."""
    names = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    cities = {city_of(name): name for name in names}
    cities = {city: name for city, name in cities.items() if city not in _NOT_CITIES}
    return {"UTC": "UTC", "GMT": "UTC"} | {name: name for name in names} | cities


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def zone_called(text: str, advice: str) -> str | None:
    """By the whole of its name, its city or its region. "London, UK" needs both to agree."""
    known = zones() | COMMON
    found = {
        exact(part.replace(" ", "_"), known, NO_DETAIL) or exact(part, known, NO_DETAIL)
        for part in map(str.strip, text.split(","))
    }
    if len(found) == 1 and (zone := found.pop()):
        return zone
    if _ABBREVIATION_OR_OFFSET.fullmatch(fold(text)):
        raise Refusal(
            f"{quoted(text)} does not say where, so I cannot follow summer time. {advice}"
        )
    return None


def read_zone(text: str, advice: str) -> str:
    """Where suggestions are offered as one types, part of a name will do."""
    return zone_called(text, advice) or pick(text, zones(), "time zone", advice, detail=NO_DETAIL)
