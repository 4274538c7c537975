"""Fitting a long text into uploads, and getting it back out of them."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from bot.rules.errors import Refusal
from bot.rules.files import check_size

File = tuple[str, bytes]

MAX_BLOCK = 2**20
_PART = re.compile(r"part(\d+)of(\d+)")


@dataclass(frozen=True)
class Parcel:
    files: list[File]
    unpacked_size: int


def pack(lines: Iterable[str], name: str, limit: int) -> Parcel:
    """Plain if that fits, else gzipped in as many parts as it takes.

    Each part unpacks alone to whole lines, and the parts joined end to end are one gzip file.
    """
    blocks, first, size = _blocks(lines, min(MAX_BLOCK, limit // 4)), [], 0
    for block in blocks:
        first.append(block)
        if (size := size + len(block)) > limit:
            break
    else:
        return Parcel([(name, b"".join(first))], size)
    parts, size = [bytearray()], 0
    for block in chain(first, blocks):
        size, member = size + len(block), gzip.compress(block, compresslevel=6, mtime=0)
        if parts[-1] and len(parts[-1]) + len(member) > limit:
            parts.append(bytearray())
        parts[-1] += member
    if len(parts) == 1:
        return Parcel([(f"{name}.gz", bytes(parts[0]))], size)
    stem, _, suffix = name.rpartition(".")
    names = (f"{stem}.part{n}of{len(parts)}.{suffix}.gz" for n in range(1, len(parts) + 1))
    return Parcel(list(zip(names, map(bytes, parts), strict=True)), size)


def _blocks(lines: Iterable[str], size: int) -> Iterator[bytes]:
    block = bytearray()
    for line in lines:
        block += line.encode()
        if len(block) >= size:
            yield bytes(block)
            block.clear()
    yield bytes(block)


def unpack(files: Sequence[File], max_bytes: int) -> bytes:
    marks = {name: _PART.search(name) for name, _ in files}
    numbers = {name: int(mark[1]) for name, mark in marks.items() if mark}
    total = max((int(mark[2]) for mark in marks.values() if mark), default=1)
    if len(files) != total or (total > 1 and len(set(numbers.values())) != total):
        raise Refusal(
            f"That export has {total} parts. Attach each once, as file, part2 and so on."
            if total > 1
            else "Attach one file, or the numbered parts of one export."
        )
    content = bytearray()
    for name, packed in sorted(files, key=lambda file: numbers.get(file[0], 0)):
        content += _gunzip(packed, max_bytes - len(content)) if name.endswith(".gz") else packed
        check_size(len(content), max_bytes)
    return bytes(content)


def _gunzip(packed: bytes, room: int) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(packed)).read(room + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("That .gz file is damaged or cut short. Download it again.") from None
