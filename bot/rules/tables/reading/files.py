"""Reading whatever a GM pastes or uploads: one table, or a whole collection of them."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.common import steps
from bot.common.display import counted
from bot.common.errors import Refusal
from bot.common.steps import Steps
from bot.common.text import fold, plain_marks, quoted
from bot.formats import json_file
from bot.formats.markdown_file import Note
from bot.formats.markdown_text import escaped
from bot.rules.tables.calls import Call
from bot.rules.tables.charts import Chart, require_few_rolls
from bot.rules.tables.found import (
    Collection,
    Found,
    as_credit,
    credit_in,
    names_for,
    require_few_tables,
    with_links_as_text,
)
from bot.rules.tables.reading import datasworn, foundry
from bot.rules.tables.reading.drafts import Draft, Reading, finished, goes_on_from, with_die
from bot.rules.tables.reading.headings import die_in, require_readable
from bot.rules.tables.reading.text import Finder, Piece, is_as_we_write_it, require_short

MAX_BYTES = 4 * 2**20
_MAX_NOTE, _MAX_LINES = 1_000_000, 30_000  # for anything but JSON

_JSON = re.compile(r"\s*(?:\[\s*)?\{\s*\"")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_WIDE_BRACKETS = re.compile("\uff3b{2}|\uff3d{2}")
_DICE_ROLLER = re.compile(r"`dice: ?(?:(\d{0,2})\[\[[^\]^]*\^([\w-]+)\]\]|([^`|]+))[^`]*`")
_Drafted = tuple[Piece, Draft | Refusal]
_CREDITS = ("credit", "credits", "author", "authors", "copyright", "source", "license", "licence")


def collection_in(
    text: str, file_name: str = "", die: str = "", by_column: bool = False
) -> Steps[Collection]:
    """It yields wherever it can be interrupted. `die` is for a table that names none."""
    kind = file_name.lower().rpartition(".")[2]
    text = _WIDE_BRACKETS.sub(lambda found: plain_marks(found[0]), _INVISIBLE.sub("", text))
    require_few_rolls(text)
    if kind == "json" or _JSON.match(text):
        return (yield from _from_json(text, die))
    if len(text) > _MAX_NOTE or text.count("\n") > _MAX_LINES:
        raise Refusal(
            f"That is past the limit of {_MAX_NOTE:,} characters or {_MAX_LINES:,} lines. Split it."
        )
    finder, note, die = Finder(by_column), Note({}, {}, []), die and _clean_die(die)
    if kind in ("csv", "tsv"):
        drafts = yield from _drafts_in(finder.in_a_spreadsheet(text))
    elif is_as_we_write_it(text):
        drafts = yield from _drafts_in(finder.as_we_write_it(text))
    else:
        note = Note.of(_with_dice_as_ours(text) if kind in ("md", "markdown") else text)
        drafts = yield from _drafts_in(finder.in_a_note(note))
    ids = _block_ids(note, [piece for piece, _ in drafts])
    paths = [path or (ids.get(at, ""),) for at, path in enumerate(_paths(drafts))]
    names = names_for(paths) if any(paths[0]) or paths[1:] else [""]
    said = (note.properties.get(key, "") for key in _CREDITS)
    credit = as_credit([*said, credit_in(finder.prose)])
    links = {fold(f"#{block}"): names[at] for at, block in ids.items()}
    depth = int(len({path[:1] for path in paths}) == 1 and len(paths) > 1)  # all share a title
    tables = []
    for (piece, draft), name, path in zip(drafts, names, paths, strict=True):
        yield
        found = Found(name=name, group="".join(path[depth:][:1]), credit=credit)
        try:
            reading = _read(piece, draft, die, is_alone=len(drafts) == 1)
            chart = reading.chart.renaming(links) if links else reading.chart
            tables.append(found.replace(chart=chart, notes=tuple(reading.notes)))
        except Refusal as refusal:
            tables.append(found.replace(problem=str(refusal)))
    notes = [f"Left out, as no table: {counted(len(finder.prose), 'line')} of text."]
    title = note.properties.get("title", "".join(paths[0][:depth]))
    return Collection(title=title, tables=tuple(tables), notes=tuple(notes if finder.prose else ()))


def _drafts_in(pieces: Iterable[Piece]) -> Steps[list[_Drafted]]:
    drafts: list[_Drafted] = []
    for piece in pieces:
        yield
        try:
            for draft in piece.drafts():
                above = drafts[-1][1] if drafts else None
                if isinstance(above, Draft) and goes_on_from(above, draft):
                    above.entries += draft.entries
                    above.notes.append(f"Its rows go on from line {draft.entries[0].number}.")
                else:
                    drafts.append((piece, draft))
        except Refusal as refusal:
            drafts.append((piece, refusal))
        require_few_tables(len(drafts))
    return drafts or [(Piece(list), Draft([]))]


def _paths(drafts: list[_Drafted]) -> list[tuple[str, ...]]:
    """A table's own title is wanted only where its heading has no name, or several tables."""
    under = Counter(piece.path for piece, _ in drafts)
    return [
        piece.path
        if isinstance(draft, Refusal) or (piece.path and under[piece.path] == 1)
        else (*piece.path, *draft.path)
        for piece, draft in drafts
    ]


def _read(piece: Piece, draft: Draft | Refusal, die: str, *, is_alone: bool) -> Reading:
    """Among several, `die` is only for those that cannot be read without it."""
    if isinstance(draft, Refusal):
        raise draft
    if draft.is_like_a_lookup and not is_alone:
        raise Refusal(
            "It has columns and no rolls, so it may be only for looking things up. If its rows are"
            " equally likely, add it by itself."
        )
    draft = replace(draft, mentions=[*draft.mentions, *piece.mentions])
    if die and not is_alone:
        with suppress(Refusal):
            return finished(draft)
    return finished(with_die(draft, die, overriding=is_alone) if die else draft)


def _clean_die(die: str) -> str:
    require_readable(die)
    if not ((named := die_in(die)) and named.is_alone):
        raise Refusal(f"{quoted(die)} is no die for a table. Give one such as d20, 2d6 or d66.")
    return die


def _with_dice_as_ours(text: str) -> str:
    """Obsidian's notes have links in double brackets, and rolls such as `dice: 1d4`."""

    def ours(found: re.Match[str]) -> str:
        times, block, dice = found.groups()
        return f"[[{Call(f'#{block}', times=int(times or 1)) if block else dice.strip()}]]"

    lines = (_DICE_ROLLER.sub(ours, line) if "`" in line else line for line in text.split("\n"))
    return "\n".join(with_links_as_text(line.replace("![[", "[[")) for line in lines)


def _block_ids(note: Note, pieces: list[Piece]) -> dict[int, str]:
    """By the place of the table that each stands under."""
    ends = {piece.last_line: place for place, piece in enumerate(pieces)}
    near = ((key, at) for key, line in note.block_ids.items() for at in range(line - 2, line + 1))
    return {ends[at]: key for key, at in near if at in ends}


def _from_json(text: str, die: str) -> Steps[Collection]:
    content = json_file.read_json(text, MAX_BYTES)
    yield
    if die:
        raise Refusal("A JSON file names its own dice. Leave the die out.")
    if datasworn.holds_tables(content):
        return (yield from datasworn.collection_in(content))
    if foundry.holds_tables(content):
        return (yield from foundry.collection_in(content))
    raise Refusal(
        "That JSON file has no tables that I know. I read Foundry's RollTables and Datasworn's"
        " oracles."
    )


def one_table(text: str) -> Found:
    """For a form or a pack, where the text is the rows of one table."""
    require_short(text)
    first, *others = steps.finished(collection_in(text)).tables
    if others:
        raise Refusal(f"That is {len(others) + 1} tables. Give the rows of one.")
    first.whole_chart()
    return first


def written(chart: Chart) -> str:
    """As text that reads back as the same table."""
    return "\n".join([chart.die, *(f"{row.span}: {escaped(row.text)}" for row in chart.rows)])
