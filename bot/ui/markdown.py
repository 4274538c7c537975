"""Discord's Markdown. Anything that a user may have typed goes through `esc`."""

import re

from bot.common.display import Gauge
from bot.game.core.report import Line, Mark

# discord.py's escape_markdown leaves mentions live and skips what is inside a masked link.
_MARKUP = re.compile(
    r"(?P<url>https?://[^\s<>*|`\[\]\\]+)|[\\*_~|`\[\]<]"
    r"|^ *(?:>|#(?=#* )|-(?=#? )|\d+\.(?= ))",  # quotes, headings, and lists, which are renumbered
    re.MULTILINE,
)
_MAY_BE_MARKUP = re.compile(r"[\\*_~|`\[\]<\n]")
_BARE_BARS = re.compile(r"(?<!\\)\|\|")


def esc(text: str) -> str:
    if text[:1].isalpha() and not _MAY_BE_MARKUP.search(text):  # as most is, and far quicker
        return text
    return _MARKUP.sub(lambda m: m["url"] or f"{m[0][:-1]}\\{m[0][-1]}", text)


def bold(text: str) -> str:
    return f"**{esc(text)}**"


def spoiler(markdown: str) -> str:
    """A spoiler inside would end it early, so that loses its own marks."""
    return f"||{_BARE_BARS.sub('', markdown)}||"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def span(first: str, last: str, limit: int) -> str:
    """The label of one stretch of a long list. `limit` is for each name."""
    return f"{clip(first, limit)} to {clip(last, limit)}"


def short_name(name: str, limit: int) -> str:
    """It keeps the number that tells one copy from another."""
    number = re.search(r" \d{1,3}$|$", name)
    assert number
    return clip(name[: number.start()], limit - len(number[0])) + number[0]


def when(moment: int | str) -> str:
    return f"<t:{moment}:R>"


def deadline(moment: int | str) -> str:
    return f"<t:{moment}:f> ({when(moment)})"


def user(user_id: int | str) -> str:
    return f"<@{user_id}>"


def link(label: str, post: str | None) -> str:
    return f"[{label}](https://discord.com/channels/{post})" if post else label


def line(parts: Line) -> str:
    if isinstance(parts, str):
        return esc(parts)
    return "".join(esc(part) if isinstance(part, str) else _mark(part) for part in parts)


def _mark(mark: Mark) -> str:
    return {
        "time": deadline(mark.value),
        "user": user(mark.value),
        "role": f"<@&{mark.value}>",
        "channel": f"<#{mark.value}>",
        "post": link("this post", str(mark.value)),
        "markdown": str(mark.value),  # prose that its author styled, shown as a post would be
        "small": small(str(mark.value)),
    }[mark.kind]


def small(text: str) -> str:
    """A whole line in small type."""
    return text and f"-# {esc(text)}"


def bar(value: float, maximum: float, cells: int = 10) -> str:
    """Empty only at zero, and full only at the maximum."""
    filled = round(cells * value / maximum) if maximum else 0
    if 0 < value < maximum:
        filled = min(max(filled, 1), cells - 1)
    return "▰" * filled + "▱" * (cells - filled)


def gauge(reading: Gauge, cells: int = 10) -> str:
    filled = bar(reading.value - reading.lowest, reading.maximum - reading.lowest, cells)
    return f"{filled} {esc(reading.figures)}"


def short_gauge(reading: Gauge) -> str:
    """For a laid-out card, whose larger type would wrap a whole one at 320 px."""
    return gauge(reading, 6)


def pages(text: str, limit: int) -> list[str]:
    """Split between lines where possible, then between words. Nothing is dropped."""
    found, start = [], 0
    while len(text) - start > limit:
        end = page_end(text, start, limit)
        found.append(text[start:end])
        start = end
        while text.startswith(("\n", " "), start):
            start += 1
    return [*found, text[start:]] if start < len(text) or not found else found


def page_end(text: str, start: int, limit: int) -> int:
    window = text[start : start + limit + 1]
    breaks = (window.rfind(gap, limit // 3) for gap in ("\n", " "))
    cut = next((at for at in breaks if at > 0), limit)
    # An odd backslash would be parted from the character that it escapes.
    return start + cut - (cut - len(window[:cut].rstrip("\\"))) % 2
