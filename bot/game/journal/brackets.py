"""A post's words as they are retold, without the [[brackets]] that tell a reader nothing."""

import re
from collections.abc import Callable
from itertools import count

from bot.game.posts import marks
from bot.game.posts.directions.verbs import verb_of
from bot.game.posts.words import words_of
from db.journal import Entry

_GONE = "\0"
_GAP = re.compile(f" ?(?:{_GONE} ?)+")
_WITH_DICE = (None, "attack", "defend")  # of `verb_of`


def rewritten(words: str, new: Callable[[int, str], str]) -> str:
    """`new` is given each bracket's place, from 1, and its words. Nothing takes it out."""
    if "[[" not in words:
        return words.strip()
    places = count(1)

    def replacement(found: re.Match[str]) -> str:
        return (new(next(places), found["roll"]) or _GONE) if found["roll"] else found[0]

    return _GAP.sub(_closed_up, marks.TYPED_ROLL.sub(replacement, words)).strip()


def _closed_up(gap: re.Match[str]) -> str:
    """What stands where brackets were taken out: a space only between two words."""
    before, after = gap.string[: gap.start()], gap.string[gap.end() :]
    return " " if before[-1:].strip() and after[:1].strip(" \n.,;:!?") else ""


def words_and_dice(post: Entry) -> str:
    """Its words, with only the brackets for which dice fell."""
    has_rolls = post.facts.get("posted", {}).get("rolls")
    return rewritten(
        words_of(post),
        lambda _, typed: f"[[{typed}]]" if has_rolls and verb_of(typed) in _WITH_DICE else "",
    )
