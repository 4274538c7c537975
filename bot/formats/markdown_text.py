"""One line of Markdown as plain words, and back."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bot.common.text import tidy

_MARKS = re.compile(r"[\\*_`\[<&]")
_ROLL = r"\[\[[^\[\]]+\]\]"
# In 1d6*10, the star is a sum's.
_AS_WRITTEN = re.compile(rf"{_ROLL}|(?<=[\d)\]])\*(?=[\d(])")
_ROLL_OR_MARK = re.compile(rf"({_ROLL})|[\\*_`\[\]<&]")
_FOOTNOTE = re.compile(r"(?<!\\)(?:<sup>[^<]{0,20}</sup>|\[\^\w+\])")  # or 10¹ would become 101
_TAG = re.compile(
    r"(?i)</?(?:(?P<space>br|p|div|li|ul|ol|hr|h\d)|a|b|i|u|em|strong|span|sup|sub|small|img|font)"
    r"(?: [^>]*)?/?>"
)


def _as_written(state: StateInline, silent: bool) -> bool:
    if found := _AS_WRITTEN.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


_INLINE = MarkdownIt("commonmark")
_INLINE.inline.ruler.before("emphasis", "as_written", _as_written)


def plain(markdown: str) -> str:
    """Less its emphasis, footnotes, addresses and common HTML. [[Rolls]] stay as they are."""
    if not _MARKS.search(markdown):
        return tidy(markdown)
    words = []
    for token in _INLINE.parseInline(_FOOTNOTE.sub("", markdown))[0].children or ():
        tag = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
        if token.type.endswith("break") or (tag and tag["space"]):
            words.append(" ")
        elif not tag:
            words.append(token.content)
    return tidy("".join(words))


def escaped(text: str) -> str:
    """What `plain` turns into this text."""
    if plain(text) == text:
        return text
    return _ROLL_OR_MARK.sub(lambda found: found[1] or f"\\{found[0]}", text)
