"""Where the marks of Discord's Markdown open and close."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"\\.|https?://[^\s|*]+"
    r"|(?P<block>```(?:[\w+-]{1,20}\n)?).+?```"
    r"|(?P<code>``?)[^`]+(?P=code)"
    r"|(?P<quote>^>>> )"
    r"|(?P<marks>\*{1,3}|_{1,3}|\|\||~~)",
    re.DOTALL | re.MULTILINE,
)
_SPOILER_OR_CODE = re.compile(r"(?s)```.*?```|`[^`\n]+`|\\.|(?P<spoiler>\|\|.+?\|\|)")


class MarkPair(NamedTuple):
    start: int  # of its opening mark
    end: int  # of its closing mark
    opener: str
    closer: str

    def holds(self, at: int) -> bool:
        return self.start < at < self.end


def pairs_in(text: str) -> list[MarkPair]:
    """A mark that is never closed is plain text to Discord, and makes no span."""
    spans, opened = [], dict[str, int]()
    for token in _TOKEN.finditer(text):
        if opener := token["block"] or token["code"]:
            closer = "```" if token["block"] else opener
            spans.append(
                MarkPair(*token.span(), opener + "\n" if opener == "```" else opener, closer)
            )
        elif token["quote"] and not any(span.opener == ">>> " for span in spans):
            spans.append(MarkPair(token.start(), len(text), ">>> ", ""))
        elif token["marks"]:
            spans += _pair_up(text, token, opened)
    return spans


def _pair_up(text: str, token: re.Match[str], opened: dict[str, int]) -> list[MarkPair]:
    """Close the open marks that this run of marks can, innermost first, and open the rest."""
    marks, at, closed = token[0], token.start(), []
    before, after = text[max(at - 1, 0) : at], text[token.end() : token.end() + 1]
    may_open = not (marks == "*" and after.isspace()) and not (marks == "_" and before.isalnum())
    may_close = not (marks == "*" and before.isspace()) and not (marks == "_" and after.isalnum())
    for mark in reversed(list(opened)):
        if may_close and (marks == mark or (len(token[0]) == 3 and marks.startswith(mark))):
            marks, at = marks[len(mark) :], at + len(mark)
            closed.append(MarkPair(opened.pop(mark), at, mark, mark))
    for mark in filter(None, (marks[:2], marks[2:]) if may_open else ()):
        opened[mark] = at
        at += len(mark)
    return closed


def spoilers_in(markdown: str) -> list[range]:
    """Where Discord may cover the text. Unlike `pairs_in`, it takes a doubtful case as covered."""
    found = _SPOILER_OR_CODE.finditer(markdown) if "||" in markdown else ()
    return [range(*each.span()) for each in found if each["spoiler"]]
