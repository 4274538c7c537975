"""Time zones, as people type them."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.common.errors import Refusal
from bot.common.text import NO_DETAIL, exact, fold, pick, quoted

_NOT_CITIES = ("North", "South", "East", "West", "General", "Continental", "ACT")
_ABBREVIATION_OR_OFFSET = re.compile(r"[a-z]{1,4}t|msk|.*[-+] ?\d[\d:.]*\)?")


@cache
def zones() -> dict[str, str]:
    """Time zones by their whole name and, where that is unambiguous, by their city."""
    names = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    cities = {name.rpartition("/")[2].replace("_", " "): name for name in names}
    cities = {city: name for city, name in cities.items() if city not in _NOT_CITIES}
    return {"UTC": "UTC", "GMT": "UTC"} | {name: name for name in names} | cities


def read_zone(text: str, advice: str) -> str:
    if zone := exact(text.replace(" ", "_"), zones(), NO_DETAIL) or exact(text, zones(), NO_DETAIL):
        return zone
    if _ABBREVIATION_OR_OFFSET.fullmatch(fold(text)):
        raise Refusal(
            f"{quoted(text)} does not say where, so I cannot follow summer time. {advice}"
        )
    return pick(text, zones(), "time zone", advice, detail=NO_DETAIL)
