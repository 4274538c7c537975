"""The labels of figures on a board, such as Or1 for Orc 1. Its type has only plain letters."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from bot.common.text import unaccented

_CLEAR = "abcdefghjkmnprtuvwxy"  # letters that look like no digit, and like no other letter
_LOOKS_LIKE = str.maketrans("oqilszb", "0011528")


def _shape(tag: str) -> str:
    """Labels of one shape are hard to tell apart on a phone, as Ol and O1 are."""
    return tag.lower().translate(_LOOKS_LIKE)


def _parts(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and re.fullmatch("[0-9]{1,2}", number) else (name, "")


def _starts(stem: str, *, is_numbered: bool) -> Iterator[str]:
    """What its label could begin with, best first."""
    words = re.findall("[a-z]+", unaccented(stem)) or ["x"]
    first, rest = words[0][0].upper(), "".join(words)[1:]
    yield from [first] if is_numbered and _shape(first).isalpha() else []
    yield from [first + word[0].upper() for word in words[1:] if word[0] in _CLEAR]
    yield from (first + each for each in rest + _CLEAR if each in _CLEAR)
    yield from ("".join(pair).capitalize() for pair in product(_CLEAR, repeat=2))


def for_name(name: str, used: Mapping[str, str]) -> str:
    """`used` has the others' labels, by name. Copies share their letters, and nobody else does."""
    stem, number = _parts(name)
    letters = {other: tag.rstrip("0123456789") for other, tag in used.items()}
    theirs = {_shape(each) for other, each in letters.items() if _parts(other)[0] != stem}
    kin = [each for other, each in letters.items() if each and _parts(other)[0] == stem]
    starts = (*kin, *_starts(stem, is_numbered=bool(number)))
    tags = (start + number for start in starts if _shape(start) not in theirs)
    return next(tag for tag in tags if _shape(tag) not in map(_shape, used.values()))
