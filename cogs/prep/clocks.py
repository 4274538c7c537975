"""Clocks: their list, and what a GM does with one."""

from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep import clocks
from bot.game.prep.documents import Clock
from bot.rules.display import counted
from bot.rules.model import MAX_NAME
from bot.ui import markdown as md
from bot.ui.card import Card, Option
from bot.ui.fields import REASON, whole_number
from bot.ui.form import Field, Toggle
from bot.ui.incoming.routes import Page
from bot.ui.panel import Answers, Asked, action
from cogs.prep.pages import look, may_edit, menus, to_front, turn_to


def line(clock: Clock) -> str:
    left = clocks.days_left(clock)
    pace = f" · full in {counted(left, 'day')}" if left else ""
    lock = "🔒 " if clock.gm_only else ""
    return f"{lock}{md.bold(clocks.reading(clock))}{pace}\n{clocks.segments(clock)}"


def listing(table: Table) -> Page:
    found = clocks.visible(table).values()
    editable = found if may_edit(table) else []
    filling = [
        Option(c.name, f"1:{c.name}", clocks.reading(c)) for c in editable if c.filled < c.size
    ]
    rows = [
        *menus("Fill one segment", tick, filling),
        *menus("Open one", "clock", [Option(c.name, c.name, clocks.reading(c)) for c in editable]),
    ]
    card = Card(title="Clocks", body="\n".join(map(line, found)) or "None yet.", rows=rows)
    return look("clocks", "", card, [add.button("New clock")] if may_edit(table) else [])


def one(table: Table, key: str) -> Page:
    table.require_gm("change a clock")
    clock = clocks.named(table, key)
    name = clock.name
    buttons = [
        tick.button("−1", f"-1:{name}"),
        tick.button("+1", f"1:{name}", "main"),
        tick_by.button("By more", name),
        hide.button(*(("Reveal", f"0:{name}") if clock.gm_only else ("Hide", f"1:{name}"))),
        delete.button("Delete", name),
        turn_to("clocks", "All clocks"),
    ]
    return look("clock", name, Card(title="Clock", body=line(clock)), buttons, shareable=False)


@action("clock-add")
async def add(table: Table, key: str, answers: Answers) -> Report:
    size, filled, days = (
        whole_number(answers, each, "a number") or 0 for each in ("size", "filled", "days")
    )
    return await clocks.add(table, answers["name"], size, filled, bool(answers["gm_only"]), days)


@add.form
async def _ask_clock(table: Table, key: str) -> Asked:
    table.require_gm("add a clock")
    return "A new clock", [
        Field("name", "Name", MAX_NAME, required=True),
        Field("size", "Segments", 3, "6", required=True),
        Field("filled", "How many are filled", 3, example="0"),
        Field("days", "Story days that fill one, if time does", 3, example="Empty: only you do"),
        Toggle("gm_only", "Only the GMs can see it"),
    ]


@action("clock-tick")
async def tick(table: Table, key: str, answers: Answers) -> Report:
    amount, _, name = key.partition(":")
    return await clocks.tick(table, name, -1 if amount == "-1" else 1)


@action("clock-tick-by")
async def tick_by(table: Table, key: str, answers: Answers) -> Report:
    amount = whole_number(answers, "amount", "an amount") or 0
    return await clocks.tick(table, key, amount, answers["reason"])


@tick_by.form
async def _ask_amount(table: Table, key: str) -> Asked:
    table.require_gm("change a clock")
    amount = Field("amount", "Segments to fill, or with a minus, to empty", 4, required=True)
    return clocks.reading(clocks.named(table, key)), [amount, REASON]


@action("clock-hide")
async def hide(table: Table, key: str, answers: Answers) -> Report:
    hidden, _, name = key.partition(":")
    return await clocks.set_hidden(table, name, hidden == "1")


@action("clock-delete", opens=to_front)
async def delete(table: Table, key: str, answers: Answers) -> Report:
    return await clocks.delete(table, key)
