"""Reading the JSON and text files that people upload, often after editing them by hand."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from bot.rules.errors import Refusal
from bot.rules.text import fold, quoted

MAX_DEPTH = 20
CHUNK = 64 * 1024  # bytes of a long file to read at once
# The keys of a character file, and the columns of a spreadsheet, that every game has.
SHARED_KEYS = (
    "name",
    "format",
    "ruleset",
    "portrait",
    "backstory",
    "items",
    "skills",
    "stats",
    "npc",
)
_TOO_DEEP = f"That file is nested more than {MAX_DEPTH} levels deep, which is the limit."


def read_json_object(content: bytes, max_bytes: int) -> dict[str, Any]:
    check_size(len(content), max_bytes)
    try:
        with parsing():
            value = json.loads(content, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} of that file is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(value, dict):
        raise Refusal("That file should hold one JSON object, starting with {.")
    check_shape(value, max_values=max_bytes)
    return value


def read_text(content: bytes) -> str:
    advice = "Save a spreadsheet as “CSV UTF-8”, and other text as UTF-8."
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} of that file is not UTF-8 text. {advice}") from None
    if "\0" in text:
        raise Refusal(f"That file is not UTF-8 text. {advice}")
    return text


@contextmanager
def parsing() -> Iterator[None]:
    """Refuse JSON that is valid but too much for Python's parser."""
    try:
        yield
    except (json.JSONDecodeError, UnicodeDecodeError):
        raise
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal("That file holds a number with thousands of digits. Shorten it.") from None


def check_shape(value: Any, max_values: int) -> None:
    level, values = [value], 0
    for _ in range(MAX_DEPTH + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return
        if (values := values + sum(map(len, nested))) > max_values:
            raise Refusal(f"A record in that file has over {max_values:,} values, the limit.")
        level = [child for v in nested for child in (v.values() if isinstance(v, dict) else v)]
    raise Refusal(_TOO_DEEP)


def _not_json(error: json.JSONDecodeError) -> Refusal:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not before and not after:
        return Refusal("That file is empty. Save it again and upload that.")
    if before.endswith(",") and after.startswith(("}", "]")):
        line = before.count("\n") + 1
        cause = f"line {line} has a comma after the last item. Remove it"
    else:
        text = error.doc.split("\n")[error.lineno - 1][max(0, error.colno - 30) :]
        near = f", near {quoted(text)}" if text.strip() else ""
        cause = f"{error.msg} (line {error.lineno}, column {error.colno}{near})"
    return Refusal(f"That file is not valid JSON: {cause}.")


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        unit, scale = ("MB", 2**20) if max_bytes >= 2**20 else ("KB", 2**10)
        raise Refusal(f"That file is too big. The limit is {max_bytes // scale} {unit}.")


def standard_key(key: str) -> str:
    return fold(key).replace(" ", "_").replace("-", "_")


def standard_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Turn keys such as "Max Health" into max_health, and leave out those whose value is null."""
    pairs = [(standard_key(key), value) for key, value in keys.items()]
    return {key: value for key, value in without_repeats(pairs).items() if value is not None}


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise repeated_key(key)
        keys[key] = value
    return keys


def repeated_key(key: str) -> Refusal:
    return Refusal(f"The key {quoted(key)} is in that file twice. Keep one.")
