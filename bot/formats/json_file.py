"""Reading the JSON files that people upload, often after editing them by hand."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.formats.uploads import check_size, decoded

MAX_DEPTH = 20
# By a part of what the parser says.
_PROBLEMS = {
    "','": "a comma or a closing bracket is missing",
    "':'": "a colon is missing after a key",
    "double quotes": "a key in straight double quotes is needed",
    "Expecting value": "a value is needed, such as a number or text in straight double quotes",
    "Unterminated": "some text has no closing quote",
    "control character": "some text has a line break or a tab in it, or has no closing quote",
    "escape": "a backslash in text needs to be written twice",
    "Extra data": "there is more after the last closing bracket",
}
_TOO_DEEP = f"That file is nested more than {MAX_DEPTH} levels deep, which is the limit."


def read_json_object(content: bytes, max_bytes: int) -> dict[str, Any]:
    check_size(len(content), max_bytes)
    if not isinstance(value := read_json("".join(json_text([content])), max_bytes), dict):
        raise Refusal("That file should hold one JSON object, starting with {.")
    return value


def read_json(text: str, max_values: int) -> Any:
    if not text.strip():
        raise Refusal("That file is empty. Save it again and upload that.")
    try:
        with parsing():
            value = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise not_json(error.msg, text, error.pos) from None
    check_shape(value, max_values)
    return value


def json_text(chunks: Iterable[bytes]) -> Iterator[str]:
    """In the encoding that `json.loads` would read it in."""
    chunks = iter(chunks)
    first = next(chunks, b"")
    yield from decoded(chain([first], chunks), json.detect_encoding(first), "Save it as UTF-8.")


def position(text: str, index: int, start: tuple[int, int] = (0, 0)) -> tuple[int, int]:
    """The line and column, both from 0, in a file of which `text` is the part from `start` on."""
    lines, column = text.count("\n", 0, index), index - text.rfind("\n", 0, index) - 1
    return start[0] + lines, column if lines else start[1] + column


def not_json(problem: str, text: str, index: int, start: tuple[int, int] = (0, 0)) -> Refusal:
    before, after = text[:index], text[index:]
    if before.rstrip().endswith(",") and after.lstrip().startswith(("}", "]")):
        line, _ = position(text, len(before.rstrip()), start)
        cause = f"line {line + 1} has a comma after the last item. Remove it"
    else:
        line, column = position(text, index, start)
        shown = before.rpartition("\n")[2][-29:] + after[:100].partition("\n")[0]
        near = f", near {quoted(shown)}" if shown.strip() else ""
        known = (plain for words, plain in _PROBLEMS.items() if words in problem)
        said = next(known, "something is out of place")
        cause = f"{said} (line {line + 1}, column {column + 1}{near})"
    return Refusal(f"That file is not valid JSON: {cause}.")


@contextmanager
def parsing() -> Iterator[None]:
    """Refuse JSON that is valid but too much for Python's parser."""
    try:
        yield
    except json.JSONDecodeError:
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
