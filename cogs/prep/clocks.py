"""/clock, the list of clocks, and what a GM does with one."""

from discord import app_commands as slash
from discord.ext import commands

from bot.common.display import counted
from bot.common.model import MAX_NAME
from bot.game.core.report import Report
from bot.game.core.routes import PANEL
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.prep import clocks
from bot.game.prep.documents import MAX_SEGMENTS, Clock
from bot.ui import markdown as md
from bot.ui import wording
from bot.ui.actions import action
from bot.ui.answers import Amount
from bot.ui.card import Card, Option
from bot.ui.controls import Asked
from bot.ui.fields import REASON
from bot.ui.form import Field, Toggle
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, page, turn_to
from cogs.prep.pages import laid_out, may_edit, menus
from cogs.prep.suggestions import clock_names


def line(clock: Clock) -> str:
    left = clocks.days_left(clock)
    pace = f" · full in {counted(left, 'day')}" if left else ""
    lock = "🔒 " if clock.gm_only else ""
    return f"{lock}{md.bold(clocks.reading(clock))}{pace}\n{clocks.segments(clock)}"


@page("clocks")
async def listing(table: Table) -> Page:
    found = clocks.visible(table).values()
    editable = found if may_edit(table) else []
    filling = [
        Option(c.name, tick.key(1, c.name), clocks.reading(c))
        for c in editable
        if c.filled < c.size
    ]
    rows = [
        *menus("Fill one segment", tick, filling),
        *menus("Open one", one, [Option(c.name, c.name, clocks.reading(c)) for c in editable]),
    ]
    card = Card(title="Clocks", body="\n".join(map(line, found)) or "None yet.", rows=rows)
    return laid_out("clocks", "", card, [add.button("New clock")] if may_edit(table) else [])


@page("clock")
async def one(table: Table, key: str) -> Page:
    table.require_gm("change a clock")
    clock = clocks.named(table, key)
    name = clock.name
    buttons = [
        tick.to(-1, name).button("−1"),
        tick.to(1, name).button("+1", "main"),
        tick_by.to(name).button("Change by more"),
        hide.to(not clock.gm_only, name).button("Reveal" if clock.gm_only else "Hide"),
        delete.to(name).button("Delete"),
        turn_to("clocks", "All clocks"),
    ]
    return laid_out("clock", name, Card(title="Clock", body=line(clock)), buttons, shareable=False)


@action("clock-add")
async def add(
    table: Table,
    *,
    name: str = "",
    size: int = 0,
    filled: int = 0,
    days: int = 0,
    gm_only: bool = False,
) -> Report:
    return await clocks.add(table, name, size, filled, gm_only, days)


@add.form
async def _ask_clock(table: Table) -> Asked:
    table.require_gm("add a clock")
    return "A new clock", [
        Field("name", "Name", MAX_NAME, required=True),
        Field("size", "Segments", 3, "6", required=True),
        Field("filled", "How many are filled", 3, example="0"),
        Field("days", "Story days that fill one, if time does", 3, example="Empty: only you do"),
        Toggle("gm_only", "Only the GMs can see it"),
    ]


@action("clock-tick")
async def tick(table: Table, amount: int, name: Named) -> Report:
    return await clocks.tick(table, name, amount)


@action("clock-tick-by")
async def tick_by(table: Table, key: Named, *, amount: Amount = 0, reason: str = "") -> Report:
    return await clocks.tick(table, key, amount, reason)


@tick_by.form
async def _ask_amount(table: Table, key: Named) -> Asked:
    table.require_gm("change a clock")
    amount = Field("amount", "Segments to fill, or with a minus, to empty", 4, required=True)
    return clocks.reading(clocks.named(table, key)), [amount, REASON]


@action("clock-hide")
async def hide(table: Table, hidden: bool, name: Named) -> Report:
    return await clocks.set_hidden(table, name, hidden)


@action("clock-delete", returns_to=PANEL)
async def delete(table: Table, key: Named) -> Report:
    return await clocks.delete(table, key)


_NAME = "The clock's name"


class Clocks(commands.GroupCog, group_name="clock", group_description="Threats, projects and fuel"):
    @slash.command(description="GM: add a clock")
    @slash.describe(
        name=_NAME,
        size=f"How many segments it has, up to {MAX_SEGMENTS}",
        filled="How many are filled to begin with",
        gm_only="Hide it from the players",
        days="Have one segment fill every so many story days",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: int,
        filled: int = 0,
        gm_only: bool = False,
        days: int = 0,
    ) -> None:
        reply = respond(interaction, private=gm_only)
        await reply.play(clocks.add, name, size, filled, gm_only, days)

    @slash.command(description="GM: fill a clock's segments, or empty them")
    @slash.describe(
        name=_NAME, amount="How many (1 if left out). Below 0 empties", reason=wording.REASON
    )
    @slash.autocomplete(name=clock_names)
    async def tick(
        self, interaction: Interaction, name: str, amount: int = 1, reason: str | None = None
    ) -> None:
        await respond(interaction, private=True).play(clocks.tick, name, amount, reason)

    @slash.command(name="list", description="See the clocks")
    async def list_clocks(self, interaction: Interaction) -> None:
        await respond(interaction).show("clocks")

    @slash.command(description="GM: delete a clock")
    @slash.describe(name=_NAME)
    @slash.autocomplete(name=clock_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await respond(interaction, private=True).play(clocks.delete, name)
