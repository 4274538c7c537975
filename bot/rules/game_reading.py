"""Reading a game file. A mistake is refused with its key, what is wrong and an example."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from bot.rules.display import listed
from bot.rules.errors import Refusal
from bot.rules.text import near_miss, quoted
from bot.rules.toml_limits import require_modest

M = TypeVar("M", bound=BaseModel)

MAX_BYTES = 64 * 1024
_FORMS = {
    "string_type": "needs to be text, in quotes",
    "int_type": "needs to be a whole number, with no quotes",
    "tuple_type": "needs to be a list, in [ ]",
    **dict.fromkeys(("dict_type", "model_type"), "needs to be a table of keys and values"),
    "missing": "is missing",
}
_BOUNDS = {
    "greater_than_equal": "is too low: the least is {ge}",
    "less_than_equal": "is too high: the most is {le}",
    "too_long": "has {actual_length} entries, and the limit is {max_length}",
    "too_short": "needs at least {min_length} in it",
    "literal_error": "needs to be {expected}",
}


class Mistake(Refusal):
    """Something wrong with a key of a game file."""

    def __init__(self, where: str, problem: str, example: str = "") -> None:
        shown = f"\nFor example: {example}" if example else ""
        stop = "" if problem.endswith((".", "?")) else "."
        super().__init__(f"In that game file, “{where}” {problem}{stop}{shown}")


def text_of(content: bytes) -> str:
    """An uploaded file as it is stored, with one kind of line ending."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("That game file is not UTF-8 text. Save it as plain text, in UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def toml_keys(text: str) -> dict[str, Any]:
    require_modest(text, "game file")
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise Refusal("That game file has brackets nested far too deep.") from None
    except ValueError as error:
        raise Refusal(f"That game file is not valid TOML: {error}.{_advice(text, error)}") from None
    if not keys:
        raise Refusal('That game file is empty. Its first line might be: name = "Night Ferry"')
    return keys


def truth_advice(line: str) -> str:
    """For a line of any TOML file that has Python's True or False. Otherwise nothing."""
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
    elif truth := truth_advice(line):
        advice = truth
    elif re.search("[“”‘’]", bare):
        advice = 'Type straight quotes, ", in place of the curly ones.'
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


def validated(model: type[M], keys: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(keys)
    except ValidationError as error:
        problems = error.errors(include_url=False)
    # A misspelt key is also a missing one, and the spelling is what the writer must hear of.
    # Where a key takes text or a number, the complaint about the other of the two is no help.
    first = min(problems, key=lambda p: (p["type"] != "extra_forbidden", p["type"] in _FORMS))
    path = _path_in(keys, first["loc"])
    where = "".join(f" (entry {p + 1})" if isinstance(p, int) else f".{p[:60]}" for p in path)[1:]
    table, example = _described(model, path)
    is_heading = isinstance(first["input"], dict)
    if first["type"] == "extra_forbidden":
        raise Mistake(where, _unknown(model, table, str(path[-1]), is_heading))
    holds_tables = table is not _described(model, path[:-1])[0]
    if first["type"] == "tuple_type" and is_heading and holds_tables:
        problem = "is a list, so each entry has a heading in double brackets"
        raise Mistake(where, problem, f"[[{where}]]")
    if first["type"] in _BOUNDS:
        raise Mistake(where, _BOUNDS[first["type"]].format(**first["ctx"]), example)
    said = first["msg"].removeprefix("Value error, ")
    problem = said if first["type"] == "value_error" else f"is wrong: {said}"
    raise Mistake(where, _FORMS.get(first["type"], problem), example)


def _path_in(value: Any, location: Iterable[str | int]) -> list[str | int]:
    """Pydantic's location, less the steps that it adds beyond the file's own keys."""
    path = []
    for part in location:
        if part == "[key]" or not isinstance(value, dict | list):
            break
        if isinstance(value, list) and not isinstance(part, int):
            break
        path.append(part)
        value = value.get(part) if isinstance(value, dict) else value[int(part)]
    return path


def _described(model: type[BaseModel], path: list[str | int]) -> tuple[type[BaseModel], str]:
    """The innermost table on the way to a key, and the nearest example."""
    example = ""
    for part in path:
        if field := model.model_fields.get(_field_name(model, part)):
            example = (field.description or "").partition("\n\n")[2] or example
            if not (inner := _table_in(field.annotation)):
                break
            model = inner
    return model, example


def _field_name(model: type[BaseModel], part: str | int) -> str:
    return next((n for n, field in model.model_fields.items() if (field.alias or n) == part), "")


def _table_in(annotation: Any) -> type[BaseModel] | None:
    kinds = (annotation, *get_args(annotation))
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), None)


def _unknown(root: type[BaseModel], table: type[BaseModel], typed: str, is_heading: bool) -> str:
    known = [field.alias or name for name, field in table.model_fields.items()]
    if table is not root and typed in root.model_fields:
        return "is under the wrong heading. Move it above the file's first [table]"
    close = near_miss(typed, known)
    if close and is_heading and table is root:
        return f"is not a table of this kind of game. Did you mean [{close}]?"
    for name, field in root.model_fields.items():
        inner = _table_in(field.annotation)
        if inner and typed in inner.model_fields and name != "characters":
            return f"is in the wrong place. Put it under [{name}]"
    if close:
        return f"is not a key of this kind of game. Did you mean “{close}”?"
    return f"is not a key of this kind of game. The keys there are {listed(known)}"


@contextmanager
def about_key(where: str, example: str = "") -> Iterator[None]:
    """Blame a key for whatever is refused inside."""
    try:
        yield
    except Refusal as refusal:
        raise Mistake(where, f"will not do. {refusal}", example) from None
