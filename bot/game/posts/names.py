"""Telling which character is meant by the name on a repost, or by one that opens a line."""

import re
from collections.abc import Sequence
from itertools import combinations

from bot.common.scripts import is_in_a_word
from bot.common.text import fold, unaccented
from bot.game.core.documents.characters import Character

# "Mara: " or "**Mara:** " at the start of a line.
LABEL = re.compile(
    r"(?m)^(?!https?:)([*_]{0,3})(?P<name>\w[^\n:\uff1a*\[\]|]{0,49}?)(?:\1[:\uff1a]|[:\uff1a]\1) *"
)
_WORD = re.compile(r"[^\s']+(?:'[^\s']+)?")
# Any other mark sets a name apart from a tag or from pronouns, as in "Mara | Crew (she/her)".
_NOT_A_TAG_MARK = " _'.&,-・"


def _words(name: str) -> list[str]:
    return _WORD.findall(_with_marks_as(" ", name, "'"))


def _parts(name: str) -> list[str]:
    return re.split(r"\|+| - ", _with_marks_as("|", name, _NOT_A_TAG_MARK))


def _with_marks_as(mark: str, name: str, kept: str) -> str:
    return "".join(c if is_in_a_word(c) or c in kept else mark for c in unaccented(name))


def key(name: str) -> str:
    """The same for a name however it is spaced or decorated."""
    return "".join(_words(name)) or fold(name)


def _runs(words: Sequence[str]) -> set[str]:
    return {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}


def labels(label: str, name: str) -> bool:
    """Whether a line that opens with this label is that character's."""
    return bool(label) and key(label) in (key(name), *_words(name)[:1])


def without_label(words: str, speaker: str) -> str:
    """Less a label that only repeats who speaks."""
    label = LABEL.match(words)
    return words[label.end() :].lstrip() if label and labels(label["name"], speaker) else words


def labelled(label: str, characters: Sequence[Character]) -> Character | None:
    whole = [each for each in characters if key(each.name) == key(label)]
    return _only(
        _as_spelt(whole, label) or [each for each in characters if labels(label, each.name)]
    )


def reposted_as(
    proxy_name: str, characters: Sequence[Character], *, by_anyone: bool = False
) -> Character | None:
    """An NPC needs their whole name, or the story would give away the rest of it.

    If it may be `by_anyone`, a longer name such as "Mara Jade" is not taken for Mara.
    """
    party = [character for character in characters if not character.npc]
    for part in filter(str.strip, [proxy_name, *_parts(proxy_name)]):
        if whole := [character for character in characters if key(character.name) == key(part)]:
            return _only(_as_spelt(whole, proxy_name))
    for part in _parts(proxy_name):
        words = _words(part)
        shortened = [each for each in party if "".join(words) in _runs(_words(each.name))]
        if found := shortened or (not by_anyone and _lengthened(words, party)):
            return _only(found)
    return None


def _lengthened(words: Sequence[str], party: Sequence[Character]) -> list[Character]:
    """Those whose names are in these words, as "Mara Voss" is in "Mara Voss Crew"."""
    runs = _runs(words)
    found = {key(each.name): each for each in party if key(each.name) in runs}
    longest = [c for name, c in found.items() if not any(name in o for o in found if o != name)]
    # One word that does not come first may be someone else's, as in "Ghost of Mara".
    is_clear = len(longest) != 1 or " " in longest[0].name
    return longest if is_clear or "".join(words).startswith(key(longest[0].name)) else []


def _as_spelt(characters: list[Character], text: str) -> list[Character]:
    """Accents tell apart those whose names are otherwise the same."""
    return [each for each in characters if fold(each.name) in fold(text)] or characters


def _only(characters: Sequence[Character]) -> Character | None:
    return characters[0] if len(characters) == 1 else None
