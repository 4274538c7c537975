"""Telling a file's writer what pydantic found wrong with it."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from bot.common.model import MAX_NAME
from bot.common.text import quoted

Path = tuple[str | int, ...]

_IN_JSON = {
    "extra_forbidden": "is not a key that Arbiter knows",
    "missing": "is missing",
    **dict.fromkeys(("dict_type", "model_type"), 'needs the form {"name": value, …}'),
    **dict.fromkeys(("tuple_type", "list_type"), "needs to be a list, in [ ]"),
}
_OUR_OWN = ("value_error", "assertion_error")  # raised by a validator, in words of its own
# What a value needs to be, by the kind of error or else by the first word of that kind.
_NEEDS = {
    "int": "a whole number",
    "int_parsing_size": "a shorter number",
    **dict.fromkeys(("float", "finite", "decimal"), "a number"),
    "bool": "true or false",
    "string": "text",
    "string_too_short": "text of {min_length:,} or more characters",
    "string_too_long": "text of at most {max_length:,} characters",
    "string_pattern_mismatch": "written as Arbiter writes it",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "a list"),
    **dict.fromkeys(("dict", "model", "dataclass"), "keys and values"),
    "too_short": "a list of {min_length:,} or more",
    "too_long": "a list of at most {max_length:,}",
    "greater_than": "more than {gt:,}",
    "greater_than_equal": "at least {ge:,}",
    "less_than": "less than {lt:,}",
    "less_than_equal": "at most {le:,}",
    **dict.fromkeys(("literal", "enum"), "{expected}"),
}
# Pydantic adds steps of its own to a path: which of a key's types it tried, or that it is the key.
_NOT_A_KEY = re.compile(r"\[key\]|[a-z-]+\[.+\]|constrained-\w+")


@dataclass(frozen=True)
class Fault:
    """One of pydantic's errors."""

    kind: str
    path: Path
    given: Any
    message: str  # a sentence in plain words, with no full stop
    context: dict[str, Any]

    @property
    def is_unknown_key(self) -> bool:
        return self.kind == "extra_forbidden"

    @property
    def is_wrong(self) -> str:
        """The message, to follow the name of its key."""
        message = self.message if self.kind in _OUR_OWN else self.message.replace("It", "it", 1)
        return f"is wrong: {message[:200]}"

    def in_words(self, forms: dict[str, str], bounds: dict[str, str]) -> str | None:
        """By the kind of error. Those in `bounds` name the bound that was broken, such as {le}."""
        if self.kind in bounds:
            return bounds[self.kind].format(**self.context)
        return forms.get(self.kind)


def first_fault(error: ValidationError, rather_not: Container[str] = ()) -> Fault:
    """A misspelt key is also a missing one, and the spelling is what the writer must hear of.

    An error of a kind in `rather_not` is given only if there is no other.
    """
    return min(_faults(error), key=lambda each: (not each.is_unknown_key, each.kind in rather_not))


def explain(error: ValidationError, within: Iterable[str | int] = ()) -> str:
    """The first problem in a JSON file, naming its key."""
    fault = _faults(error)[0]
    steps = (str(part) for part in (*within, *fault.path))
    key = ".".join(step[:MAX_NAME] for step in steps if not _NOT_A_KEY.fullmatch(step))
    cause = _IN_JSON.get(fault.kind, fault.is_wrong)
    if fault.kind in _IN_JSON and fault.kind.endswith("_type"):
        cause += f", not {_shown(fault.given)}"
    return f"“{key}” {cause}." if key else f"{fault.message[:200]}."


def keys_of(model: type[BaseModel]) -> list[str]:
    """As a file spells them."""
    return [field.alias or name for name, field in model.model_fields.items()]


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for part in get_args(annotation):
        yield from models_in(part)


def _faults(error: ValidationError) -> list[Fault]:
    return [
        Fault(e["type"], e["loc"], e["input"], _in_plain_words(e), e.get("ctx", {}))
        for e in error.errors(include_url=False)
    ]


def _in_plain_words(error: Mapping[str, Any]) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind in _OUR_OWN:
        return str(context["error"])
    if kind.startswith("missing"):
        return "It is missing"
    if needs := _NEEDS.get(kind) or _NEEDS.get(kind.partition("_")[0]):
        return f"It needs to be {needs.format(**context)}, not {_shown(error['input'])}"
    return f"It cannot be {_shown(error['input'])}"


def _shown(value: Any) -> str:
    """As a file would have it."""
    if isinstance(value, str):
        return quoted(value)
    return quoted(json.dumps(value, ensure_ascii=False, default=str, skipkeys=True))
