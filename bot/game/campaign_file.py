"""The campaign file: every document and journal entry, as JSON with one on each line."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from bot.game.documents.base import COLLECTIONS, Document, Id, Moment, Serial
from bot.game.documents.campaign import Bookkeeping, Campaign, Directory
from bot.game.documents.characters import Character, Draft
from bot.game.documents.pending import Buttons, Notice, Timer
from bot.game.documents.story import Ending
from bot.game.exporting import Export
from bot.game.facts import Facts
from bot.game.history import KINDS
from bot.rules.errors import Refusal
from bot.rules.files import read_json_object
from bot.rules.model import Frozen, explain
from bot.rules.text import clean_name, quoted
from db.journal import Entry, to_json

M = TypeVar("M", bound=BaseModel)

FORMAT = 1
MAX_BYTES = 128 * 2**20
# Half-finished prompts and unsent messages belong to the server that they were made on.
_LEFT_BEHIND = {kind.collection for kind in (Buttons, Directory, Draft, Ending, Notice)}
_LOCAL_FIELDS = {
    Bookkeeping.collection: {"arrival": None, "refuge": None},
    Timer.collection: {"channel": 0},
}
_Text = Annotated[str, Field(max_length=100_000)]


class _File(Frozen):
    format: int = FORMAT
    documents: dict[str, list[Any]]
    journal: list[Any]


class _Entry(Frozen):
    number: Serial
    at: Moment
    actor: Id
    channel: Id
    kind: str
    text: _Text
    secret: _Text | None = None
    confidant: Id | None = None
    facts: Facts = Field(default_factory=Facts)
    undone_by: Serial | None = None
    message: Id | None = None


@dataclass(frozen=True)
class Contents:
    campaign: Campaign
    documents: list[Document]
    journal: list[tuple[Entry, set[str]]]  # each with its tags


def write(export: Export) -> Iterator[str]:
    collections = defaultdict(list)
    for ref, body in export.snapshot.documents:
        if (name := ref.partition("/")[0]) not in _LEFT_BEHIND:
            collections[name].append(json.loads(body) | _LOCAL_FIELDS.get(name, {}))
    yield f'{{"format": {FORMAT},\n"documents": {{\n'
    for place, name in enumerate(sorted(collections), start=1):
        yield from _array(name, collections[name], "," * (place < len(collections)))
    yield "},\n"
    yield from _array("journal", map(_keys, export.snapshot.entries()), "}")


def _keys(entry: Entry) -> dict[str, Any]:
    keys = ((name, getattr(entry, name)) for name in _Entry.model_fields)
    return {name: value for name, value in keys if value not in (None, {})}


def _array(name: str, values: Iterable[Any], after: str) -> Iterator[str]:
    line, comma = f'"{name}": [', ""
    for value in values:
        yield f"{line}{comma}\n"
        line, comma = to_json(_portable(value)), ","
    yield f"{line}\n]{after}\n"


def _portable(value: Any) -> Any:
    """Discord's ids as strings: tools that read JSON numbers as floats would round them."""
    if isinstance(value, dict):
        return {key: _portable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_portable(each) for each in value]
    return str(value) if isinstance(value, int) and value >= 2**53 else value


def read(content: bytes) -> Contents:
    """Each part on its own. `consistency` checks how they fit together."""
    keys = read_json_object(content, MAX_BYTES)
    if "name" in keys and "documents" not in keys:
        raise Refusal("That looks like a character's file. Use /character import.")
    if isinstance(version := keys.get("format"), int) and version > FORMAT:
        raise Refusal(f"That file has “format” {version}; this Arbiter reads format {FORMAT}.")
    file = _validated(_File, keys)
    if unknown := sorted(set(file.documents) - (set(COLLECTIONS) - _LEFT_BEHIND)):
        raise Refusal(f"In that file, “documents” holds {quoted(unknown[0])}, which is unknown.")
    documents = [
        _tidied(_validated(COLLECTIONS[name], value, "documents", name, place))
        for name, values in file.documents.items()
        for place, value in enumerate(values)
    ]
    campaign = next((each for each in documents if isinstance(each, Campaign)), None)
    if campaign is None:
        raise Refusal("In that file, “documents.campaign” is missing.")
    return Contents(campaign, documents, [_entry(*pair) for pair in enumerate(file.journal)])


def _tidied(document: Document) -> Document:
    """A name edited by hand is cleaned as a typed one is."""
    if isinstance(document, Character | Campaign):
        return document.replace(name=clean_name(document.name))
    return document


def _entry(place: int, value: Any) -> tuple[Entry, set[str]]:
    entry = _validated(_Entry, value, "journal", place)
    if entry.number != place + 1:
        raise Refusal(f"In that file, the journal has #{entry.number} where #{place + 1} belongs.")
    if entry.kind not in KINDS:
        raise Refusal(f"In that file, #{entry.number} has the unknown “kind” {quoted(entry.kind)}.")
    fields: dict[str, Any] = dict(entry) | {"facts": entry.facts.stored(), "changes": None}
    return Entry(**fields), entry.facts.tags()


def _validated(model: type[M], value: Any, *path: str | int) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Refusal(f"In that file, {explain(error, path)}") from None
