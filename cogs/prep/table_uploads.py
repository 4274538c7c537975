"""Adding tables: the form, the file, and choosing among those that a file holds."""

from itertools import groupby

import discord

from bot.common import lazy
from bot.common.display import counted
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.formats.uploads import read_text
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep import routes, table_collections, tables
from bot.rules.tables.found import Found
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.controls import Asked, control
from bot.ui.form import LONGEST_FORM, Choice, Field, Question, Toggle, Upload
from bot.ui.markdown import span
from bot.ui.outgoing.reply import Reply
from bot.ui.uploads import as_gm, worker

_EXAMPLE = "1-3 Dust\n4-5 [[1d4+1]] pilgrims\n6 [[table Weather]]"
_MENUS = 4  # which leaves a form room for one more question


@control("table-upload")
async def add(
    reply: Reply,
    by_column: bool = False,
    *,
    name: str = "",
    text: str | None = None,
    file: discord.Attachment | None = None,
    die: str = "",
    shared: bool = False,
) -> None:
    await lazy.load("bot.rules.tables.reading.files")
    from bot.rules.tables.reading import files

    await reply.run(as_gm, "add a table")
    if text and file:
        raise Refusal("Give rows or a file, not both.")
    text = read_text(await reply.download(file, files.MAX_BYTES)) if file else text or ""
    steps = files.collection_in(text, file.filename if file else "", die, by_column)
    await reply.play(table_collections.take, name, await worker().run(steps), shared)


@add.form_opened_by("table-ask")
async def _ask_new(
    table: Table, by_column: bool = False, name: str = "", die: str = "", shared: bool = False
) -> Asked:
    table.require_gm("add a table")
    name = await tables.check_new(table, name) if name else ""
    fields: list[Question] = [
        Field("name", "Name", MAX_NAME, name, "Leave it empty if the rows or the file have one"),
        Field("text", "Rows, one on each line", LONGEST_FORM, example=_EXAMPLE, lines=True),
        Upload("file", "Or a file of one table or many", "Text, Markdown, CSV, Foundry, Datasworn"),
        Field("die", "Its die, if the rows do not say", 30, die, "2d6"),
        Toggle("shared", "Players can see and roll it", shared),
    ]
    return "A new table", fields


@control(routes.tables_add)
async def add_all(table: Table, upload: int, replacing: bool) -> Report:
    return await table_collections.add(table, upload, replacing)


@control(routes.tables_drop)
async def drop(table: Table, upload: int) -> Report:
    return await table_collections.drop(table, upload)


@control("tables-chosen")
async def add_chosen(
    table: Table, /, upload: int, *, replacing: bool = False, **menus: str
) -> Report:
    parts = _parts(table_collections.readable(await table_collections.offered(table, upload)))
    picked = {line for answer in menus.values() for line in answer.splitlines()}
    chosen = {at for option, places in parts if str(option.value) in picked for at in places}
    if not chosen:
        raise Refusal("You chose none, so nothing was added.")
    return await table_collections.add(table, upload, replacing, chosen)


@add_chosen.form_opened_by(routes.tables_choose)
async def _ask_which(table: Table, upload: int) -> Asked:
    offer = await table_collections.offered(table, upload)
    options = [option for option, _ in _parts(table_collections.readable(offer))]
    fields: list[Question] = []
    for start in range(0, len(options), MAX_OPTIONS):
        some = options[start : start + MAX_OPTIONS]
        label = span(some[0].label, some[-1].label, 20) if options[MAX_OPTIONS:] else "Add these"
        fields.append(Choice(f"some{start}", label, some, len(some), required=False))
    if await table_collections.has_clashes(table, offer):
        fields.append(Toggle("replacing", "Replace mine that have the same names"))
    return "Which tables?", fields


def _parts(found: list[Found]) -> list[tuple[Option, list[int]]]:
    """Each table or, if the menus have no room for that, each group or each few."""
    most = _MENUS * MAX_OPTIONS
    if not found[most:]:
        sizes = map(table_collections.size_of, found)
        return [(Option(found[at].name, at, size), [at]) for at, size in enumerate(sizes)]
    groups = [list(each) for _, each in groupby(range(len(found)), lambda at: found[at].group)]
    labels = [found[group[0]].group or "Others" for group in groups]
    if not 1 < len(groups) <= most:
        step = -(-len(found) // most)
        groups = [list(range(len(found))[at : at + step]) for at in range(0, len(found), step)]
        labels = [span(found[group[0]].name, found[group[-1]].name, 20) for group in groups]
    return [
        (Option(label, group[0], counted(len(group), "table")), group)
        for label, group in zip(labels, groups, strict=True)
    ]
