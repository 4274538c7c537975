import gzip
import io
import random

import pytest

from bot.common.errors import Refusal
from cogs.archive.file_parts import pack, packing, unpack, unpacked

LINES = [f"{random.Random(seed).getrandbits(256):x} é\n" for seed in range(1000)]
WHOLE = "".join(LINES).encode()


@pytest.mark.parametrize(
    ("limit", "names"),
    [
        (len(WHOLE), ["a.json"]),
        (len(WHOLE) - 1, ["a.json.gz"]),
        (16_000, [f"a.part{number}of3.json.gz" for number in (1, 2, 3)]),
    ],
)
def test_a_text_is_packed_no_more_than_the_limit_needs(limit, names):
    files = pack(LINES, "a.json", limit).files
    assert [name for name, _ in files] == names
    assert all(len(content) <= limit for _, content in files)
    assert unpack(files[::-1], len(WHOLE)) == WHOLE


def test_parts_open_alone_and_joined():
    parts = [content for _, content in pack(LINES, "a.csv", 16_000).files]
    assert all(gzip.decompress(part).endswith("é\n".encode()) for part in parts)
    assert gzip.decompress(b"".join(parts)) == WHOLE


def test_a_missing_repeated_or_damaged_part_is_named():
    first, second, third = pack(LINES, "a.json", 16_000).files
    for files in ([first, third], [first, second, second]):
        with pytest.raises(Refusal, match="has 3 parts"):
            unpack(files, len(WHOLE))
    with pytest.raises(Refusal, match="damaged"):
        unpack([first, second, (third[0], third[1][:-50])], len(WHOLE))


@pytest.mark.parametrize("lines", [["a" * 6000 + "\n"] * 3000, ["1," * 3000 + "\n"] * 200])
def test_only_what_was_packed_here_may_be_very_repetitive(lines):
    text = "".join(lines).encode()
    ((name, ours),) = pack(lines, "a.json", 2**20).files
    assert b"".join(unpacked([(name, io.BytesIO(ours))])) == text
    with pytest.raises(Refusal, match="far more than an export"):
        list(unpacked([(name, io.BytesIO(gzip.compress(text)))]))


@pytest.mark.parametrize("limit", [len(WHOLE), 16_000])
def test_an_empty_line_ends_a_turn_and_adds_nothing(limit):
    paused = [each for line in LINES for each in (line, "")]
    assert pack(paused, "a.md", limit) == pack(LINES, "a.md", limit)
    assert len(list(packing(paused, "a.md", limit))) >= len(LINES)
