"""A control acts on the numbers that it showed, or asks again. Its key has a checksum of them."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.game.core.table import Table
from bot.rules.text import checksum
from bot.ui import panel
from bot.ui.card import Card

_STAMPED = re.compile(r"(?:([0-9a-f]{8})@)?(.*)", re.DOTALL)
_CHANGED = (
    "⚠️ **That has changed since it was shown, so nothing was rolled.** This is how it stands."
)


class Stamped(NamedTuple):
    stamp: str | None
    key: str

    def showed(self, *numbers: object) -> bool:
        return self.stamp == _stamp(*numbers)


def _stamp(*shown: object) -> str:
    return f"{checksum(*shown):08x}"


def stamped(key: str, *shown: object) -> str:
    return f"{_stamp(*shown)}@{key}"


def read(key: str) -> Stamped:
    found = _STAMPED.fullmatch(key)
    assert found
    return Stamped(found[1], found[2])


def as_changed(card: Card) -> Card:
    return replace(card, body=f"{_CHANGED}\n\n{card.body}")


async def afresh(table: Table, screen: panel.Screen, key: str) -> Card:
    return as_changed(await panel.draw(table, f"{screen.name}:{key}"))
