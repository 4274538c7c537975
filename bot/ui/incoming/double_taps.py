"""Tells a slip of the thumb from a second press that was meant."""

from collections import OrderedDict
from time import monotonic
from typing import Any

import discord

_WITHIN = 2.0  # seconds
_REMEMBERED = 4096  # members


class DoubleTaps:
    """A panel's buttons have no number that would make a second press too late."""

    def __init__(self) -> None:
        self._latest: OrderedDict[int, tuple[object, float]] = OrderedDict()  # by member

    def is_second(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether this repeats, at once, the press on a panel that was the member's last act."""
        source, now = interaction.message, monotonic()
        former, then = self._latest.pop(interaction.user.id, (None, now))
        is_press = interaction.type is discord.InteractionType.component
        if not (is_press and source and source.flags.components_v2):
            return False
        press = source.id, interaction.data
        repeats = former == press and now - then < _WITHIN
        self._latest[interaction.user.id] = press, then if repeats else now
        if len(self._latest) > _REMEMBERED:
            self._latest.popitem(last=False)
        return repeats

    def forget(self, interaction: discord.Interaction[Any]) -> None:
        """After a command, or a press that changed nothing and so may be tried again."""
        self._latest.pop(interaction.user.id, None)
