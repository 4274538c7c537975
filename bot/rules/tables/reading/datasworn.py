"""The oracles in a Datasworn file, such as Ironsworn's, with their rolls of each other."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, Field

from bot.common.model import MAX_NAME
from bot.common.steps import Steps
from bot.common.text import fold
from bot.formats.markdown_text import plain
from bot.rules.tables.calls import MAX_TIMES, Call
from bot.rules.tables.charts import MAX_ROWS
from bot.rules.tables.found import (
    Collection,
    Found,
    as_credit,
    names_for,
    require_few_tables,
)
from bot.rules.tables.reading.drafts import Draft, Entry
from bot.rules.tables.reading.json_tables import Keys, Node, nodes_with, text_at, with_chart
from bot.rules.tables.reading.spans import Span

_LINK = re.compile(r"\[([^\[\]]*)\]\((?:id|datasworn):([^()]*)\)")
_SLOT = re.compile(r"\{\{\w+[:>]([^{}]+)\}\}")
_NO_ORACLES = {
    "truths": "choices of truth",
    "site_themes": "site themes",
    "site_domains": "site domains",
}
_NO_ORACLES |= {"delve_sites": "sites' denizens"}


def _any_of(*keys: str | AliasPath) -> Any:
    """The format's versions spell some keys differently."""
    return Field(None, validation_alias=AliasChoices(*keys))


class _Roll(Keys):
    oracle: str | None = None  # None is the row's own
    auto: bool = False
    duplicates: str = "reroll"
    number_of_rolls: Annotated[int, Field(ge=1, le=MAX_TIMES)] = 1


class _Row(Keys):
    low: int | None = _any_of("min", AliasPath("roll", "min"))
    high: int | None = _any_of("max", AliasPath("roll", "max"))
    text: str | None = _any_of("text", "result")
    text2: str | None = _any_of("text2", "detail")
    text3: str | None = _any_of("text3", "description")
    template: str | None = _any_of(AliasPath("template", "text"), AliasPath("template", "result"))
    oracle_rolls: list[_Roll] | None = None


class _Oracle(Keys):
    dice: str = "1d100"
    rows: list[_Row] = Field(max_length=MAX_ROWS)


def holds_tables(content: Any) -> bool:
    return isinstance(content, dict) and "datasworn_version" in content and any(_oracles(content))


def _oracles(content: Node) -> list[tuple[Node, ...]]:
    return list(nodes_with("rows", content))


def collection_in(content: Node) -> Steps[Collection]:
    require_few_tables(len(oracles := _oracles(content)))
    paths = [_path(nodes) for nodes in oracles]
    uses = Counter(path[-1] for path in paths if path)
    names = names_for([_with_context(p, n[-1], uses) for p, n in zip(paths, oracles, strict=True)])
    by_id = {text_at(n[-1], "_id", "id"): name for n, name in zip(oracles, names, strict=True)}
    tables = []
    for nodes, path, name in zip(oracles, paths, names, strict=True):
        yield
        found = Found(name=name, group=_group(content, nodes, path), credit=_credit(nodes))
        tables.append(with_chart(found, partial(_draft, nodes[-1], name, by_id)))
    others = [words for key, words in _NO_ORACLES.items() if content.get(key)]
    notes = [f"Left out, since they are no oracles: its {', '.join(others)}."] if others else []
    return Collection(title=text_at(content, "title"), tables=tuple(tables), notes=tuple(notes))


def _path(nodes: tuple[Node, ...]) -> list[str]:
    names = (text_at(node, "name").removesuffix(" Oracles") for node in nodes[1:])
    return list(filter(None, names))


def _with_context(path: list[str], oracle: Node, uses: Counter[str]) -> list[str]:
    """A name such as "Space" or "Table A" says little without its headings before it."""
    *_, parent, name = ["", "", *path]
    is_column = text_at(oracle, "oracle_type").startswith("column")
    is_vague = is_column or uses[name] > 1 or " " not in name or name.startswith("Table ")
    if not is_vague or (uses[name] == 1 and (parent in ("", "Core") or name in parent)):
        return path
    endings = (path[start:] for start in range(len(path)))
    parts = ([a for a, b in pairwise([*each, ""]) if a not in b] for each in endings)
    fitting = next((each for each in map(": ".join, parts) if len(each) <= MAX_NAME), name)
    return [*path[:-1], fitting]


def _group(content: Node, nodes: tuple[Node, ...], path: list[str]) -> str:
    part = next((key for key, each in content.items() if each is nodes[1]), "") if nodes[1:] else ""
    return "".join(path[:1]) if part == "oracles" else part.capitalize()


def _credit(nodes: tuple[Node, ...]) -> str:
    """Parts of one file may have different licences."""
    given = (node.get("_source") or node.get("source") for node in reversed(nodes))
    source = next((each for each in given if isinstance(each, dict)), nodes[0])
    authors = source.get("authors")
    people = (
        [each for each in authors if isinstance(each, dict)] if isinstance(authors, list) else []
    )
    by = ", ".join(text_at(person, "name") for person in people)
    return as_credit([text_at(source, "title"), by and f"by {by}", text_at(source, "license")])


def _draft(node: Node, name: str, names: dict[str, str]) -> Draft:
    oracle = _Oracle.model_validate(node)
    entries = [
        Entry(place, _text(row, name, names), (Span(row.low, row.high),))
        for place, row in enumerate(oracle.rows, 1)
        if row.low is not None and row.high is not None  # else it never comes up in this column
    ]
    return Draft(entries, [oracle.dice])


def _text(row: _Row, own: str, names: dict[str, str]) -> str:
    """What the file would have rolled at once is rolled. Other links name their table."""
    rolls = [each for each in row.oracle_rolls or () if not each.oracle or each.oracle in names]
    calls = {
        each.oracle: f"[[{_call(each, names[each.oracle] if each.oracle else own)}]]"
        for each in rolls
        if each.auto
    }
    slots = _SLOT.findall(row.template or "")
    if row.template and all(each in names for each in slots):
        return plain(_SLOT.sub(lambda slot: f"[[{Call(names[slot[1]])}]]", row.template))

    def linked(link: re.Match[str]) -> str:
        return calls.pop(link[2], link[1])

    parts = (_LINK.sub(linked, each or "") for each in (row.text, row.text2, row.text3))
    text = " · ".join(filter(None, (plain(re.sub(r"\n+ *\* ", " • ", each)) for each in parts)))
    if calls:
        text = f"{text}{'' if text.endswith('.') else ':'} {', '.join(calls.values())}"
    others = [names[each.oracle] for each in rolls if each.oracle and not each.auto]
    unnamed = [each for each in others if fold(each) not in fold(text)]
    return f"{text} (see {', '.join(unnamed)})" if unnamed else text


def _call(roll: _Roll, name: str) -> Call:
    times = roll.number_of_rolls
    return Call(name, times=times, different=times > 1 and roll.duplicates == "reroll")
