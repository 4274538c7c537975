"""Adding, sharing and rolling random tables."""

import asyncio

from bot.common.display import counted, listed
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_name, fold, pick
from bot.game.core import roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report, sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep.by_name import by_name, record_for_gms, require_room
from bot.game.prep.documents import MAX_TABLES, RandomTable, Route
from bot.game.rolls.roll_reports import record_free_roll
from bot.rules.prep.tables import Chart, Draw, Reading, require_ending, require_few_rows

_DETAIL = "GM only"
_ROWS_SHOWN = 12


async def usable(table: Table) -> dict[str, RandomTable]:
    sees_all = table.is_gm and not table.answers_aloud
    return by_name(await table.fetch_all(RandomTable) if sees_all else table.all(RandomTable))


async def named(table: Table, query: str) -> RandomTable:
    """Where a refusal is public, a GM finds a table that is not shared by its whole name only."""
    whole = await table.fetch(RandomTable, fold(query))
    if whole and (whole.shared or table.is_gm):
        return whole
    return pick(
        query,
        await usable(table),
        "table",
        "/table show lists them.",
        Remedy.TABLES,
        detail=_DETAIL,
    )


def clean_table_name(text: str) -> str:
    name = clean_name(text, "table's name")
    if "[" in name or "]" in name:
        raise Refusal("A table's name goes inside [[ ]], so it cannot hold square brackets.")
    return name


async def check_new(table: Table, name: str) -> str:
    """The name, tidied, if such a table may be added."""
    table.require_gm("add a table")
    table.require_unarchived()
    name, known = clean_table_name(name), await table.fetch_all(RandomTable)
    if same := table.find(RandomTable, fold(name)):
        raise Refusal(
            f"There is already a table called {same.name}. You can edit it.", Remedy.TABLES
        )
    require_room(len(known), MAX_TABLES, "tables")
    return name


async def add(table: Table, name: str, reading: Reading, shared: bool = False) -> Report:
    name = await check_new(table, name)
    new = RandomTable(name=name, chart=reading.chart, shared=shared, author=table.caller.user)
    return await _store(table, new, "New table", reading)


async def rewrite(table: Table, query: str, reading: Reading) -> Report:
    table.require_gm("change a table")
    old = await named(table, query)
    if reading.chart == old.chart:
        raise Refusal("That leaves the table just as it was.")
    new = old.replace(chart=reading.chart, author=table.caller.user)
    return await _store(table, new, "Table changed", reading)


async def _store(table: Table, new: RandomTable, deed: str, reading: Reading) -> Report:
    charts = {each.key: each.chart for each in (*await table.fetch_all(RandomTable), new)}
    require_few_rows(charts.values())
    await asyncio.to_thread(require_ending, new.name, charts)
    for key in new.chart.tables_rolled():
        table.touch(RandomTable.ref_for(key))  # so that undo cannot take that one away alone
    table.save(new)
    rows = new.chart.rows
    shown = [f"{row.span}: {row.text[:100]}" for row in rows[:_ROWS_SHOWN]]
    more = [f"And {len(rows) - _ROWS_SHOWN:,} more."] if rows[_ROWS_SHOWN:] else []
    who = "Every player can see and roll it." if new.shared else "Only the GMs can see it."
    size = f"{counted(len(rows), 'row')}, on {new.chart.die}"
    report = record_for_gms(table, f"{deed}: {new.name}", size, notes=[*shown, *more])
    offer = shared_routes.look.to("table", new.name).button("Open it", "main")
    return report.replace(hints=[*reading.notes, who], offers=[offer])


async def share(table: Table, query: str, shared: bool) -> Report:
    table.require_gm("share a table")
    found = await named(table, query)
    if found.shared == shared:
        raise Refusal(f"{found.name} is {'already' if shared else 'not'} shared.")
    table.save(found.replace(shared=shared))
    if not shared:
        return record_for_gms(table, f"Table no longer shared: {found.name}")
    how = f"Open it to roll it, or write [[table {found.name}]] in a post."
    report = record_and_report(
        table, EntryKind.PREP, f"A table for everyone: {found.name}", notes=[how]
    )
    return report.replace(offers=[shared_routes.look.to("table", found.name).button("Open it")])


async def delete(table: Table, query: str) -> Report:
    table.require_gm("delete a table")
    found = await named(table, query)
    others = [each for each in await table.fetch_all(RandomTable) if each.key != found.key]
    rolling = (each.name for each in others if found.key in each.chart.tables_rolled())
    if users := await asyncio.to_thread(list, rolling):
        raise Refusal(f"{found.name} is rolled by {listed(users[:10])}. Edit that first.")
    routes = [route for route in table.all(Route) if fold(route.table or "") == found.key]
    table.save(*(route.replace(table=None) for route in routes))
    for key in found.chart.tables_rolled():
        table.touch(RandomTable.ref_for(key))
    table.delete(found)
    freed = f"It is taken off {counted(len(routes), 'route')}" if routes else ""
    return record_for_gms(table, f"Table deleted: {found.name}", freed)


async def draw_from(table: Table, source: RandomTable) -> Draw:
    """Only the tables that come up are read."""
    charts: dict[str, Chart] = {}
    draw = Draw(charts, table.dice)
    for key in draw.rolling(source.name):
        if key not in charts and (found := await table.fetch(RandomTable, key)):
            charts[key] = found.chart
        await asyncio.sleep(0)
    return draw


async def roll(table: Table, query: str, secret: bool | None = None) -> Report:
    """With no word on `secret`, one slip must not show the players a GM's table."""
    if secret is None:
        secret = not (await named(table, query)).shared
    return await roll_for(table, roster.active(table), query, secret)


async def roll_for(
    table: Table, character: Character | None, query: str, secret: bool = False
) -> Report:
    source = await named(table, query)
    if not source.shared:
        table.require_gm("roll that table")
    if secret:
        table.require_posting()
    draw = await draw_from(table, source)
    report = Report(
        title=source.name, lines=[draw.text], hints=[draw.working, *sorted(draw.warnings)]
    )
    return record_free_roll(
        table, character, report, sentences(f"{source.name}: {draw.text}"), secret
    )
