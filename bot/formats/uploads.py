"""An upload's size, and its bytes as text."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from bot.common.errors import Refusal

CHUNK = 64 * 1024  # bytes of a long file to read at once
_ANY_TEXT = "Save a spreadsheet as “CSV UTF-8”, and other text as UTF-8."


def read_text(content: bytes, advice: str = _ANY_TEXT) -> str:
    text = "".join(decoded([content], "utf-8-sig", advice))
    if "\0" in text:
        raise Refusal(f"That file is not UTF-8 text. {advice}")
    return text


def decoded(chunks: Iterable[bytes], encoding: str, advice: str) -> Iterator[str]:
    decoder, lines = codecs.getincrementaldecoder(encoding)(), 0
    for chunk in chain(chunks, [None]):
        try:
            text = decoder.decode(chunk or b"", final=chunk is None)
        except UnicodeDecodeError as error:
            line = lines + error.object.count(b"\n", 0, error.start) + 1
            raise Refusal(f"Line {line} of that file is not UTF-8 text. {advice}") from None
        lines += text.count("\n")
        yield text


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        unit, scale = ("MB", 2**20) if max_bytes >= 2**20 else ("KB", 2**10)
        raise Refusal(f"That file is too big. The limit is {max_bytes // scale} {unit}.")
