"""A few words of a post, as one line of plain text."""

import re
from collections.abc import Callable

from bot.game.core.roster import MENTION

_REWRITTEN = {
    re.compile(r"\|\|.+?\|\|", re.DOTALL): "(spoiler)",
    re.compile(r"\[\[[^\[\]\n]+\]\]"): "🎲",
    re.compile(r"<a?(:\w+:)\d+>"): r"\1",
    re.compile(r"<(?:@&|#|t:)[^<>\s]+>"): "…",
    re.compile(r"\[([^\[\]]+)\]\(<?https?://[^()\s]+\)"): r"\1",
    re.compile(r"<?https?://\S+"): "(link)",
    re.compile(r"(?m)^ *(?:>>> |> |-# |#{1,3} )|\\(?=\W)|[*`]|~~|(?<!\w)_{1,3}|_{1,3}(?!\w)"): "",
    re.compile(r"(?<=\w) *+\n\s*+(?=\S)"): " / ",
}


def excerpt(
    markdown: str,
    limit: int,
    name_of: Callable[[int], str],
    around: re.Pattern[str] | None = None,
) -> str:
    """From its start, unless what it is shown for comes later. Spoilers stay hidden."""
    for pattern, replacement in _REWRITTEN.items():
        markdown = pattern.sub(replacement, markdown)
    text = " ".join(markdown.split())
    found = around.search(text) if around and len(text) > limit else None
    if found and found.end() > limit * 3 // 4:
        text = "…" + text[text.rfind(" ", 0, max(found.start() - limit // 4, 0)) + 1 :]
    text = MENTION.sub(lambda mention: f"@{name_of(int(mention[1]))}", text)
    if len(text) <= limit:
        return text
    cut = text.rfind(" ", limit // 2, limit)
    return text[: cut if cut > 0 else limit - 1].rstrip(" ,;:.") + "…"
