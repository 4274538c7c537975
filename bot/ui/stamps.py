"""An action acts on the numbers that its control showed, or asks again.

Its first parameter is a `Stamp`, a checksum of those numbers.
"""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.common.text import checksum
from bot.ui.card import Card

_STAMPED = re.compile(r"[0-9a-f]{8}@")
_CHANGED = (
    "⚠️ **That has changed since it was shown, so nothing was rolled.** This is how it stands."
)


@dataclass(frozen=True)
class Stamp:
    digits: str

    @classmethod
    def of(cls, *shown: object) -> Self:
        return cls(f"{checksum(*shown):08x}")

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(text)

    def __str__(self) -> str:
        return self.digits


def joined(key: str, parameters: Sequence[inspect.Parameter]) -> str:
    """In a key, "@" follows the stamp."""
    return key.replace(":", "@", 1) if _has_stamp(parameters) else key


def parted(key: str, parameters: Sequence[inspect.Parameter]) -> str:
    """A control that was posted with no stamp gets an empty one, which matches nothing."""
    if not _has_stamp(parameters):
        return key
    return key.replace("@", ":", 1) if _STAMPED.match(key) else f":{key}"


def _has_stamp(parameters: Sequence[inspect.Parameter]) -> bool:
    return bool(parameters) and parameters[0].annotation is Stamp


def as_changed(card: Card) -> Card:
    return replace(card, body=f"{_CHANGED}\n\n{card.body}")
