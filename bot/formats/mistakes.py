"""Telling a file's writer what pydantic found wrong with it."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from bot.common.model import MAX_NAME

Path = tuple[str | int, ...]

_IN_JSON = {
    "extra_forbidden": "is not a key that Arbiter knows",
    "missing": "is missing",
    **dict.fromkeys(("dict_type", "model_type"), 'needs the form {"name": value, …}'),
    **dict.fromkeys(("tuple_type", "list_type"), "needs to be a list, in [ ]"),
}


@dataclass(frozen=True)
class Fault:
    """One of pydantic's errors."""

    kind: str
    path: Path
    given: Any
    message: str
    context: dict[str, Any]

    @property
    def is_unknown_key(self) -> bool:
        return self.kind == "extra_forbidden"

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
    key = ".".join(str(part)[:MAX_NAME] for part in (*within, *fault.path))
    message = fault.message[:200]
    cause = _IN_JSON.get(fault.kind, f"is wrong: {message}")
    return f"“{key}” {cause}." if key else f"{message}."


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
        Fault(
            e["type"],
            e["loc"],
            e["input"],
            e["msg"].removeprefix("Value error, "),
            e.get("ctx", {}),
        )
        for e in error.errors(include_url=False)
    ]
