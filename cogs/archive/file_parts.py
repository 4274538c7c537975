"""Fitting a long text into uploads, and getting it back out of them."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import IO

from bot.common.errors import Refusal
from bot.common.steps import Steps, finished
from bot.formats.uploads import CHUNK, check_size

File = tuple[str, bytes]

MAX_BLOCK = 2**18
MAX_UNPACKED = 4 * 2**30
# An upload needs one byte for every so many that it unpacks to, and one more for every so many
# commas, which stand for JSON values. This bounds the work that a small upload can cause.
_MAX_RATIO = 400
_MAX_COMMAS = 8
_SMALL_UPLOAD = 32 * 1024  # a smaller one is allowed as much as one of this size
_EMPTY_MEMBER = gzip.compress(b"", mtime=0)
_PART = re.compile(r"part(\d+)of(\d+)")


@dataclass(frozen=True)
class FileParts:
    files: list[File]
    unpacked_size: int


def pack(lines: Iterable[str], name: str, limit: int) -> FileParts:
    """Plain if that fits, else gzipped in as many parts as it takes.

    Each part unpacks alone to whole lines, and the parts joined end to end are one gzip file.
    """
    return finished(packing(lines, name, limit))


def packing(lines: Iterable[str], name: str, limit: int) -> Steps[FileParts]:
    """`pack`, a block at a time. A slow writer yields an empty line to end its turn."""
    blocks, first, size = _blocks(lines, min(MAX_BLOCK, limit // 4)), [], 0
    for block in blocks:
        first.append(block)
        if (size := size + len(block)) > limit:
            break
        yield
    else:
        return FileParts([(name, b"".join(first))], size)
    parts, size = [bytearray()], 0
    for block in chain(first, blocks):
        size, member = size + len(block), _gzipped(block) if block else b""
        if parts[-1] and len(parts[-1]) + len(member) > limit:
            parts.append(bytearray())
        parts[-1] += member
        yield
    if len(parts) == 1:
        return FileParts([(f"{name}.gz", bytes(parts[0]))], size)
    stem, _, suffix = name.rpartition(".")
    names = (f"{stem}.part{n}of{len(parts)}.{suffix}.gz" for n in range(1, len(parts) + 1))
    return FileParts(list(zip(names, map(bytes, parts), strict=True)), size)


def _gzipped(block: bytes) -> bytes:
    """Very repetitive text is padded with empty gzip members, so that `unpacked` takes it."""
    member = gzip.compress(block, compresslevel=6, mtime=0)
    shortfall = max(0, _least_upload(block) - len(member))
    return member + _EMPTY_MEMBER * math.ceil(shortfall / len(_EMPTY_MEMBER))


def _least_upload(text: bytes) -> float:
    return len(text) / _MAX_RATIO + text.count(b",") / _MAX_COMMAS


def _blocks(lines: Iterable[str], size: int) -> Iterator[bytes]:
    block = bytearray()
    for line in lines:
        block += line.encode()
        if len(block) >= size:
            yield bytes(block)
            block.clear()
        elif not line:
            yield b""
    yield bytes(block)


def unpack(files: Sequence[File], max_bytes: int) -> bytes:
    """The whole text at once. For a long one, use `unpacked`."""
    content = bytearray()
    for chunk in _chunks([(name, io.BytesIO(packed)) for name, packed in files]):
        content += chunk
        check_size(len(content), max_bytes)
    return bytes(content)


def unpacked(files: Sequence[tuple[str, IO[bytes]]]) -> Iterator[bytes]:
    """The text a chunk at a time. The size of the uploads bounds how much work it can be."""
    allowance: float = max(sum(file.seek(0, io.SEEK_END) for _, file in files), _SMALL_UPLOAD)
    size = 0
    for chunk in _chunks(files):
        check_size(size := size + len(chunk), MAX_UNPACKED)
        if (allowance := allowance - _least_upload(chunk)) < -1:  # -1 leaves room for rounding
            raise Refusal(
                "That file unpacks to far more than an export of its size would."
                " Attach it as /campaign export made it, or unpack it first."
            )
        yield chunk


def _chunks(files: Sequence[tuple[str, IO[bytes]]]) -> Iterator[bytes]:
    for name, file in _in_order(files):
        file.seek(0)
        text = gzip.GzipFile(fileobj=file, mode="rb") if name.lower().endswith(".gz") else file
        try:
            while chunk := text.read(CHUNK):
                yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Refusal("That .gz file is damaged or cut short. Download it again.") from None


def _in_order(files: Sequence[tuple[str, IO[bytes]]]) -> list[tuple[str, IO[bytes]]]:
    marks = {name: _PART.search(name) for name, _ in files}
    numbers = {name: int(mark[1]) for name, mark in marks.items() if mark}
    total = max((int(mark[2]) for mark in marks.values() if mark), default=1)
    if len(files) != total or (total > 1 and len(set(numbers.values())) != total):
        raise Refusal(
            f"That export has {total} parts. Attach each once, as file, part2 and so on."
            if total > 1
            else "Attach one file, or the numbered parts of one export."
        )
    return sorted(files, key=lambda file: numbers.get(file[0], 0))
