"""Discord's Markdown as HTML that is also well-formed XML. Users' text is escaped only here."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from markupsafe import Markup

from cogs.archive.story.blocks import Block, blocks
from cogs.archive.story.names import Names
from cogs.archive.story.spans import Span

_STYLES = {
    "em": ("<em>", "</em>"),
    "strong": ("<strong>", "</strong>"),
    "underline": ("<u>", "</u>"),
    "strike": ("<s>", "</s>"),
    # Focus reveals it, so a tap or the keyboard does with no script.
    "spoiler": ('<span class="spoiler" tabindex="0"><span>', "</span></span>"),
    "link": ('<a href="{}" rel="noreferrer">', "</a>"),
}
_LEAVES = {
    "code": "<code>{}</code>",
    "listing": '<code class="listing">{}</code>',
    "mention": '<span class="mention">{}</span>',
    "roll": '<span class="mark">{}</span>',
}
_PARAGRAPHS = {"paragraph": "", "heading": ' class="subhead"', "subtext": ' class="subtext"'}
_OPENING_DOUBLE = re.compile(r'"(?<=[\s(\[—–‘]")|"(?<=\s\'")')
_OPENING_SINGLE = re.compile(r"'(?<=[\s(\[—–“]')")


def prose(words: str, names: Names) -> Markup:
    html: list[str] = []
    for quoted, group in groupby(blocks(words, names), lambda block: block.quoted):
        inner = "".join(_blocks(group))
        html.append(f"<blockquote>{inner}</blockquote>" if quoted else inner)
    return Markup("".join(html))


def curled(text: str, before: str = " ") -> str:
    """With a printer's quotes. `before` is the character that the text follows."""
    if '"' in text:
        text = _OPENING_DOUBLE.sub("“", before + text)[1:].replace('"', "”")
    if "'" in text:
        text = _OPENING_SINGLE.sub("‘", before + text)[1:].replace("'", "’")
    return text.replace("...", "…")


def _blocks(group: Iterable[Block]) -> Iterator[str]:
    for is_list, alike in groupby(group, lambda block: block.kind == "item"):
        if is_list:
            yield from _list(alike)
        else:
            for block in alike:
                yield f'<p{_PARAGRAPHS[block.kind]} dir="auto">{"".join(_line(block.spans))}</p>'


def _list(items: Iterable[Block]) -> Iterator[str]:
    lists: list[str] = []  # those that are open, each with its last item open
    for item in items:
        tag = "ul" if item.number is None else "ol"
        while len(lists) > item.depth + 1 or (len(lists) > item.depth and lists[-1] != tag):
            yield f"</li></{lists.pop()}>"
        if len(lists) > item.depth:
            yield "</li>"
        else:
            lists.append(tag)
            yield "<ul>" if item.number is None else f'<ol start="{item.number}">'
        yield f'<li dir="auto">{"".join(_line(item.spans))}'
    yield from (f"</li></{tag}>" for tag in reversed(lists))


def _line(spans: Iterable[Span]) -> Iterator[str]:
    before, links = " ", 0
    for span in spans:
        if span.kind == "link":
            links += span.edge
            if links > (span.edge > 0):  # HTML allows no link inside another
                continue
        if span.edge:
            tag = _STYLES[span.kind][span.edge < 0]
            yield tag.format(escape(span.text)) if span.text else tag
        elif span.kind == "text":
            text = span.text if links else curled(span.text, before)
            before = text[-1]
            yield escape(text).replace("\n", "<br/>")
        else:
            before = "x"  # a quote after it closes
            yield _LEAVES[span.kind].format(escape(span.text))
