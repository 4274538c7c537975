"""The double brackets that hold a roll among other words."""

import re

from bot.common.errors import Refusal
from bot.common.text import quoted

_PLAIN = r"[^\[\]\n]"
# Parts of patterns. A roll may hold single brackets, as in [[1d6[fire]]].
INSIDE = rf"{_PLAIN}++(?:\[{_PLAIN}*+\]{_PLAIN}*+)*+"
ROLL = rf"\[\[{INSIDE}\]\]"
INLINE = re.compile(rf"\[\[({INSIDE})\]\]")
NESTED_ROLL = re.compile(rf"\[\[(?:{INSIDE})?(?:{ROLL}(?:{INSIDE})?){{1,10}}\]\]")


def nested_roll(typed: str) -> Refusal:
    return Refusal(
        f"{quoted(typed)} has one roll inside another, so nothing was rolled. Make the inner roll"
        " first, and write its result in the other."
    )
