"""A few words of a post, as one line of plain text."""

import re
from bisect import bisect_left
from collections.abc import Callable

from bot.common.scripts import joined_forms, plain_letters
from bot.game.core.roster import MENTION
from bot.rules.dice import brackets

_MARKS = r"(?m)^ *(?:>>> |> |-# |#{1,3} )|\\(?=\W)|[*`]|~~|(?<!\w)_{1,3}|_{1,3}(?!\w)"
# Each after some text that it cannot match without, which is far quicker to look for.
_REWRITTEN = (
    ("||", re.compile(r"\|\|.+?\|\|", re.DOTALL), "(spoiler)"),
    ("[[", re.compile(brackets.ROLL), "🎲"),
    ("<", re.compile(r"<a?(:\w+:)\d+>"), r"\1"),
    ("<", re.compile(r"<(?:@&|#|t:)[^<>\s]+>"), "…"),
    ("://", re.compile(r"\[([^\[\]]+)\]\(<?https?://[^()\s]+\)"), r"\1"),
    ("://", re.compile(r"<?https?://\S+"), "(link)"),
    ("", re.compile(_MARKS), ""),
    ("\n", re.compile(r"(?<=\w) *+\n\s*+(?=\S)"), " / "),
)


def excerpt(
    markdown: str,
    limit: int,
    name_of: Callable[[int], str],
    around: re.Pattern[str] | None = None,
) -> str:
    """From its start, unless what it is shown for comes later. Spoilers stay hidden."""
    for needed, pattern, replacement in _REWRITTEN:
        if needed in markdown:
            markdown = pattern.sub(replacement, markdown)
    text = " ".join(markdown.split())
    found = around.search(text) if around and len(text) > limit else None
    if found and found.end() > limit * 3 // 4:
        start = max(found.start() - limit // 4, 0)
        space = text.rfind(" ", max(start - limit // 4, 0), start)  # some scripts have none
        text = "…" + text[space + 1 if space >= 0 else start :]
    text = MENTION.sub(lambda mention: f"@{name_of(int(mention[1]))}", text)
    if len(text) <= limit:
        return text
    cut = text.rfind(" ", limit // 2, limit)
    return text[: cut if cut > 0 else limit - 1].rstrip(" ,;:.") + "…"


def as_written(searched: str, text: str) -> re.Pattern[str] | None:
    """A searched word as this text spells it, to make an excerpt `around`."""
    # Search finds other forms of a word too, so only its start is looked for.
    wanted = joined_forms(plain_letters(searched))[0][:5]
    if not wanted or wanted not in plain_letters(text):
        return None
    end = bisect_left(range(len(text)), True, key=lambda at: wanted in plain_letters(text[:at]))
    start = bisect_left(range(end), True, key=lambda at: wanted not in plain_letters(text[at:end]))
    return re.compile(re.escape(text[start - 1 : end]))
