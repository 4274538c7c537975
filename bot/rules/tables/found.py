"""The tables that one file holds, each with a name of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME, Frozen
from bot.common.text import clipped, fold, tidy
from bot.rules.dice.brackets import INLINE
from bot.rules.tables.charts import MAX_CREDIT, MAX_TABLES, Chart, problem_of

_CREDIT = re.compile(
    r"(?i)©|\(c\) ?\d|\bcopyright\b|\bcc[ -](?:by|0)|creative commons|\blicen[cs]ed under\b"
    r"|open game (?:licen[cs]e|content)|^(?:credits?|authors?|licen[cs]e|source): "
    r"|^(?:made |written )?by (?-i:[A-Z])"
)


class Found(Frozen):
    name: str
    group: str = ""  # the part of the file that it is in
    chart: Chart | None = None
    problem: str = ""  # why it has no chart
    notes: tuple[str, ...] = ()
    credit: Annotated[str, Field(max_length=MAX_CREDIT)] = ""

    def whole_chart(self) -> Chart:
        if self.chart is None:
            raise Refusal(self.problem)
        return self.chart


class Collection(Frozen):
    title: str = ""
    tables: tuple[Found, ...]
    notes: tuple[str, ...] = ()


def require_few_tables(count: int) -> None:
    if count > MAX_TABLES:
        raise Refusal(f"That holds over {MAX_TABLES:,} tables, the limit. Split it in two.")


def names_for(paths: Sequence[Sequence[str]]) -> list[str]:
    """Each takes as much of the end of its path as sets it apart from the others."""
    parts = [[*dict.fromkeys(filter(None, map(_as_a_name, path)))] or ["Table"] for path in paths]
    lengths = [1] * len(parts)
    while True:
        names = [_joined(path[-length:]) for path, length in zip(parts, lengths, strict=True)]
        rivals: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for name, path in zip(names, parts, strict=True):
            rivals[fold(name)].add(tuple(path))
        alike = (at for at, name in enumerate(names) if len(rivals[fold(name)]) > 1)
        if not (longer := [at for at in alike if lengths[at] < len(parts[at])]):
            break
        for at in longer:
            lengths[at] += 1
    taken: set[str] = set()
    return [free_name(name, taken) for name in names]


def _as_a_name(text: str) -> str:
    return tidy(text.replace("[", "(").replace("]", ")"))


def _joined(parts: Sequence[str]) -> str:
    """The longest part gives way first."""
    parts = [each for each, below in zip(parts, [*parts[1:], ""], strict=True) if each not in below]
    while (excess := len(": ".join(parts)) - MAX_NAME) > 0:
        longest = max(parts, key=len)
        room = max(len(longest) - excess, len(longest) // 2)
        parts[parts.index(longest)] = clipped(longest, room)
        parts = parts[1:] if room < 4 else parts
    return ": ".join(parts)


def free_name(name: str, taken: set[str]) -> str:
    """With a number after it, if need be. `taken` has folded names, and gains this one."""
    free, count = name, 1
    while fold(free) in taken:
        count += 1
        free = f"{name[: MAX_NAME - len(str(count)) - 3].rstrip()} ({count})"
    taken.add(fold(free))
    return free


def credit_in(lines: Iterable[str]) -> str:
    """Those of them that say whose it is."""
    return as_credit(line for line in lines if _CREDIT.search(line))


def as_credit(parts: Iterable[str]) -> str:
    credit = " · ".join(dict.fromkeys(filter(None, map(tidy, parts))))
    return credit[: MAX_CREDIT - 1] + "…" if credit[MAX_CREDIT:] else credit


def with_links_as_text(text: str) -> str:
    """Other programs put more than rolls between double brackets, such as [[Note|its name]]."""

    def shown(inline: re.Match[str]) -> str:
        return inline[1].rpartition("|")[2].lstrip("#/") if problem_of(inline[1]) else inline[0]

    return INLINE.sub(shown, text)
