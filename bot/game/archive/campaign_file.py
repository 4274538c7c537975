"""The campaign file: every document and journal entry, as JSON with one on each line."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from bot.common.errors import Refusal
from bot.common.model import Frozen
from bot.common.text import clean_name, quoted
from bot.formats.json_stream import JsonStream
from bot.formats.mistakes import explain
from bot.game.archive.exporting import Export
from bot.game.campaigns.documents import TableCard
from bot.game.characters.documents import Draft, Personas
from bot.game.core.documents.applications import Application
from bot.game.core.documents.base import COLLECTIONS, Document, Id, Moment, Serial
from bot.game.core.documents.campaign import Bookkeeping, Campaign, Directory, SideThread
from bot.game.core.documents.characters import Character
from bot.game.core.documents.notices import Notice
from bot.game.core.documents.scenes import Cast, Pause, Whisper
from bot.game.core.entry_facts import Facts
from bot.game.game_files.documents import Proposal
from bot.game.journal.history import KINDS
from bot.game.posts.documents import (
    Following,
    LeftOut,
    LostChannel,
    PastAuthor,
    SideChannel,
    Silence,
    StoryMove,
    Survey,
)
from bot.game.prep.documents import OfferedPack, OfferedPrices, OfferedTables
from bot.game.seats.documents import Recruiting
from bot.game.story.documents import Ending
from bot.game.waits.documents import PostedButtons, Reminder, Timer
from db.journal import Entry, to_json

M = TypeVar("M", bound=BaseModel)
Record = Document | tuple[Entry, set[str]]  # an entry comes with its tags

FORMAT = 3
MAX_BYTES = 128 * 2**20  # of one upload, which is held in memory
MAX_TEXT = 100_000
# Half-finished steps, unsent messages and followed channels belong to the server that had them.
_UNFINISHED = (
    Draft,
    Ending,
    Notice,
    OfferedPack,
    OfferedPrices,
    OfferedTables,
    PastAuthor,
    Personas,
    Proposal,
    Survey,
)
_LOCAL = (
    *(PostedButtons, Reminder, Directory, TableCard, Recruiting, Cast, Pause),
    *(Following, LeftOut, LostChannel, SideChannel, SideThread, Silence, StoryMove),
)
_LEFT_BEHIND = {kind.collection for kind in (*_UNFINISHED, *_LOCAL)}
_LOCAL_FIELDS: dict[str, dict[str, Any]] = {
    Bookkeeping.collection: {
        "arrival": None,
        "refuge": None,
        "may_have_rolled": 0,
        "without_files": [],
    },
    Timer.collection: {"channel": 0},
    Application.collection: {"channel": 0},
    Whisper.collection: {"players": []},
}
_Text = Annotated[str, Field(max_length=MAX_TEXT)]


class _Format(Frozen):
    format: Annotated[int, Field(ge=1)]


class _Entry(Frozen):
    number: Serial
    at: Moment
    actor: Id
    channel: Id
    kind: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
    text: _Text
    secret: _Text | None = None
    confidant: Id | None = None
    facts: Facts = Field(default_factory=Facts)
    undone_by: Serial | None = None
    message: Id | None = None


def write(export: Export) -> Iterator[str]:
    yield f'{{"format": {FORMAT},\n"documents": {{\n'
    names = _collections(export)
    for name in names:
        local = _LOCAL_FIELDS.get(name, {})
        documents = (json.loads(body) | local for body in export.snapshot.bodies(name))
        yield from _array(name, documents, "" if name == names[-1] else ",")
    yield "},\n"
    yield from _array("journal", map(_keys, export.snapshot.entries()), "}")


def documents_written(export: Export) -> Iterator[Document]:
    for name in _collections(export):
        yield from map(COLLECTIONS[name].model_validate_json, export.snapshot.bodies(name))


def _collections(export: Export) -> list[str]:
    return [name for name in export.snapshot.collections() if name not in _LEFT_BEHIND]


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


def records(chunks: Iterable[bytes]) -> Iterator[Record]:
    """Each document and journal entry in the order of the file, checked on its own."""
    stream, seen = JsonStream(chunks), set()
    if not stream.peek():
        raise Refusal("That file is empty. Save it again and upload that.")
    if stream.peek() != "{":
        stream.value()
        raise Refusal("That file should hold one JSON object, starting with {.")
    for key in stream.keys():  # noqa: SIM118 - not a dict
        seen.add(key)
        if key == "format":
            _require_known_format(stream.value(key))
        elif key == "documents":
            yield from _documents(stream)
        elif key == "journal":
            yield from (_entry(*pair) for pair in _items(stream, key))
        else:
            raise _unknown_key(key, seen)
    stream.require_end()
    for key in ("documents", "journal"):
        if key not in seen:
            raise Refusal(f"In that file, “{key}” is missing.")


def _unknown_key(key: str, seen: set[str]) -> Refusal:
    unknown = f"In that file, {quoted(key)} is not a key that Arbiter knows."
    if seen.isdisjoint({"documents", "journal"}):
        return Refusal(f"{unknown} If it is a character's file, use /character import.")
    return Refusal(unknown)


def _require_known_format(value: Any) -> None:
    if (version := _validated(_Format, {"format": value}).format) > FORMAT:
        raise Refusal(
            f"That file has “format” {str(version)[:20]}; this Arbiter reads format 1 to {FORMAT}."
        )


def _documents(stream: JsonStream) -> Iterator[Document]:
    if stream.peek() != "{":
        raise Refusal('In that file, “documents” needs the form {"name": value, …}.')
    has_campaign = False
    for name in stream.keys():  # noqa: SIM118 - not a dict
        if name not in COLLECTIONS or name in _LEFT_BEHIND:
            raise Refusal(f"In that file, “documents” holds {quoted(name)}, which is unknown.")
        for place, value in _items(stream, f"documents.{name}"):
            has_campaign |= name == Campaign.collection
            yield _tidied(_validated(COLLECTIONS[name], value, "documents", name, place))
    if not has_campaign:
        raise Refusal("In that file, “documents.campaign” is missing.")


def _items(stream: JsonStream, path: str) -> Iterator[tuple[int, Any]]:
    if stream.peek() != "[":
        raise Refusal(f"In that file, “{path}” needs to be a list, in [ ].")
    return ((place, stream.value(path, str(place))) for place in stream.places())


def _tidied(document: Document) -> Document:
    """A name edited by hand is cleaned as a typed one is."""
    if isinstance(document, Character | Campaign):
        return document.replace(name=clean_name(document.name, f"name of “{document.ref}”"))
    return document


def _entry(place: int, value: Any) -> tuple[Entry, set[str]]:
    entry = _validated(_Entry, value, "journal", place)
    if entry.number != place + 1:
        raise Refusal(f"In that file, the journal has #{entry.number} where #{place + 1} belongs.")
    if entry.kind not in KINDS:
        raise Refusal(f"In that file, #{entry.number} has the unknown “kind” {quoted(entry.kind)}.")
    fields: dict[str, Any] = vars(entry) | {"facts": entry.facts.stored(), "changes": None}
    return Entry(**fields), entry.facts.tags()


def _validated(model: type[M], value: Any, *path: str | int) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Refusal(f"In that file, {explain(error, path)}") from None
