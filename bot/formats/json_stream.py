"""Reading a JSON file of any length one value at a time, holding little of it in memory."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.formats.json_file import (
    MAX_DEPTH,
    check_shape,
    json_text,
    not_json,
    parsing,
    position,
    repeated_key,
    without_repeats,
)
from bot.formats.uploads import CHUNK

_MAX_RECORD = 500_000  # characters in one value, or in one stretch of white space
_MAX_VALUES = 20_000  # numbers, strings, lists and objects inside one value
_SPACE = re.compile(r"[ \t\r\n]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")  # the escape of one half of a pair
_UNPAIRED = re.compile("[\ud800-\udfff]")
_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


class JsonStream:
    """Walk into objects with `keys` and lists with `places`. `value` reads what is next, whole."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._source = json_text(chunks)
        self._text = ""  # the part of the file that is in memory
        self._at = 0
        self._ended = False
        self._start = 0, 0  # the line and column at which `_text` begins

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end of the file."""
        self._read_ahead()
        space = _SPACE.match(self._text, self._at)
        assert space is not None
        if space.end() - self._at > _MAX_RECORD:
            raise self._too_long("a blank stretch")
        self._at = space.end()
        return self._text[self._at : self._at + 1]

    def value(self, *path: str) -> Any:
        """`path` is where the value is in the file, for a refusal to name."""
        self.peek()
        self._read_ahead()
        text, start = self._text, self._at
        try:
            with parsing():
                value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            end = len(text) if error.msg.startswith("Unterminated") else error.pos
            if end - start < _MAX_RECORD:
                raise self._invalid(error.msg, error.pos) from None
            raise self._too_long("a record") from None
        if end - start > _MAX_RECORD:
            raise self._too_long("a record")
        brackets = text.count("[", start, end) + text.count("{", start, end)
        if brackets > MAX_DEPTH or end - start > _MAX_VALUES:  # or it could break neither limit
            check_shape(value, _MAX_VALUES)
        if _SURROGATE.search(text, start, end) and (place := _broken_text(value)) is not None:
            where = ".".join([*path, *place]) or "a key"
            raise Refusal(f"In that file, “{where}” holds half of a character. Retype it.")
        self._at = end
        return value

    def keys(self) -> Iterator[str]:
        """Each key of the object that is next. Read its value before asking for another key."""
        seen = set()
        for _ in self._members("}"):
            if self.peek() != '"':
                raise self._invalid("Expecting a key in double quotes", self._at)
            if (key := self.value()) in seen:
                raise repeated_key(key)
            seen.add(key)
            self._step_over(":")
            yield key

    def places(self) -> Iterator[int]:
        """0, 1, 2… for the list that is next. Read each item before asking for another place."""
        return (place for place, _ in enumerate(self._members("]")))

    def require_end(self) -> None:
        if self.peek():
            raise self._invalid("Extra data", self._at)

    def _members(self, closing: str) -> Iterator[None]:
        self._at += 1
        more = self.peek() != closing
        while more:
            yield
            if more := self.peek() != closing:
                self._step_over(",")
                if self.peek() == closing:
                    raise self._invalid("A comma follows the last item", self._at)
        self._at += 1

    def _step_over(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._invalid(f"Expecting '{mark}' delimiter", self._at)
        self._at += 1

    def _read_ahead(self) -> None:
        """Have more than the longest record in memory, so that no record is cut in two."""
        if self._ended or (ahead := len(self._text) - self._at) > _MAX_RECORD:
            return
        pieces = [self._text[self._at :]]
        while ahead <= _MAX_RECORD + CHUNK and not self._ended:
            piece = next(self._source, None)
            self._ended = piece is None
            pieces.append(piece or "")
            ahead += len(pieces[-1])
        self._start = position(self._text, self._at, self._start)
        self._text, self._at = "".join(pieces), 0

    def _too_long(self, what: str) -> Refusal:
        line = position(self._text, self._at, self._start)[0] + 1
        return Refusal(
            f"Line {line} of that file starts {what} of over {_MAX_RECORD:,} characters,"
            " which is the limit."
        )

    def _invalid(self, problem: str, index: int) -> Refusal:
        return not_json(problem, self._text, index, self._start)


def _broken_text(value: Any) -> list[str] | None:
    """The path of a string that JSON can spell but UTF-8 cannot store, if there is one."""
    if isinstance(value, str):
        return [] if _UNPAIRED.search(value) else None
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if _broken_text(key) is not None:
                return []
            if (place := _broken_text(child)) is not None:
                return [str(key)[:MAX_NAME], *place]
    return None
