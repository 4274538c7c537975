"""Telling apart buttons that would read alike in one list."""

from collections import Counter
from collections.abc import Sequence

from bot.game.core.report import Button


def told_apart(buttons: Sequence[Button]) -> list[Button]:
    """Those that share a label get the number of what they answer."""
    uses = Counter(each.label for each in buttons)
    return [
        each.replace(label=f"{each.label} (#{each.wait})")
        if each.wait and uses[each.label] > 1
        else each
        for each in buttons
    ]
