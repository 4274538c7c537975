"""/table: the list of random tables, their rows, and the forms that write them."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.common.display import counted
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.formats.uploads import read_text
from bot.game.core.report import Report
from bot.game.core.routes import PANEL
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.prep import tables
from bot.rules.prep.tables import Reading
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import Card, Option
from bot.ui.controls import Asked, control
from bot.ui.form import LONGEST_FORM, Field, Question, Toggle, Upload
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.pages import Page, page, turn_to
from bot.ui.uploads import as_gm, worker
from cogs.prep.pages import laid_out, may_edit, menus

_EXAMPLE = "1-3 Dust\n4-5 [[1d4+1]] pilgrims\n6 [[table Weather]]"


@page("tables")
async def listing(table: Table) -> Page:
    found = (await tables.usable(table)).values()
    sizes = {t.name: f"{t.chart.die}, {counted(len(t.chart.rows), 'row')}" for t in found}
    lines = [f"{'' if t.shared else '🔒 '}{md.bold(t.name)} · {sizes[t.name]}" for t in found]
    options = [Option(name, name, size) for name, size in sizes.items()]
    may_roll = len(options) <= 100 and not table.campaign.archived  # or the menus would not fit
    rows = [
        *menus(
            "Roll one, in secret if 🔒" if table.is_gm else "Roll one",
            roll_listed,
            options if may_roll else [],
        ),
        *menus("Open one", rows_of, options),
    ]
    empty = "None yet." if table.is_gm else "No GM has shared one."
    card = Card(title="Tables", body="\n".join(lines) or empty, rows=rows)
    buttons = [add.button("New table")] if may_edit(table) else []
    return laid_out("tables", "", card, buttons)


@page("table")
async def rows_of(table: Table, key: str) -> Page:
    found = await tables.named(table, key)
    lines = [f"**{row.span}** {md.esc(row.text)}" for row in found.chart.rows]
    name, buttons = found.name, []
    if found.shared and not table.campaign.archived:
        buttons += [
            roll.to(name).button("Roll", "main"),
            roll_secretly.to(name).button("Roll in secret"),
        ]
    elif not table.campaign.archived:
        buttons += [
            roll_secretly.to(name).button("Roll", "main"),
            roll.to(name).button("Roll in public"),
        ]
    if may_edit(table):
        sharing = "Stop sharing" if found.shared else "Let players use it"
        buttons += [
            share.to(not found.shared, name).button(sharing),
            edit.to(name).button("Edit"),
            delete.to(name).button("Delete"),
        ]
    footer = f"On {found.chart.die}" + ("" if found.shared else " · GM only")
    card = Card(title=md.esc(name), body="\n".join(lines), footer=footer)
    buttons.append(turn_to("tables", "All tables"))
    return laid_out("table", name, card, buttons, shareable=found.shared)


@control("table-upload")
async def add(
    reply: Reply,
    *,
    name: str = "",
    text: str | None = None,
    file: discord.Attachment | None = None,
    shared: bool = False,
) -> None:
    await reply.play(tables.add, name, await read_rows(reply, text, file), shared)


@add.form_opened_by("table-ask")
async def ask_new(table: Table, name: str | None = None, shared: bool = False) -> Asked:
    table.require_gm("add a table")
    name = await tables.check_new(table, name) if name else ""
    fields: list[Question] = [
        Field("name", "Name", MAX_NAME, name, required=True),
        Field("text", "Rows, one on each line", LONGEST_FORM, example=_EXAMPLE, lines=True),
        Upload("file", "Or a file of them", "Text, Markdown or CSV"),
        Toggle("shared", "Players can see and roll it", shared),
    ]
    return "A new table", fields


@action("table-roll")
async def roll(table: Table, key: Named) -> Report:
    return await tables.roll(table, key, secret=False)


@action("table-pick")
async def roll_listed(table: Table, key: Named) -> Report:
    return await tables.roll(table, key)


@action("table-secret")
async def roll_secretly(table: Table, key: Named) -> Report:
    return await tables.roll(table, key, secret=True)


@action("table-share")
async def share(table: Table, shared: bool, name: Named) -> Report:
    return await tables.share(table, name, shared)


@action("table-delete", returns_to=PANEL)
async def delete(table: Table, key: Named) -> Report:
    return await tables.delete(table, key)


@action("table-edit", edits=True)
async def edit(table: Table, key: Named, *, text: str | None = None) -> Report:
    from bot.rules.prep import table_text  # an idle bot does without it

    table.require_gm("change a table")
    if text is None:
        raise Refusal("That leaves the table just as it was.")
    return await tables.rewrite(table, key, table_text.read(text))


@edit.form
async def _ask_rows(table: Table, key: Named) -> Asked:
    table.require_gm("change a table")
    found = await tables.named(table, key)
    if len(text := str(found.chart)) > LONGEST_FORM:
        raise Refusal(
            f"{found.name} is too long for a form. Download the campaign's pack with /campaign"
            " pack, edit it there, and load that."
        )
    label = "Its die, then a row on each line"
    return found.name, [Field("text", label, LONGEST_FORM, text, required=True, lines=True)]


_MAX_TABLE = 256 * 1024  # bytes


async def read_rows(reply: Reply, typed: str | None, file: discord.Attachment | None) -> Reading:
    from bot.rules.prep import table_text  # an idle bot does without it

    await reply.run(as_gm, "add a table")
    if typed and file:
        raise Refusal("Give rows or a file, not both.")
    text = read_text(await reply.download(file, _MAX_TABLE)) if file else typed or ""
    has_columns = file is not None and file.filename.lower().endswith((".csv", ".tsv"))
    return await worker().call(lambda: table_text.read(text, is_spreadsheet=has_columns))


_NAME = "The table's name"


@autocomplete.source
async def _names(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    found = (await tables.usable(table)).items()
    return [(name if each.shared else f"{name} (GM only)", name) for name, each in found]


class Tables(commands.GroupCog, group_name="table", group_description="Random tables"):
    @slash.command(description="GM: add a random table (no rows or file: a form to paste it into)")
    @slash.describe(
        name=_NAME,
        rows="Such as: 1-3 Dust; 4-5 [[1d4+1]] pilgrims; 6 [[table Weather]]",
        file="Text, Markdown or CSV, with a row on each line",
        shared="Let the players see and roll it",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        rows: str | None = None,
        file: discord.Attachment | None = None,
        shared: bool = False,
    ) -> None:
        reply = respond(interaction, private=True)
        if rows is None and file is None:
            await add.open(reply, name=name, shared=shared)
        else:
            await reply.play(tables.add, name, await read_rows(reply, rows, file), shared)

    @slash.command(description="Roll on a table")
    @slash.describe(
        name=_NAME, secret="Only you and the GMs see the result (if left out: unless it is shared)"
    )
    @slash.autocomplete(name=_names)
    async def roll(self, interaction: Interaction, name: str, secret: bool | None = None) -> None:
        await respond(interaction, private=secret is not False).play(tables.roll, name, secret)

    @slash.command(description="Read a table, or list them. A GM edits and shares them here")
    @slash.describe(name=f"{_NAME} (the list if left out)")
    @slash.autocomplete(name=_names)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        await respond(interaction).show("table" if name else "tables", name or "")

    @slash.command(description="GM: delete a table")
    @slash.describe(name=_NAME)
    @slash.autocomplete(name=_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await respond(interaction, private=True).play(tables.delete, name)
