"""Reading a TOML file. It is bounded first, since tomllib can take gigabytes over kilobytes."""

import re
import tomllib
from typing import Any

from bot.common.errors import Refusal
from bot.common.text import quoted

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


def read(text: str, noun: str, if_empty: str) -> dict[str, Any]:
    """`noun` is what a refusal calls the file."""
    _require_modest(text, noun)
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise Refusal(f"That {noun} has brackets nested far too deep.") from None
    except ValueError as error:
        place = re.search(r"line \d+, column \d+", str(error))
        problem = f"That {noun} is not valid TOML at {place[0] if place else 'its end'}."
        raise Refusal(problem + _advice(text, error)) from None
    if not keys:
        raise Refusal(f"That {noun} is empty. {if_empty}")
    return keys


def _require_modest(text: str, noun: str) -> None:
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


def _truth_advice(line: str) -> str:
    """For a line that has Python's True or False. Otherwise nothing."""
    found = re.search(r"(?:^|[=\[,])\s*(True|False|TRUE|FALSE)\b(?!\s*=)", _bare(line))
    return f"Write {found[1]} in lower case: {found[1].lower()}." if found else ""


def _bare(line: str) -> str:
    """Without its text in quotes, or its comment."""
    return re.sub(r""""(?:\\.|[^"\\])*"|'[^']*'|#.*""", "", line)


def _advice(text: str, error: ValueError) -> str:
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    bare = _bare(line)
    if line.strip().startswith("```"):
        advice = "That is a chat message's code fence. Delete it, and the one at the end."
    elif text.lstrip().startswith("{"):
        advice = "It looks like JSON, and needs to be TOML."
    elif truth := _truth_advice(line):
        advice = truth
    elif re.search("[“”‘’]", bare):
        advice = 'Type plain quotes in place of the curly ones. These are straight quotes: "'
    elif re.search(r"[^\S \t\r]|[−–—]", bare):
        advice = "That line has a special space or dash. Type a plain one in its place."
    elif "overwrite" in str(error) or "twice" in str(error):
        advice = "That key or table is there twice. Keep one."
    elif "=" in bare and bare.count("{") > bare.count("}"):
        advice = 'A { needs its } on the same line, as in notes = { Row = "boats", Sly = "lies" }.'
    elif "Unclosed" in str(error):
        advice = (
            "A comma is missing between two entries, here or at the end of the line before. Or"
            ' else a closing bracket is. For example: names = ["Row", "Sneak"]'
        )
    else:
        advice = (
            'A line is key = "text", key = 3 or [table]. A key with a space in it needs quotes too.'
        )
    return f"\n{quoted(line)}\n{advice}" if line.strip() else f" {advice}"
