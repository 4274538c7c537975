"""Reading names and lists as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar
from zlib import crc32

from bot.common.display import listed
from bot.common.errors import Ambiguous, Refusal, Remedy
from bot.common.model import MAX_NAME
from bot.common.scripts import plain_letters, starts_a_word

T = TypeVar("T")

MAX_LIST = 2000
MAX_REASON = 500
# Patterns for what a suggestion shows in brackets after a name, as in "Science (8)".
DETAIL = r".*\d.*|NPC|new skill"
NO_DETAIL = ""
COMMAS = ",\uff0c\u3001\uff64\u060c"  # also as Chinese, Japanese and Arabic write one
_LIST_MARK = re.compile(f"[{COMMAS};\uff1b\u061b\n]")
_MAX_MEANINGS = 10
_LOOKALIKES = str.maketrans(
    {**dict.fromkeys("’‘ʼ´", "'"), **dict.fromkeys("−–—‐‑‒", "-"), **dict.fromkeys("“”", '"')}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)
# A pasted suggestion arrives as its label: "Science (8)".
_LABEL_DETAIL = re.compile(r"\s*\([^()]*\)$")
# A list's bullets, and the marks that people put after a number in place of a comma.
_OTHER_SEPARATORS = re.compile(r"(?m)^ *[-*•] +(?=[^\W\d])|(?<=\d)(?: ?[|/·]|\.)(?! ?\d)|\.\Z")
_NUMBER_FIRST = re.compile(
    r"\s*(?P<number>[-+]?\s?\d+)\s*[:=]?\s*(?P<name>[^\W\d][^\d:=]*?)(?=\s+[-+]?\s?\d|$)"
)
_NAME_FIRST = re.compile(
    r"\s*(?P<name>[^\W\d][^\d:=]*?)\s*[:=]?\s*\(?(?P<number>[-+]?\s?\d+)\)?(?=\s|$)"
)


def tidy(text: str) -> str:
    """One line, composed, with single spaces and no control characters."""
    if not text.isprintable():
        text = "".join(
            c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs")
        )
    return " ".join(unicodedata.normalize("NFC", text).split())


def plain_marks(text: str) -> str:
    """A phone's curly quotes and dashes as their keyboard forms."""
    # Unicode takes one vowel of Thai and of Lao apart, into a form that nobody types.
    return _compatible(text).replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def _compatible(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))


def fold(text: str) -> str:
    """The form in which two names are the same name. Stored keys have it, so it never changes."""
    return tidy(text if text.isascii() else _compatible(text)).casefold()


def unaccented(text: str) -> str:
    """The form in which a name is looked for, since few keyboards have every accent."""
    return " ".join(plain_letters(fold(text)).split())


def spelt_like(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` is the whole of. Accents count only where they tell names apart."""
    plain = unaccented(typed)
    alike = [name for name in names if unaccented(name) == plain]
    return [name for name in alike if fold(name) == fold(typed)] or alike


def quoted(text: str) -> str:
    line = tidy(text)
    return f"“{line[:60]}{'…' if len(line) > 60 else ''}”"


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def without_detail(label: str) -> str:
    return _LABEL_DETAIL.sub("", tidy(label))


def clean_name(text: str, noun: str = "name", limit: int = MAX_NAME) -> str:
    name = tidy(text)
    if not fold(name):
        raise Refusal(f"The {noun} is empty. Type one.")
    if len(name) > limit:
        raise Refusal(f"The {noun} has {len(name):,} characters; the limit is {limit:,}.")
    return name


def clean_prose(text: str, noun: str, limit: int) -> str:
    """Text that keeps its lines."""
    prose = "\n".join(text.replace("\0", "").strip().splitlines())
    if len(prose) > limit:
        raise Refusal(f"The {noun} has {len(prose):,} characters; the limit is {limit:,}.")
    return prose


def clean_reason(text: str | None) -> str:
    return clean_prose(tidy(text or ""), "reason", MAX_REASON)


def exact(query: str, options: Mapping[str, T], detail: str = DETAIL) -> T | None:
    """The option with this whole name, typed or pasted from a suggestion.

    Brackets are part of a name. Only ones that hold a `detail` are taken for a suggestion's.
    """
    if query in options:
        return options[query]
    folded = {fold(name): value for name, value in options.items()}
    return folded.get(fold(query), folded.get(fold(_less_detail(query, detail))))


def _less_detail(label: str, detail: str) -> str:
    name = without_detail(label)
    inside = tidy(label)[len(name) :].strip()[1:-1]
    return name if inside and re.fullmatch(detail, inside, re.IGNORECASE) else tidy(label)


def near_miss(query: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    folded = {fold(name): name for name in names}
    close = get_close_matches(fold(query)[:100], folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


class WholeName(str):
    """A name that came from a control. `pick` takes it whole, or not at all."""


def pick(
    query: str,
    options: Mapping[str, T],
    noun: str,
    advice: str = "",
    *remedies: Remedy,
    detail: str = DETAIL,
    others: Iterable[str] = (),
) -> T:
    """The option that `query` names, whole or by the start of a word.

    It raises `Ambiguous` rather than guess: for several matches, for a typo, and for a start that
    is itself one of the `others`, which are the names of things that are not options.
    """
    if (found := exact(query, options, detail)) is not None:
        return found
    if query and isinstance(query, WholeName):
        raise Refusal(f"There is no {noun} called {quoted(query)}. {advice}".strip(), *remedies)
    start = unaccented(_less_detail(query, detail))
    if not start:
        raise Refusal(f"Name the {noun}. {advice}".strip(), *remedies)
    plain = {name: unaccented(name) for name in options}
    whole = [name for name in options if plain[name] == start]
    starts = (
        whole
        or [name for name in options if plain[name].startswith(start)]
        or [name for name in options if starts_a_word(start, plain[name])]
    )
    if any(options[name] != options[starts[0]] for name in starts):
        question, shown = could_be(query, starts)
        raise Ambiguous(question, query, shown)
    if whole or (starts and start not in map(unaccented, others)):
        return options[starts[0]]
    missing = f"There is no {noun} called {quoted(query)}."
    if close := starts[0] if starts else near_miss(start, options):
        raise did_you_mean(missing, query, close)
    if not advice and 0 < len(options) <= 25:
        advice = f"Choose from {listed(list(options), 'or')}."
    raise Refusal(f"{missing} {advice}".strip(), *remedies)


def could_be(typed: str, meanings: list[str]) -> tuple[str, list[str]]:
    """A sentence that lists what `typed` could mean, and the meanings that get a button."""
    shown = meanings[:_MAX_MEANINGS]
    more = [f"{len(meanings) - len(shown)} more"] if len(meanings) > len(shown) else []
    return f"{quoted(typed)} could be {listed(shown + more, 'or')}.", shown


def did_you_mean(problem: str, typed: str, name: str, advice: str = "") -> Refusal:
    """It has a button only if putting the name in place of what was typed would drop nothing."""
    question = f"{problem} Did you mean {name}?"
    extra_marks = set(re.findall(r"[\d+*/]|-(?=\d)", typed)) - set(name)
    if extra_marks or len(typed.split()) > len(name.split()):
        return Refusal(
            f"{question} {advice or 'Give just the name, and the rest in other options.'}"
        )
    return Ambiguous(question, typed, [name])


def pick_word(query: str, words: Iterable[str], noun: str, advice: str = "") -> str:
    return pick(query, {word: word for word in words}, noun, advice)


def split_list(text: str) -> list[str]:
    if len(text) > MAX_LIST:
        raise Refusal(f"That list has {len(text):,} characters; the limit is {MAX_LIST:,}.")
    parts = (re.sub(r"(?i)^(and|&) ", "", tidy(part)) for part in _LIST_MARK.split(text))
    return [part for part in parts if part]


def read_numbered(text: str, example: str) -> list[tuple[str, str]]:
    """Pairs of a name and its number, sign included, from "science 8, 7 engineering"."""
    pairs = []
    for part in split_list(_OTHER_SEPARATORS.sub(",", plain_marks(text).strip())):
        pattern = _NUMBER_FIRST if re.match(r"[-+]?\s?\d", part) else _NAME_FIRST
        position = 0
        while position < len(part):
            found = pattern.match(part, position)
            if not found or len(found["number"]) > 12:
                raise Refusal(
                    f"I could not read {quoted(part[position:])} as a name and a whole number."
                    f" Write it like this: {example}"
                )
            name = re.sub(r"(?i)^(and|&) | (and|&)$", "", found["name"].strip())
            pairs.append((name, found["number"].replace(" ", "")))
            position = found.end()
    return pairs


def once_each(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    values: dict[str, T] = {}
    seen = set()
    for name, value in pairs:
        if fold(name) in seen:
            raise Refusal(f"{name} is in the list twice. Give it once.")
        seen.add(fold(name))
        values[name] = value
    return values


def checksum(*shown: object) -> int:
    """Stands in a control's id for words that would not fit there."""
    return crc32("\n".join(map(str, shown)).encode(errors="replace"))
