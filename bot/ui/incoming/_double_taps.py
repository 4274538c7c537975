"""Tells a slip of the thumb from a second press that was meant."""

from collections import OrderedDict
from time import monotonic
from typing import Any

import discord

_WITHIN = 2.0  # seconds
_REMEMBERED = 4096  # panels


class DoubleTaps:
    """A panel's buttons have no number that would make a second press too late."""

    def __init__(self) -> None:
        self._latest: OrderedDict[int, tuple[object, float]] = OrderedDict()  # by message

    def is_second(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether this repeats the panel's last press at once. If not, it becomes the last."""
        if not (panel := _panel_of(interaction)):
            return False
        press, now = interaction.data, monotonic()
        former, then = self._latest.pop(panel, (None, now))
        repeats = former == press and now - then < _WITHIN
        self._latest[panel] = press, then if repeats else now
        if len(self._latest) > _REMEMBERED:
            self._latest.popitem(last=False)
        return repeats

    def forget(self, interaction: discord.Interaction[Any]) -> None:
        """For a press that changed nothing, and so may be tried again."""
        self._latest.pop(_panel_of(interaction), None)


def _panel_of(interaction: discord.Interaction[Any]) -> int:
    source = interaction.message
    is_press = interaction.type is discord.InteractionType.component
    return source.id if is_press and source and source.flags.components_v2 else 0
