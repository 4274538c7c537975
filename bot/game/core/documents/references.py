"""The characters and members that a document refers to, as the types of its fields declare them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import BaseModel

from bot.game.core.caller import NOBODY
from bot.game.core.documents.base import Document, Refers
from bot.game.core.documents.items import PARTY, Inventory

M = TypeVar("M", bound=BaseModel)

_MEMBERS = (Refers.OWNER, Refers.ASKER, Refers.OTHER_MEMBER)


def characters_in(document: Document) -> set[int]:
    """The characters that must exist for this document to make sense."""
    ids = set(_ids(document, Refers.NEEDED_CHARACTER))
    return ids - {PARTY} if isinstance(document, Inventory) else ids


def other_characters_in(document: Document) -> set[int]:
    return set(_ids(document, Refers.OTHER_CHARACTER))


def for_character(document: M, character: int) -> M:
    """A copy of a character's own document, for the id that they have been given elsewhere."""
    fields = _declared(type(document)).items()
    moved = {name: character for name, refers in fields if refers is Refers.NEEDED_CHARACTER}
    return document.model_validate(dict(document) | moved)


def members_in(document: Document) -> set[int]:
    return set(_ids(document, *_MEMBERS))


def belongs_to(document: Document, user: int) -> bool:
    return user in _ids(document, Refers.OWNER)


def without_member(model: M, user: int) -> M:
    """A copy without this member's id, and without any reason that they typed."""
    fields, asked = dict(model), user in _ids(model, Refers.ASKER)
    for name, value in model:
        refers = _declared(type(model)).get(name)
        if isinstance(value, BaseModel):
            fields[name] = without_member(value, user)
        elif refers in _MEMBERS and isinstance(value, tuple):
            fields[name] = tuple(each for each in value if each != user)
        elif refers in _MEMBERS and value == user:
            fields[name] = NOBODY
        elif refers is Refers.ASKERS_WORDS and asked:
            fields[name] = ""
    return model if fields == dict(model) else model.model_validate(fields)


def _ids(model: BaseModel, *wanted: Refers) -> Iterator[int]:
    declared = _declared(type(model))
    for name, value in vars(model).items():
        if declared.get(name) in wanted and value is not None:
            yield from value if isinstance(value, tuple) else [value]
        elif isinstance(value, BaseModel):
            yield from _ids(value, *wanted)


@cache
def _declared(kind: type[BaseModel]) -> dict[str, Refers]:
    fields = kind.model_fields.items()
    return {
        name: refers
        for name, field in fields
        for part in (*field.metadata, field.annotation)
        for refers in _markers(part)
    }


def _markers(annotation: Any) -> Iterator[Refers]:
    if isinstance(annotation, Refers):
        yield annotation
    for part in get_args(annotation):
        yield from _markers(part)
