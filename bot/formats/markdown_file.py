"""A Markdown note, as its tables and its other lines, each under its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from bot.common.text import fold
from bot.formats.markdown_text import plain
from bot.formats.spreadsheets import Row

_OUTLINE = MarkdownIt("zero").enable(["table", "heading", "lheading"]).disable("inline")
_MAY_HAVE_MARKS = re.compile(r"(?m)^ *(?:#|[-=:| ]+$)")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:[\w -]+:.*\n)(?:.*\n){0,200}?)---[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"(?m)^([\w -]+):(.*(?:\n[ \t]*- .*)*)")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|%%.*?%%", re.DOTALL)
# A table in a code block or a quotation is still a table.
_FRAME = re.compile(r"(?m)^ *(?:```|~~~)[\w-]* *$|^(?:> |>(?![\d=]))+(?:\[!\w+\][-+]? *)?")
_BLOCK_ID = re.compile(r"(?:^| )\^([a-zA-Z][\w-]*|(?=\d*[a-z])\w{6}) *$")


@dataclass(frozen=True)
class Block:
    """A table, or a run of other lines with no blank one among them. Cells keep their marks."""

    headings: tuple[str, ...]  # those that it stands under, outermost first
    section: int  # the line of the nearest of them, or 0
    rows: list[Row]  # numbered by line. A table's first is its head; other lines have one cell
    is_table: bool


@dataclass(frozen=True)
class Note:
    properties: dict[str, str]  # from its front matter, by folded key
    block_ids: dict[str, int]  # the line of each name that Obsidian gives to what is above it
    lines: list[str]  # with what is not part of its text made blank

    @classmethod
    def of(cls, text: str) -> "Note":
        text, properties = "\n".join(text.splitlines()), {}
        if front := _FRONT_MATTER.match(text):
            for key, value in _PROPERTY.findall(front[1]):
                values = (each.strip(" \t\"'[]") for each in re.split(r"\n\s*- ", value))
                properties[fold(key)] = ", ".join(filter(None, values))
            text = _blank(front) + text[front.end() :]
        lines, block_ids = _FRAME.sub("", _COMMENT.sub(_blank, text)).split("\n"), {}
        for place, line in enumerate(lines):
            if "^" in line and (found := _BLOCK_ID.search(line)):
                lines[place], block_ids[found[1]] = line[: found.start()], place + 1
        return cls(properties, block_ids, lines)

    def blocks(self) -> Iterator[Block]:
        """It parses a paragraph at a time, so a long note can be read in steps."""
        above: list[tuple[int, str]] = []
        section = 0
        for kind, rows in self._pieces():
            if kind in ("table", "text"):
                yield Block(tuple(title for _, title in above), section, rows, kind == "table")
            else:
                level, section = int(kind[1]), rows[0].number
                above = [*(each for each in above if each[0] < level), (level, rows[0].cells[0])]

    def _pieces(self) -> Iterator[tuple[str, list[Row]]]:
        every = (Row(number, [line]) for number, line in enumerate(self.lines, 1))
        for is_filled, rows in groupby(every, lambda row: bool(row.cells[0].strip())):
            if is_filled:
                yield from _pieces_of(list(rows))


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _pieces_of(rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    """Each heading, as "h1" to "h6", each "table", and the "text" between them."""
    text, done = "\n".join(row.cells[0].strip() for row in rows), 0
    tokens = _OUTLINE.parse(text) if _MAY_HAVE_MARKS.search(text) else []
    for place, token in enumerate(tokens):
        if token.type not in ("table_open", "heading_open") or not token.map:
            continue
        start, end = token.map
        if token.type == "table_open":
            piece = [_with_cells(row) for row in (rows[start], *rows[start + 2 : end])]
        elif end - start <= 2 and not _is_a_row(rows[start].cells[0]):
            piece = [Row(rows[start].number, [plain(tokens[place + 1].content)])]
        else:
            continue  # a list with a rule under it
        if rows[done:start]:
            yield "text", rows[done:start]
        yield token.tag, piece
        done = end
    if rows[done:]:
        yield "text", rows[done:]


def _is_a_row(line: str) -> bool:
    return "\t" in line.strip() or bool(re.match(r"\s*(?:[-*+] |#,|#;|\d+[ .):-])", line))


def cells_of(line: str) -> list[str]:
    """All of them, where Markdown would drop those that its table's head has no place for."""
    cells = escapedSplit(re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    return [cell.strip() for cell in cells]


def _with_cells(row: Row) -> Row:
    return Row(row.number, cells_of(row.cells[0]))
