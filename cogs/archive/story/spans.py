"""What is inside a line of Discord's Markdown: markdown-it, with rules for Discord's own marks.

Its rules for raw HTML, images and entities are off, so those stay text.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import link
from markdown_it.rules_inline.state_inline import Delimiter, StateInline

from bot.game.core.documents.characters import URL_PATTERN
from cogs.archive.story.names import REFERENCE, Names

Style = Literal["em", "strong", "underline", "strike", "spoiler", "link"]
Leaf = Literal["text", "code", "listing", "mention", "roll"]

MAX_DEPTH = 8  # of styles within styles, and of lists. XML readers refuse a very deep document
_SIGNS = r"*_~|`\[\]<\\:"  # where a rule can begin. Line breaks stay in the text
_SIMPLE = re.compile(
    rf"([^{_SIGNS}]*+)(?<!\S)(\*\*?|__?|~~|\|\|)(?!\s)([^{_SIGNS}]++)(?<!\s)\2(?![^\s.,!?])"
)
_SIMPLE_STYLES: dict[str, Style] = {
    "*": "em",
    "_": "em",
    "**": "strong",
    "__": "underline",
    "~~": "strike",
    "||": "spoiler",
}
_RUN = re.compile(r"\*+|_+|~+|\|+")
_PAIRED = {ord("~"): "strike", ord("|"): "spoiler"}
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_LISTING = re.compile(r"```(?:[\w+#-]{0,20}\n)?(.+?)```", re.DOTALL)
_ROLL = re.compile(r"\[\[([^\[\]\n]{1,400})\]\]")
_ROLL_COMMAND = re.compile(r"(?i)^\s*/?(?:check|task)\s+(?:skill\s*[:=]\s*)?")
_ROLL_OPTION = re.compile(r"(?i)(?<![ ,])[ ,]++(?:\w+ ?[:=]|(?:effort|diff|vs)\b)")
_MASKED = re.compile(r"\[[^\[\]]{1,500}\]\(<?https?://[^\s\[\]]{1,2000}\)")
_ADDRESS = re.compile(r"://[^\s<>*|`\[\]\"“”]{1,2000}")
_URL = re.compile(URL_PATTERN)


class Span(NamedTuple):
    """Some text, or with `edge` the start (1) or end (-1) of a style. A link's text is its URL."""

    kind: Style | Leaf
    text: str = ""
    edge: int = 0


def spans_in(text: str, names: Names) -> Iterator[Span]:
    """Plain words in one pair of marks, which is most styling, are read without the slow parser."""
    start = 0
    while simple := _SIMPLE.match(text, start):
        before, mark, inside = simple.groups()
        style, start = _SIMPLE_STYLES[mark], simple.end()
        if before:
            yield Span("text", before)
        yield from (Span(style, "", 1), Span("text", inside), Span(style, "", -1))
    yield from _parsed(text[start:], names)


def _parsed(text: str, names: Names) -> Iterator[Span]:
    styles: list[Span] = []
    for token in _PARSER.inline.parse(text, _PARSER, {"names": names}, []):
        if token.nesting > 0:
            style = "underline" if token.markup == "__" else _KINDS[token.type]
            styles.append(Span(style, str(token.attrs.get("href", "")), 1))
            if len(styles) <= MAX_DEPTH or style == "spoiler":
                yield styles[-1]
        elif token.nesting < 0:
            style, url, _ = styles.pop()
            if len(styles) < MAX_DEPTH or style == "spoiler":
                yield Span(style, url, -1)
        elif token.content:
            yield Span(_KINDS.get(token.type, "text"), token.content)


def _delimiters(state: StateInline, silent: bool) -> bool:
    """As in Discord, a doubled mark opens or closes whatever stands beside it."""
    run = None if silent else _RUN.match(state.src, state.pos, state.posMax)
    if run is None:
        return False
    mark, length = run[0][0], len(run[0])
    if mark in "~|" and length >= 2:
        pieces = [mark * 2]
    elif mark in "*_" and length <= 6:
        pieces = [mark] * length
    else:
        state.append_pending(run[0])
        state.pos = run.end()
        return True
    opens = closes = True
    if mark in "*_" and length != 2:
        opens, closes, _ = state.scanDelims(state.pos, mark == "*")
    for piece in pieces:
        state.push("text", "", 0).content = piece
        state.delimiters.append(
            Delimiter(
                marker=ord(mark),
                length=length if mark in "*_" else 0,
                token=len(state.tokens) - 1,
                end=-1,
                open=opens,
                close=closes,
            )
        )
        state.pos += len(piece)
    return True


def _pair_up(state: StateInline) -> None:
    """markdown-it has matched the marks, and makes styles only of `*` and `_`."""
    in_links = (meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta)
    for delimiters in (state.delimiters, *in_links):
        for opener in delimiters:
            if opener.end >= 0 and opener.marker in _PAIRED:
                first, last = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                first.type = last.type = _PAIRED[opener.marker]
                first.nesting, last.nesting = 1, -1


def _rule(
    kind: str, pattern: re.Pattern[str], shown: Callable[[re.Match[str], Names], str]
) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        found = pattern.match(state.src, state.pos, state.posMax)
        if found is None:
            return False
        if not silent:
            state.push(kind, "", 0).content = shown(found, state.env["names"])
        state.pos = found.end()
        return True

    return rule


def _roll_label(roll: re.Match[str], names: Names) -> str:
    """The skill or the dice, without the options that were typed after them."""
    typed = _ROLL_COMMAND.sub("", " ".join(roll[1].split()))
    return names.plain(_ROLL_OPTION.split(typed, maxsplit=1)[0]) or "roll"


def _masked_link(state: StateInline, silent: bool) -> bool:
    """markdown-it's own rule is slow to give up on a run of brackets, so few reach it."""
    return bool(_MASKED.match(state.src, state.pos, state.posMax)) and link(state, silent)


def _bare_link(state: StateInline, silent: bool) -> bool:
    if (
        silent
        or state.linkLevel
        or not (rest := _ADDRESS.match(state.src, state.pos, state.posMax))
    ):
        return False
    scheme = next((each for each in ("https", "http") if state.pending.endswith(each)), "")
    tail = rest[0].rstrip(".,;:!?'_~" if "(" in rest[0] else ".,;:!?'_~)")
    if scheme and _PARSER.validateLink(url := _PARSER.normalizeLink(scheme + tail)):
        state.pending = state.pending.removesuffix(scheme)
        state.push("link_open", "a", 1).attrs = {"href": url}
        state.push("text", "", 0).content = scheme + tail
        state.push("link_close", "a", -1)
    else:  # passed over whole, or each :// inside it would be tried in turn
        state.append_pending(tail)
    state.pos += len(tail)
    return True


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("zero", {"maxNesting": MAX_DEPTH})
        self.enable(["escape", "backticks", "emphasis", "link", "autolink"])
        self.inline.ruler.at("link", _masked_link)
        self.inline.ruler.at("escape", _rule("text", _ESCAPED, lambda found, _: found[1]))
        added = {
            "delimiters": _delimiters,
            "listing": _rule("listing", _LISTING, lambda found, _: found[1].strip("\n")),
            "roll": _rule("roll", _ROLL, _roll_label),
            "mention": _rule("mention", REFERENCE, lambda found, names: names.shown(found)),
            "bare_link": _bare_link,
        }
        for name, rule in added.items():
            self.inline.ruler.before("escape", name, rule)
        self.inline.ruler2.after("balance_pairs", "pair_up", _pair_up)
        self.inline.ruler2.disable("fragments_join")
        self.inline.terminator_re = re.compile(f"[{_SIGNS}]")

    def validateLink(self, url: str) -> bool:  # noqa: N802 - markdown-it's name
        return _URL.match(url) is not None and url.count("#") <= 1


_KINDS: dict[str, Style | Leaf] = {
    "em_open": "em",
    "strong_open": "strong",
    "link_open": "link",
    "strike": "strike",
    "spoiler": "spoiler",
    "code_inline": "code",
    "listing": "listing",
    "mention": "mention",
    "roll": "roll",
}
_PARSER = _Parser()
