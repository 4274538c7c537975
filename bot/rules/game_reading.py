"""Reading a game file. A mistake is refused with its key, what is wrong and an example."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.text import near_miss
from bot.formats import toml_file
from bot.formats.mistakes import first_fault, keys_of, models_in
from bot.formats.uploads import read_text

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


def validated(model: type[M], keys: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(keys)
    except ValidationError as error:
        # Where a key takes text or a number, the complaint about the other of the two is no help.
        fault = first_fault(error, rather_not=_FORMS)
    path = _path_in(keys, fault.path)
    where = "".join(f" (entry {p + 1})" if isinstance(p, int) else f".{p[:60]}" for p in path)[1:]
    table, example = _described(model, path)
    is_heading = isinstance(fault.given, dict)
    if fault.is_unknown_key:
        raise Mistake(where, _unknown(model, table, str(path[-1]), is_heading))
    holds_tables = table is not _described(model, path[:-1])[0]
    if fault.kind == "tuple_type" and is_heading and holds_tables:
        problem = "is a list, so each entry has a heading in double brackets"
        raise Mistake(where, problem, f"[[{where}]]")
    said = fault.message if fault.kind == "value_error" else fault.is_wrong
    raise Mistake(where, fault.in_words(_FORMS, _BOUNDS) or said, example)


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
    return next(models_in(annotation), None)


def _unknown(root: type[BaseModel], table: type[BaseModel], typed: str, is_heading: bool) -> str:
    known = keys_of(table)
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


def text_of(content: bytes) -> str:
    """An uploaded file as it is stored, with one kind of line ending."""
    return re.sub(r"\r\n?", "\n", read_text(content, "Save it as plain text, in UTF-8."))


def toml_keys(text: str) -> dict[str, Any]:
    return toml_file.read(text, "game file", 'Its first line might be: name = "Night Ferry"')
