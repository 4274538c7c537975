"""Mentions, custom emoji and timestamps, as words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

REFERENCE = re.compile(
    r"<(?:(?P<sign>@&|@|#)!?(?P<id>\d{1,20})|a?(?P<emoji>:\w{1,32}:)\d{1,20}"
    r"|t:(?P<time>-?\d{1,10})(?::(?P<style>[a-zA-Z]))?|(?P<command>/[\w -]{1,100}):\d{1,20})>"
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)  # fromtimestamp refuses earlier times on Windows
_UNKNOWN = {"@": "someone", "@&": "role", "#": "channel"}


@dataclass(frozen=True)
class Names:
    """What Discord would show for the ids and times in a text."""

    known: Mapping[str, str]  # by "@id", "@&id" or "#id"
    zone: tzinfo

    def plain(self, text: str) -> str:
        return REFERENCE.sub(self.shown, text)

    def shown(self, reference: re.Match[str]) -> str:
        if sign := reference["sign"]:
            return sign[0] + (self.known.get(sign + reference["id"]) or _UNKNOWN[sign])
        if not reference["time"]:
            return reference["emoji"] or reference["command"]
        moment = (_EPOCH + timedelta(seconds=int(reference["time"]))).astimezone(self.zone)
        day, time = written(moment), f"{moment:%H:%M}"
        return {"t": time, "T": time, "d": day, "D": day}.get(reference["style"], f"{day}, {time}")


def written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
