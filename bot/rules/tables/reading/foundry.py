"""Foundry VTT's RollTables: one as it is exported, or any file that holds several."""

import re
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, Field

from bot.common.errors import Refusal
from bot.common.steps import Steps
from bot.common.text import quoted
from bot.formats.markdown_text import plain
from bot.rules.tables.charts import MAX_ROWS
from bot.rules.tables.found import (
    Collection,
    Found,
    credit_in,
    names_for,
    require_few_tables,
    with_links_as_text,
)
from bot.rules.tables.reading.drafts import Draft, Entry
from bot.rules.tables.reading.headings import die_in
from bot.rules.tables.reading.json_tables import Keys, Node, nodes_with, text_at, with_chart
from bot.rules.tables.reading.spans import Span, Weight
from bot.rules.tables.table_dice import faces_of, is_read_as_digits

_LINK = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_CELLS = re.compile(r"</?t(?:able|head|body|[rdh])\b[^>]*>")
_ROLL = re.compile(
    r"\[\[(?:/(?:r|roll|gmr|gmroll|br|sr|pr) )?([^\[\]#]+)(?:#[^\[\]]*)?\]\](?:\{([^{}]*)\})?"
)


# A widely used module keeps how many there are of a result here.
_BETTER_ROLLTABLES = AliasPath("flags", "better-rolltables", "brt-result-formula", "formula")


class _Result(Keys):
    range: tuple[int, int] | None = None
    weight: Annotated[int, Field(ge=0)] = 1
    text: str | None = None  # before version 13, which has a name and a description
    name: str | None = None
    description: str | None = None
    collection: str | None = Field(
        None, validation_alias=AliasChoices("documentUuid", "documentCollection", "collection")
    )
    target: str | None = Field(None, validation_alias=AliasChoices("documentId", "resultId"))
    count: str | int | None = Field(None, validation_alias=_BETTER_ROLLTABLES)


class _RollTable(Keys):
    formula: str | None = None
    replacement: bool = True
    results: list[_Result] = Field(max_length=MAX_ROWS)


def _tables(content: Any) -> list[Node]:
    return [
        path[-1]
        for path in nodes_with("results", content)
        if any(
            isinstance(each, dict) and {"range", "weight"} & {*each} for each in path[-1]["results"]
        )
    ]


def holds_tables(content: Any) -> bool:
    return bool(_tables(content))


def collection_in(content: Any) -> Steps[Collection]:
    require_few_tables(len(nodes := _tables(content)))
    names = names_for([[text_at(node, "name")] for node in nodes])
    by_id = {text_at(node, "_id"): name for node, name in zip(nodes, names, strict=True)}
    tables = []
    for node, name in zip(nodes, names, strict=True):
        yield
        about = map(plain, re.split(r"</p>|<br ?/?>|\n", text_at(node, "description")))
        found = Found(name=name, credit=credit_in(about))
        tables.append(with_chart(found, partial(_draft, node, by_id)))
    return Collection(tables=tuple(tables))


def _draft(node: Node, names: dict[str, str]) -> Draft:
    table = _RollTable.model_validate(node)
    once = "Foundry draws each of its rows only once. Here, use different when you roll several."
    notes = [] if table.replacement else [once]
    if about := _plain(text_at(node, "description")):
        notes.append(f"Its description, {quoted(about)}, is left out.")
    results = [(each, _text(each, names)) for each in table.results]
    if not table.formula:  # Foundry then works the ranges out from the weights
        entries = [
            Entry(place, text, weight=Weight(Fraction(each.weight), is_share=False))
            for place, (each, text) in enumerate(results, 1)
        ]
        return Draft(entries, notes=notes)
    named = die_in(table.formula)
    if not (named and named.is_alone) or "@" in table.formula:
        raise Refusal(f"A table cannot be rolled on {quoted(table.formula)}.")
    is_one_die = is_read_as_digits(named.die) and "+" not in table.formula  # d66 has 66 sides there
    die = f"1{named.die}" if is_one_die else named.die
    if is_read_as_digits(die):
        return Draft(
            [Entry(n, t, (Span(*r.range),)) for n, (r, t) in enumerate(results, 1) if r.range],
            [die],
            notes=notes,
        )
    return Draft(_entries(results, faces_of(die)[0], faces_of(die)[-1]), [die], notes=notes)


def _entries(results: list[tuple[_Result, str]], lowest: int, highest: int) -> list[Entry]:
    """Foundry draws every result whose range has the roll, so those that overlap are joined."""
    ranges = [(*each.range, text) for each, text in results if each.range]
    if len(ranges) < len(results):
        raise Refusal("One of its results has no “range”. Export it again from Foundry.")
    cuts = sorted({end for low, high, _ in ranges for end in (low, high + 1)})
    entries: list[Entry] = []
    for start, end in pairwise(cuts):
        if texts := [text for low, high, text in ranges if low <= start <= high]:
            is_first, is_last = start == cuts[0] < lowest, end == cuts[-1] > highest + 1
            low = min(lowest, end - 1) if is_first else start
            span = Span(low, max(highest, low) if is_last else end - 1, is_first, is_last)
            entries.append(Entry(len(entries) + 1, "; ".join(filter(None, texts)), (span,)))
    return entries


def _text(result: _Result, names: dict[str, str]) -> str:
    label, where = _plain(result.name or result.text or ""), result.collection or ""
    count = f"[[{result.count}]] × " if str(result.count or 1) != "1" else ""
    target = result.target or where.rpartition(".")[2]
    if target and (target in names or "RollTable" in where):
        return f"{count}[[table {names.get(target) or names_for([[label]])[0]}]]"
    return count + ": ".join(dict.fromkeys(filter(None, (label, _plain(result.description or "")))))


def _plain(html: str) -> str:
    def ours(roll: re.Match[str]) -> str:
        dice = f"[[{roll[1].strip()}]]"
        return f"{roll[2]} ({dice})" if roll[2] else dice

    text = _LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], _CELLS.sub(" ", html))
    return plain(with_links_as_text(_ROLL.sub(ours, text)))
