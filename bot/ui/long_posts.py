"""Splitting a long post into messages without breaking its spoilers, italics or code blocks."""

import re

from bot.formats.markdown_marks import MarkPair, pairs_in
from bot.ui.markdown import page_end

_ROOM = 70  # for every kind of mark to be opened at a page's start and closed at its end


def split(text: str, limit: int) -> list[str]:
    """What is open at the end of one page is closed there, and opened again on the next."""
    if len(text) <= limit:
        return [text]
    spans, start = sorted(pairs_in(text)), 0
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


def _outside_marks(text: str, cut: int, spans: list[MarkPair]) -> int:
    """Move a cut that would split a mark, or leave one with nothing inside it."""
    for span in spans:
        if span.holds(cut) and not text[span.start + len(span.opener) : cut].strip():
            return span.start or cut
    for span in reversed(spans):
        if span.holds(cut) and span.end - cut <= len(span.closer) + 1:
            cut = span.end
    return cut
