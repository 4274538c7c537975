"""A random table, written in each layout, reads back with the same odds."""

import csv
import io
import json
import random
from collections import Counter
from fractions import Fraction
from itertools import zip_longest

import pytest

from tests.tables.reading import odds, read, totals_of

DICE = ("1d6", "1d8", "1d20", "1d100", "2d6", "3d6", "1d8+d12", "d66", "4dF")
WORDS = ("Mist", "Two crows", "A ford, flooded", "Käse", "井戸", "3 coins", "Gold; lost", "Don't")
WIDE = str.maketrans("0123456789:~", "".join(map(chr, [*range(0xFF10, 0xFF1B), 0xFF5E])))


def a_table(draw):
    die = draw.choice(DICE)
    faces = sorted(totals_of(die))
    starts = sorted({0, *draw.sample(range(len(faces)), draw.randint(3, 6))})
    ends = [*starts[1:], len(faces)]
    spans = [(faces[a], faces[b - 1]) for a, b in zip(starts, ends, strict=True)]
    return die, [(*span, f"{draw.choice(WORDS)} {'abcdefg'[n]}") for n, span in enumerate(spans)]


def ways(die, low, high):
    return sum(count for total, count in totals_of(die).items() if low <= total <= high)


def span(low, high, between="-"):
    return str(low) if low == high else f"{low}{between}{high}"


def as_markdown(grid):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in grid]
    return "\n".join([lines[0], "|" + "---|" * len(grid[0]), *lines[1:]])


def as_csv(grid, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(grid)
    return text.getvalue()


def down(die, rows):
    return [[die, "Result"], *([span(a, b, "–"), text] for a, b, text in rows)]


def side_by_side(die, rows, across=False):
    head, *cells = down(die, rows)
    half = (len(cells) + 1) // 2
    parts = (cells[::2], cells[1::2]) if across else (cells[:half], cells[half:])
    return [head * 2, *(a + b for a, b in zip_longest(*parts, fillvalue=["", ""]))]


def lines(die, rows, form, between="-"):
    return "\n".join([die, *(form.format(span(a, b, between), text) for a, b, text in rows)])


def open_ended(die, rows):
    first, *middle, last = rows
    ends = f"{first[1]} or less: {first[2]}", f"{last[0]}+: {last[2]}"
    return "\n".join([die, ends[0], *lines(die, middle, "{}: {}").splitlines()[1:], ends[1]])


def weights(die, rows):
    return [["Result", "Weight"], *([text, ways(die, a, b)] for a, b, text in rows)]


def chances(die, rows):
    total = totals_of(die).total()
    return [["Chance", "Result"], *([f"{ways(die, a, b)} in {total}", t] for a, b, t in rows)]


def foundry(die, rows):
    results = [{"weight": ways(die, a, b), "range": [a, b], "text": text} for a, b, text in rows]
    return json.dumps({"name": "T", "formula": "" if die == "d66" else die, "results": results})


def datasworn(die, rows):
    rows = [{"roll": {"min": a, "max": b}, "text": text} for a, b, text in rows]
    oracle = {"name": "T", "dice": die, "rows": rows}
    return json.dumps({"datasworn_version": "0.1.0", "oracles": {"t": oracle}})


LAYOUTS = {
    "spaces.txt": lambda die, rows: lines(die, rows, "{} {}"),
    "dots.txt": lambda die, rows: lines(die, rows, "{}. {}", "–"),
    "dashes.txt": lambda die, rows: lines(die, rows, "{} - {}"),
    "bullets.md": lambda die, rows: "# " + lines(die, rows, "- **{}:** {}"),
    "french.txt": lambda die, rows: lines(die, rows, "{} {}", " à "),
    "wide.txt": lambda die, rows: "\n".join(
        [die, *(f"{span(a, b, '~')}:".translate(WIDE) + text for a, b, text in rows)]
    ),
    "open.txt": open_ended,
    "tabs.txt": lambda die, rows: as_csv(down(die, rows), "\t"),
    "down.md": lambda die, rows: as_markdown(down(die, rows)),
    "roll-last.md": lambda die, rows: as_markdown([row[::-1] for row in down(die, rows)]),
    "sideways.md": lambda die, rows: as_markdown(list(zip(*down(die, rows), strict=True))),
    "side-by-side.md": lambda die, rows: as_markdown(side_by_side(die, rows)),
    "across.md": lambda die, rows: as_markdown(side_by_side(die, rows, across=True)),
    "commas.csv": lambda die, rows: as_csv(down(die, rows)),
    "semicolons.csv": lambda die, rows: as_csv(down(die, rows), ";"),
    "ids.csv": lambda die, rows: as_csv([[n or "ID", *r] for n, r in enumerate(down(die, rows))]),
    "from-to.csv": lambda die, rows: as_csv([[die], ["From", "To", "Result"], *rows]),
    "weights.csv": lambda die, rows: as_csv(weights(die, rows)),
    "weights.md": lambda die, rows: as_markdown([row[::-1] for row in weights(die, rows)]),
    "chances.md": lambda die, rows: as_markdown(chances(die, rows)),
    "foundry.json": foundry,
    "datasworn.json": datasworn,
}


@pytest.mark.parametrize("file", LAYOUTS)
def test_the_odds_are_the_same(file):
    for seed in range(60):
        die, rows = a_table(random.Random(seed))
        total = totals_of(die).total()
        meant = Counter({text: Fraction(ways(die, a, b), total) for a, b, text in rows})
        text = LAYOUTS[file](die, rows)
        assert odds(read(text, file).chart) == meant, text
