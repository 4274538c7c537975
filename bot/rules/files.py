"""Reading the JSON files that people upload, often after editing them by hand."""

import json
from collections.abc import Mapping
from typing import Any

from bot.rules.errors import Refusal
from bot.rules.text import fold, quoted

MAX_DEPTH = 20


def read_json_object(content: bytes, max_bytes: int) -> dict[str, Any]:
    check_size(len(content), max_bytes)
    too_deep = Refusal(
        f"That file is nested more than {MAX_DEPTH} levels deep, which is the limit."
    )
    try:
        value = json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} of that file is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal("That file holds a number with thousands of digits. Shorten it.") from None
    if not isinstance(value, dict):
        raise Refusal("That file should hold one JSON object, starting with {.")
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        children = (c for v in level for c in (v.values() if isinstance(v, dict) else v))
        level = [child for child in children if isinstance(child, dict | list)]
    if level:
        raise too_deep
    return value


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


def standard_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    """ "Max Health" as max_health. A null means the same as a key left out."""
    pairs = [(fold(key).replace(" ", "_").replace("-", "_"), value) for key, value in keys.items()]
    return {key: value for key, value in _without_repeats(pairs).items() if value is not None}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise Refusal(f"The key {quoted(key)} is in that file twice. Keep one.")
        keys[key] = value
    return keys
