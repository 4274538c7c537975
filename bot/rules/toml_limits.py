"""Bounding a TOML file before it is parsed. tomllib can take gigabytes over a few kilobytes."""

import re

from bot.rules.errors import Refusal

MAX_KEY_PARTS = 8  # as in places.market.Salt.buy
MAX_LIST = 5000  # entries
MAX_TABLES = 100_000  # and lists, and parts of dotted keys
MAX_KEYS = 200_000
MAX_WORD = 1000  # characters of a number or a key that is not in quotes

# Each runs to the end if it is never closed, so that nothing is scanned twice.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{MAX_KEY_PARTS}}}")
_LONG_WORD = re.compile(rf"(?<![\w-])[\w-]{{{MAX_WORD + 1}}}")
_TOO_LONG = (
    (_LONG_KEY, f"a key of over {MAX_KEY_PARTS} parts"),
    (_LONG_WORD, f"a number or key of over {MAX_WORD:,} characters"),
)


def require_modest(text: str, noun: str) -> None:
    bare = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if bare.count("=") > MAX_KEYS:
        raise Refusal(f"That {noun} has over {MAX_KEYS:,} keys, which is the limit.")
    for pattern, excess in _TOO_LONG:
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise Refusal(
                f"Line {line} of that {noun} has {excess}, which is the limit. If that is text, put"
                " it in quotes."
            )
    if sum(map(bare.count, "[{.")) > MAX_TABLES:
        raise Refusal(f"That {noun} has over {MAX_TABLES:,} tables and lists, which is the limit.")
    if any(stretch.count(",") > MAX_LIST for stretch in bare.split("=")):
        raise Refusal(f"That {noun} has a list of over {MAX_LIST:,} entries, which is the limit.")
