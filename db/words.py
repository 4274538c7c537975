"""How an entry and a search are cut into the words that the search index holds.

Where no space shows the end of a word, each character is indexed as one, and a search is a phrase
of them. A change to `indexed_words` needs a migration which rebuilds the index.
"""

import re
from operator import add

from bot.common.scripts import SYLLABLES, UNSPACED_LETTERS, joined_forms, plain_letters

_UNSPACED_RUN = re.compile(f"([{SYLLABLES}]+)|([{UNSPACED_LETTERS}]+)")
_BREAK = "\ue000"  # a word of its own, so that no phrase is found across a space or a full stop


def indexed_words(text: str) -> str:
    return _UNSPACED_RUN.sub(_cut_up, plain_letters(text))


def _cut_up(run: re.Match[str]) -> str:
    return f" {' '.join(run[1])} {_BREAK} " if run[1] else f" {_pairs(run[2])} {run[2][-1]} "


def _pairs(letters: str) -> str:
    """An alphabet is small, so any one of its letters would be in nearly every entry."""
    return " ".join(map(add, letters, letters[1:]))


def search_terms(words: str, starts: bool = False) -> str:
    """Each word quoted, so that nothing typed is taken for FTS5 syntax."""
    plain = plain_letters(words)
    terms = [_unspaced_term(run) for run in _UNSPACED_RUN.finditer(plain)]
    spaced = re.findall(r"[^\s\"\0]+", _UNSPACED_RUN.sub(" ", plain))
    ending = "*" if starts else ""
    for word in spaced:
        if core := re.search(r"[^\W_]+(?:.*[^\W_])?", word):
            forms = joined_forms(core[0])
            either = " OR ".join(f'"{form}"{ending}' for form in (forms if forms[1:] else [word]))
            terms.append(f"({either})")
    # Marks beside a word are passed over. By themselves they find only what has them as a word.
    return " AND ".join(terms) or " ".join(f'"{word}"' for word in spaced or [""] * bool(words))


def _unspaced_term(run: re.Match[str]) -> str:
    if run[1]:
        return f'"{" ".join(run[1])}"'
    return f'"{_pairs(run[2])}"' if run[2][1:] else f'"{run[2]}"*'
