"""Splitting a long post into messages without breaking its spoilers, italics or code blocks."""

import re
from typing import NamedTuple

from bot.ui.markdown import page_end

_ROOM = 70  # for every kind of mark to be opened at a page's start and closed at its end
_TOKEN = re.compile(
    r"\\.|https?://[^\s|*]+"
    r"|(?P<block>```(?:[\w+-]{1,20}\n)?).+?```"
    r"|(?P<code>``?)[^`]+(?P=code)"
    r"|(?P<quote>^>>> )"
    r"|(?P<marks>\*{1,3}|_{1,3}|\|\||~~)",
    re.DOTALL | re.MULTILINE,
)


class _Span(NamedTuple):
    start: int  # of its opening mark
    end: int  # of its closing mark
    opener: str
    closer: str

    def holds(self, at: int) -> bool:
        return self.start < at < self.end


def split(text: str, limit: int) -> list[str]:
    """What is open at the end of one page is closed there, and opened again on the next."""
    if len(text) <= limit:
        return [text]
    spans, start = sorted(_spans(text)), 0
    pages: list[str] = []
    while start < len(text):
        reopened = "".join(span.opener for span in spans if span.holds(start))
        if len(reopened) + len(text) - start <= limit:
            return [*pages, reopened + text[start:]]
        end = _outside_marks(text, page_end(text, start, limit - _ROOM), spans)
        closers = [span.closer for span in reversed(spans) if span.holds(end)]
        pages.append(reopened + text[start:end].rstrip() + "".join(closers))
        # Italics cannot start with a space, but the lines of a code block keep their indent.
        gap = re.compile(r"\s?" if "```" in closers else r"\s*").match(text, end)
        start = gap.end() if gap else end
    return pages


def _outside_marks(text: str, cut: int, spans: list[_Span]) -> int:
    """Move a cut that would split a mark, or leave one with nothing inside it."""
    for span in spans:
        if span.holds(cut) and not text[span.start + len(span.opener) : cut].strip():
            return span.start or cut
    for span in reversed(spans):
        if span.holds(cut) and span.end - cut <= len(span.closer) + 1:
            cut = span.end
    return cut


def _spans(text: str) -> list[_Span]:
    """A mark that is never closed is plain text to Discord, and makes no span."""
    spans, opened = [], dict[str, int]()
    for token in _TOKEN.finditer(text):
        if opener := token["block"] or token["code"]:
            closer = "```" if token["block"] else opener
            spans.append(_Span(*token.span(), opener + "\n" if opener == "```" else opener, closer))
        elif token["quote"] and not any(span.opener == ">>> " for span in spans):
            spans.append(_Span(token.start(), len(text), ">>> ", ""))
        elif token["marks"]:
            spans += _pair_up(text, token, opened)
    return spans


def _pair_up(text: str, token: re.Match[str], opened: dict[str, int]) -> list[_Span]:
    """Close the open marks that this run of marks can, innermost first, and open the rest."""
    marks, at, closed = token[0], token.start(), []
    before, after = text[max(at - 1, 0) : at], text[token.end() : token.end() + 1]
    may_open = not (marks == "*" and after.isspace()) and not (marks == "_" and before.isalnum())
    may_close = not (marks == "*" and before.isspace()) and not (marks == "_" and after.isalnum())
    for mark in reversed(list(opened)):
        if may_close and (marks == mark or (len(token[0]) == 3 and marks.startswith(mark))):
            marks, at = marks[len(mark) :], at + len(mark)
            closed.append(_Span(opened.pop(mark), at, mark, mark))
    for mark in filter(None, (marks[:2], marks[2:]) if may_open else ()):
        opened[mark] = at
        at += len(mark)
    return closed
