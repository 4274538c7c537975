"""Which [[roll]] in a post's words is which of the rolls that it made.

What is typed is not always what was rolled: it may be quoted, refused, or added by an edit.
"""

import re
from collections.abc import Sequence
from itertools import product
from os.path import commonprefix

from bot.game.core.entry_facts import Posted
from bot.rules.dice import brackets

TYPED_ROLL = re.compile(rf"(?s)```.*?```|`[^`\n]+`|\\\[+|\[\[(?P<roll>{brackets.INSIDE})\]\]")
_MOST_COMPARED = 50
_CONTEXT = 60  # characters on each side, which tell apart rolls that are written alike


def typed_in(words: str) -> list[re.Match[str]]:
    return [found for found in TYPED_ROLL.finditer(words) if found["roll"]]


def of(posted: Posted, words: str) -> Sequence[int]:
    """Format 2 stored none. Its rolls are placed only if the words have just as many."""
    if posted.marks:
        return posted.marks
    count = len(posted.rolls)
    return range(1, count + 1) if len(typed_in(words)) == count else [0] * count


def after_edit(posted: Posted, old_words: str, new_words: str) -> tuple[int, ...]:
    old, new = (
        list(enumerate(typed_in(words)[:_MOST_COMPARED], 1)) for words in (old_words, new_words)
    )
    alike = [
        (-_likeness(a, b), was, now) for (was, a), (now, b) in product(old, new) if a[0] == b[0]
    ]
    moved: dict[int, int] = {}
    for _, was, now in sorted(alike):
        if was not in moved and now not in moved.values():
            moved[was] = now
    return tuple(moved.get(mark, 0) for mark in of(posted, old_words))


def _likeness(*pair: re.Match[str]) -> int:
    before = [m.string[max(m.start() - _CONTEXT, 0) : m.start()][::-1] for m in pair]
    after = [m.string[m.end() : m.end() + _CONTEXT] for m in pair]
    return len(commonprefix(before)) + len(commonprefix(after))  # noqa: RUF071 - text, not paths
