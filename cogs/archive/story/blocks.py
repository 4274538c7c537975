"""The blocks of Discord's Markdown, which go line by line and so are not CommonMark's."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from cogs.archive.story.names import Names
from cogs.archive.story.spans import MAX_DEPTH, Span, spans_in

# A spoiler or a code block carries its line on past any line breaks in it.
_LINE = re.compile(r"(?:```.+?```|\|\|.+?\|\||\\[^\n]|[^\n\\`|]+|[^\n])*+(?:\n|\Z)", re.DOTALL)
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)+")
_LINE_START = re.compile(
    r"(?P<heading>#{1,3}) +(?=\S)|(?P<subtext>-#) +(?=\S)"
    r"|(?P<indent> {0,20})(?:[-*]|(?P<number>\d{1,4})\.) +(?=\S)"
)


class Block(NamedTuple):
    kind: Literal["paragraph", "heading", "subtext", "item"]
    spans: list[Span]
    quoted: bool
    depth: int = 0  # of an item in its list, from 0
    number: int | None = None  # of an item in a numbered list


def blocks(words: str, names: Names) -> Iterator[Block]:
    for quoted, lines in groupby(_lines(words), lambda line: line[0]):
        starts = ((_LINE_START.match(line), line) for _, line in lines)
        indents: list[int] = []
        for is_prose, group in groupby(starts, lambda pair: pair[0] is None):
            if is_prose:
                indents = []
                prose = "\n".join(line for _, line in group).strip()
                yield from (Block("paragraph", each, quoted) for each in _paragraphs(prose, names))
                continue
            for start, line in group:
                assert start is not None
                spans = list(spans_in(line[start.end() :], names))
                if start["indent"] is None:
                    indents = []
                    yield Block("heading" if start["heading"] else "subtext", spans, quoted)
                    continue
                indents = [*(n for n in indents if n < len(start["indent"])), len(start["indent"])]
                number = int(start["number"]) if start["number"] else None
                yield Block("item", spans, quoted, min(len(indents), MAX_DEPTH) - 1, number)


def _lines(words: str) -> Iterator[tuple[bool, str]]:
    """Each line, and whether it is quoted."""
    rest_is_quoted = False
    for found in _LINE.finditer(words.replace("\r\n", "\n")):
        line = found[0].removesuffix("\n")
        if rest_is_quoted:
            yield True, line
        elif line.startswith(">>> "):
            rest_is_quoted = True
            yield True, line[4:]
        elif line.startswith("> ") or line == ">":
            yield True, line[2:].replace("\n> ", "\n")
        else:
            yield False, line


def _paragraphs(prose: str, names: Names) -> Iterator[list[Span]]:
    """A blank line ends a paragraph. A style that runs across one is closed and opened again."""
    paragraph: list[Span] = []
    styles: list[Span] = []
    for span in spans_in(prose, names):
        if span.edge > 0:
            styles.append(span)
        elif span.edge < 0:
            styles.pop()
        if span.kind != "text" or "\n" not in span.text:
            paragraph.append(span)
            continue
        for place, text in enumerate(_BLANK_LINES.split(span.text)):
            if place:
                yield [*paragraph, *(style._replace(edge=-1) for style in reversed(styles))]
                paragraph = [*styles]
            if text:
                paragraph.append(Span("text", text))
    if paragraph:
        yield paragraph
