"""/table: the list of random tables, their rows, and rolling them."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.common import lazy
from bot.common.errors import Refusal
from bot.game.core.report import Report
from bot.game.core.routes import PANEL
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.prep import tables
from bot.rules.tables.calls import MAX_TIMES
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option
from bot.ui.controls import Asked
from bot.ui.form import LONGEST_FORM, Field
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, page, turn_to
from cogs.prep.pages import laid_out, may_edit, menus
from cogs.prep.table_uploads import add

_AT_ONCE = 2 * MAX_OPTIONS  # with more, the list begins with an index


@page("tables")
async def listing(table: Table, first: str = "") -> Page:
    """`first` is the name that a stretch of a long list begins with."""
    usable = await tables.usable(table)
    names, buttons = list(usable), [add.button("New table")] if may_edit(table) else []
    if names[_AT_ONCE:] and first not in usable:
        return laid_out("tables", "", _index(names), buttons)
    if names[_AT_ONCE:]:
        names = names[names.index(first) :][: _stretch(len(names))]
        buttons.append(turn_to("tables", "All tables"))
    lines = [f"{'' if usable[name] else '🔒 '}{md.esc(name)}" for name in names]
    options = [Option(name, name) for name in names]
    rolling = "Roll one, in secret if 🔒" if table.is_gm else "Roll one"
    rows = [
        *menus(rolling, roll_listed, [] if table.campaign.archived else options),
        *menus("Open one", rows_of, options),
    ]
    empty = "None yet." if table.is_gm else "No GM has shared one."
    card = Card(title="Tables", body="\n".join(lines) or empty, rows=rows)
    return laid_out("tables", first, card, buttons)


def _stretch(count: int) -> int:
    return max(MAX_OPTIONS, -(-count // MAX_OPTIONS))


def _index(names: list[str]) -> Card:
    step = _stretch(len(names))
    stretches = (names[start : start + step] for start in range(0, len(names), step))
    options = [Option(md.span(s[0], s[-1], 40), s[0]) for s in stretches]
    body = f"There are {len(names):,}. Pick a part of the list, or type a name in `/table roll`."
    return Card(title="Tables", body=body, rows=listing.menu("Part of the list", options))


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
    lines += [md.small(found.credit)] if found.credit else []
    card = Card(title=md.esc(name), body="\n".join(lines), footer=footer)
    buttons.append(turn_to("tables", "All tables"))
    return laid_out("table", name, card, buttons, shareable=found.shared)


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
    await lazy.load("bot.rules.tables.reading.files")
    from bot.rules.tables.reading import files

    table.require_gm("change a table")
    if text is None:
        raise Refusal("That leaves the table just as it was.")
    return await tables.rewrite(table, key, files.one_table(text))


@edit.form
async def _ask_rows(table: Table, key: Named) -> Asked:
    await lazy.load("bot.rules.tables.reading.files")
    from bot.rules.tables.reading import files

    table.require_gm("change a table")
    found = await tables.named(table, key)
    if len(text := files.written(found.chart)) > LONGEST_FORM:
        raise Refusal(
            f"{found.name} is too long for a form. Download the campaign's pack with /campaign"
            " pack, edit it there, and load that."
        )
    label = "Its die, then a row on each line"
    return found.name, [Field("text", label, LONGEST_FORM, text, required=True, lines=True)]


_NAME = "The table's name"


@autocomplete.source
async def _names(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    found = (await tables.usable(table)).items()
    return [(name if shared else f"{name} (GM only)", name) for name, shared in found]


class Tables(commands.GroupCog, group_name="table", group_description="Random tables"):
    @slash.command(description="GM: add a random table, or a file of many (neither: a form)")
    @slash.describe(
        name=f"{_NAME} (its title if left out)",
        rows="Such as: 1-3 Dust; 4-5 [[1d4+1]] pilgrims; 6 [[table Weather]]",
        file="Text, Markdown or CSV, or JSON from Foundry or Datasworn",
        shared="Let the players see and roll it",
        die="What it is rolled on, if its rows do not say, such as 2d6",
        columns="Make a table from each column, where they would be joined",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str = "",
        rows: str | None = None,
        file: discord.Attachment | None = None,
        shared: bool = False,
        die: str = "",
        columns: bool = False,
    ) -> None:
        reply = respond(interaction, private=True)
        if rows is None and file is None:
            await add.open(reply, columns, name=name, die=die, shared=shared)
        else:
            await add(reply, columns, name=name, text=rows, file=file, die=die, shared=shared)

    @slash.command(description="Roll on a table")
    @slash.describe(
        name=_NAME,
        secret="Only you and the GMs see the result (if left out: unless it is shared)",
        modifier="Added to the roll. Past either end, you get the row at that end",
        times="How many results",
        different="No result comes up twice",
    )
    @slash.autocomplete(name=_names)
    async def roll(
        self,
        interaction: Interaction,
        name: str,
        secret: bool | None = None,
        modifier: slash.Range[int, -9999, 9999] = 0,
        times: slash.Range[int, 1, MAX_TIMES] = 1,
        different: bool = False,
    ) -> None:
        reply = respond(interaction, private=secret is not False)
        await reply.play(tables.roll, name, secret, modifier, times, different)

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
