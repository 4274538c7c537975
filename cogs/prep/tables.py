"""Random tables: their list, their rows, and the forms that write them."""

from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep import controls, tables
from bot.rules.display import counted
from bot.rules.errors import Refusal
from bot.rules.model import MAX_NAME
from bot.ui import markdown as md
from bot.ui.card import Card, Option
from bot.ui.form import Field, Form, Question, Toggle, Upload
from bot.ui.incoming.routes import Page
from bot.ui.panel import Answers, Asked, action
from cogs.posts.speech_cards import LONGEST_FORM
from cogs.prep.pages import look, may_edit, menus, to_front, turn_to

_EXAMPLE = "1-3 Dust\n4-5 [[1d4+1]] pilgrims\n6 [[table Weather]]"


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
        *menus("Open one", "table", options),
    ]
    empty = "None yet." if table.is_gm else "No GM has shared one."
    card = Card(title="Tables", body="\n".join(lines) or empty, rows=rows)
    buttons = [controls.table_ask().button("New table")] if may_edit(table) else []
    return look("tables", "", card, buttons)


async def rows_of(table: Table, key: str) -> Page:
    found = await tables.named(table, key)
    lines = [f"**{row.span}** {md.esc(row.text)}" for row in found.chart.rows]
    name, buttons = found.name, []
    if found.shared and not table.campaign.archived:
        buttons += [roll.button("Roll", name, "main"), roll_secretly.button("Roll in secret", name)]
    elif not table.campaign.archived:
        buttons += [roll_secretly.button("Roll", name, "main"), roll.button("Roll in public", name)]
    if may_edit(table):
        sharing = (
            ("Stop sharing", f"0:{name}") if found.shared else ("Let players use it", f"1:{name}")
        )
        buttons += [
            share.button(*sharing),
            edit.button("Edit", name),
            delete.button("Delete", name),
        ]
    footer = f"On {found.chart.die}" + ("" if found.shared else " · GM only")
    card = Card(title=md.esc(name), body="\n".join(lines), footer=footer)
    buttons.append(turn_to("tables", "All tables"))
    return look("table", name, card, buttons, shareable=found.shared)


async def new_form(table: Table, name: str | None = None, shared: bool = False) -> Form:
    table.require_gm("add a table")
    name = await tables.check_new(table, name) if name else ""
    fields: list[Question] = [
        Field("name", "Name", MAX_NAME, name, required=True),
        Field("text", "Rows, one on each line", LONGEST_FORM, example=_EXAMPLE, lines=True),
        Upload("file", "Or a file of them", "Text, Markdown or CSV"),
        Toggle("shared", "Players can see and roll it", shared),
    ]
    return Form("A new table", *controls.table_upload(), fields)


@action("table-roll")
async def roll(table: Table, key: str, answers: Answers) -> Report:
    return await tables.roll(table, key, secret=False)


@action("table-pick")
async def roll_listed(table: Table, key: str, answers: Answers) -> Report:
    return await tables.roll(table, key)


@action("table-secret")
async def roll_secretly(table: Table, key: str, answers: Answers) -> Report:
    return await tables.roll(table, key, secret=True)


@action("table-share")
async def share(table: Table, key: str, answers: Answers) -> Report:
    shared, _, name = key.partition(":")
    return await tables.share(table, name, shared == "1")


@action("table-delete", opens=to_front)
async def delete(table: Table, key: str, answers: Answers) -> Report:
    return await tables.delete(table, key)


@action("table-edit", edits=True)
async def edit(table: Table, key: str, answers: Answers) -> Report:
    from bot.rules.prep import table_text  # an idle bot does without it

    table.require_gm("change a table")
    if "text" not in answers:
        raise Refusal("That leaves the table just as it was.")
    return await tables.rewrite(table, key, table_text.read(answers["text"]))


@edit.form
async def _ask_rows(table: Table, key: str) -> Asked:
    table.require_gm("change a table")
    found = await tables.named(table, key)
    if len(text := str(found.chart)) > LONGEST_FORM:
        raise Refusal(
            f"{found.name} is too long for a form. Download the campaign's pack with /campaign"
            " pack, edit it there, and load that."
        )
    label = "Its die, then a row on each line"
    return found.name, [Field("text", label, LONGEST_FORM, text, required=True, lines=True)]
