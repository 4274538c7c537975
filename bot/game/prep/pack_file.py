"""Reading a pack's TOML. A mistake is named with its place in the file."""

import base64
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.steps import Steps
from bot.common.text import fold, near_miss, quoted
from bot.formats import toml_file
from bot.formats.mistakes import Path, first_fault, keys_of, models_in
from bot.game.prep.pack_model import Pack
from bot.game.prep.tables import clean_table_name
from bot.game.story.documents import MAX_PICTURE, MAX_PICTURES
from bot.rules.tables.charts import MAX_ROWS_IN_ALL, require_few_rolls
from bot.rules.tables.found import Found
from bot.rules.tables.reading.files import one_table

MAX_BYTES = 10 * 2**20
MAX_TEXT = 2 * 2**20  # characters, pictures apart
_MAX_LINES = 3 * MAX_ROWS_IN_ALL  # of tables, which leaves room for blank and wrapped ones

_BASE64 = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200,}")
_SECTION = re.compile(r"\s*\[\[\s*[\"']?(\w+)[\"']?\s*\]\]\s*(#.*)?")
_BOUNDS = {
    "greater_than_equal": "It cannot be less than {ge}.",
    "less_than_equal": "It cannot be more than {le:,}.",
    "too_long": "There are too many: the limit is {max_length:,}.",
}
_PROBLEMS = {
    "missing": "It is missing.",
    "string_type": "Give text, in quotes.",
    "tuple_type": "Begin each of these with its heading in double brackets, such as [[places]].",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "Give a whole number."),
    **dict.fromkeys(("bool_type", "bool_parsing"), "Give true or false."),
    **dict.fromkeys(("dict_type", "model_type"), "Give keys and values, such as { buy = 2 }."),
}


@dataclass(frozen=True)
class Source:
    """A pack's text, and its keys as they were written."""

    text: str
    keys: Mapping[str, Any]

    def mistake(self, path: Path, problem: str) -> Refusal:
        line = self._line_of(path)
        where = ", ".join(filter(None, (f"line {line}" if line else "", self._described(path))))
        return Refusal(f"In that pack{where and ', '}{where}: {problem} Nothing was changed.")

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Blame this key for whatever is refused inside."""
        try:
            yield
        except Refusal as refusal:
            raise self.mistake(path, str(refusal)) from None

    def _described(self, path: Path) -> str:
        match path:
            case (str(section), int(place), *rest):
                entries = next(v for key, v in self.keys.items() if fold(key) == section)
                entry = entries[place] if isinstance(entries[place], dict) else {}
                name = entry.get("name") or entry.get("title")
                first = f"[[{section}]] {quoted(str(name)) if name else f'number {place + 1}'}"
                return ", ".join(filter(None, (first, self._described(tuple(map(str, rest))))))
        return ".".join(str(part)[:60] for part in path)

    def _line_of(self, path: Path) -> int:
        """The parser keeps no positions, so each key is looked for below the one before. Or 0."""
        lines, found, keys = _less_long_texts(self.text).split("\n"), 0, path
        headings = [(n, m[1]) for n, line in enumerate(lines, 1) if (m := _SECTION.fullmatch(line))]
        if len(path) > 1 and isinstance(path[1], int):
            alike = [number for number, section in headings if fold(section) == path[0]]
            found, keys = alike[path[1]] if path[1] < len(alike) else 0, path[2:]
            if not found:
                return 0
        end = next((number for number, _ in headings if number > found), len(lines) + 1)
        for key in keys:
            pattern = re.compile(rf"(?i)(^|[{{,.\[])\s*[\"']?{re.escape(str(key))}[\"']?\s*[=.\]]")
            below = range(max(found, 1), end)
            found = next((n for n in below if pattern.search(lines[n - 1][:20_000])), found)
        return found


def _less_long_texts(text: str) -> str:
    return re.sub(r"(?s)(\"\"\"|''').*?\1", lambda found: "\n" * found[0].count("\n"), text)


@dataclass(frozen=True)
class Unpacked:
    """A pack that is sound as far as can be told without a campaign."""

    source: Source
    pack: Pack
    tables: list[Found] = field(default_factory=list)  # for each of the pack's
    pictures: list[bytes] = field(default_factory=list)  # for each note, a WebP or nothing


def is_too_long(text: str) -> bool:
    return len(text) > MAX_TEXT and len(_BASE64.sub("", text)) > MAX_TEXT


def read(text: str) -> Steps[Unpacked]:
    if is_too_long(text):
        raise Refusal(f"That pack has over {MAX_TEXT // 2**20} MB of text. Split it in two.")
    source = Source(
        text, toml_file.read(text, "pack", "/campaign pack with no file hands back one to edit.")
    )
    yield
    found = Unpacked(source, _validated(source))
    _require_little_work(source, found.pack)
    for place, table in enumerate(found.pack.tables):
        yield
        with source.at("tables", place, "name"):
            clean_table_name(table.name)
        with source.at("tables", place, "rows"):
            found.tables.append(one_table(table.rows))
    for place, note in enumerate(found.pack.notes):
        yield
        with source.at("notes", place, "picture"):
            found.pictures.append(_picture(note.picture) if note.picture else b"")
        if not (note.text or note.picture):
            raise source.mistake(("notes", place, "text"), "It is missing.")
    return found


def _require_little_work(source: Source, pack: Pack) -> None:
    if sum(bool(note.picture) for note in pack.notes) > MAX_PICTURES:
        raise source.mistake(("notes",), f"A campaign holds {MAX_PICTURES} pictures.")
    if (lines := sum(table.rows.count("\n") for table in pack.tables)) > _MAX_LINES:
        problem = f"They have {lines:,} lines, and a campaign's hold {MAX_ROWS_IN_ALL:,} rows."
        raise source.mistake(("tables",), problem)
    with source.at("tables"):
        require_few_rolls("\n".join(table.rows for table in pack.tables))


def _validated(source: Source) -> Pack:
    try:
        return Pack.model_validate(source.keys)
    except ValidationError as error:
        fault = first_fault(error)
    path = tuple(part for part in fault.path if part != "[key]")
    if fault.is_unknown_key:
        raise source.mistake(path, _unknown(path))
    said = fault.message[:300].removesuffix(".") + "."
    raise source.mistake(path, fault.in_words(_PROBLEMS, _BOUNDS) or said)


def _unknown(path: Path) -> str:
    model: type[BaseModel] = Pack
    for part in path[:-1]:
        if model is Pack or part in ("market", "items", "haggle"):
            known = model.model_fields.get(str(part))
            model = next(models_in(known.annotation), model) if known else model
    keys, typed = keys_of(model), str(path[-1])
    if close := near_miss(typed, keys):
        return f"There is no such key. Did you mean “{close}”?"
    if typed in Pack.model_fields:
        return "That key belongs at the top of the file, above the first heading."
    return f"There is no such key. The keys there are {listed(keys)}."


def _picture(encoded: str) -> bytes:
    from bot.formats import pictures  # an idle bot does without Pillow

    try:
        content = base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise Refusal(
            "A pack holds the picture itself, in base64, and not a file's name or an address."
            " Or leave it out, and add it later with /note edit."
        ) from None
    return pictures.shrunk(content, MAX_PICTURE)
