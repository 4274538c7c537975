"""Adding, sharing and rolling random tables."""

import asyncio
from dataclasses import replace

from bot.common.display import counted, listed
from bot.common.errors import Ambiguous, Refusal, Remedy
from bot.common.scripts import starts_a_word
from bot.common.text import WholeName, clean_name, could_be, fold, pick, spelt_like, unaccented
from bot.game.core import roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report, sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep.by_name import record_for_gms, require_room
from bot.game.prep.documents import RandomTable, Route, TableOutline
from bot.game.rolls.roll_reports import record_free_roll
from bot.rules.tables.calls import Call, readings_of
from bot.rules.tables.charts import MAX_TABLES, Chart, require_ending, require_few_rows
from bot.rules.tables.draws import Draw
from bot.rules.tables.found import Found

_DETAIL = "GM only"
_ROWS_SHOWN = 12


async def usable(table: Table) -> dict[str, bool]:
    """Each name, in order, and whether that table is shared."""
    is_told_all = table.is_gm and not table.answers_aloud
    found = sorted(await table.outlines(RandomTable, TableOutline), key=lambda each: each.key)
    return {each.name: each.shared for each in found if each.shared or is_told_all}


async def _by_whole_name(table: Table, name: str) -> RandomTable | None:
    found = await table.fetch(RandomTable, fold(name))
    return found if found and (found.shared or table.is_gm) else None


async def named(table: Table, query: str) -> RandomTable:
    """Where a refusal is public, a GM finds a table that is not shared by its whole name only."""
    if whole := await _by_whole_name(table, query):
        return whole
    names = {name: name for name in await usable(table)}
    if not isinstance(query, WholeName) and len(words := unaccented(query).split()) > 1:
        alike = [n for n in names if all(starts_a_word(word, unaccented(n)) for word in words)]
        if alike[1:] and not spelt_like(query, alike):
            question, shown = could_be(query, alike)
            raise Ambiguous(question, query, shown)
        query = alike[0] if len(alike) == 1 else query
    name = pick(query, names, "table", "/table show lists them.", Remedy.TABLES, detail=_DETAIL)
    found = await table.fetch(RandomTable, fold(name))
    assert found is not None
    return found


async def _called(table: Table, query: str) -> tuple[RandomTable, Call]:
    """A name may be followed by options, as in "Loot x3"."""
    calls = [Call(query)] if isinstance(query, WholeName) else readings_of(query)
    for call in calls:
        if found := await _by_whole_name(table, call.name):
            break
    else:
        found = await named(table, call.name)
    return found, replace(call, name=found.name)


def size_of(chart: Chart) -> str:
    return f"{counted(len(chart.rows), 'row')}, on {chart.die}"


def who_sees(shared: bool, them: str) -> str:
    return f"Every player can see and roll {them}." if shared else f"Only the GMs can see {them}."


def clean_table_name(text: str) -> str:
    name = clean_name(text, "table's name")
    if "[" in name or "]" in name:
        raise Refusal("A table's name goes inside [[ ]], so it cannot hold square brackets.")
    return name


async def check_new(table: Table, name: str) -> str:
    """The name, tidied, if such a table may be added."""
    table.require_gm("add a table")
    table.require_unarchived()
    name = clean_table_name(name)
    known = {each.key: each.name for each in await table.outlines(RandomTable, TableOutline)}
    if same := known.get(fold(name)):
        raise Refusal(f"There is already a table called {same}. You can edit it.", Remedy.TABLES)
    require_room(len(known), MAX_TABLES, "tables")
    return name


def made_from(table: Table, found: Found, shared: bool) -> RandomTable:
    chart, author = found.whole_chart(), table.caller.user
    return RandomTable(
        name=found.name, chart=chart, shared=shared, credit=found.credit, author=author
    )


async def add(table: Table, name: str, found: Found, shared: bool = False) -> Report:
    found.whole_chart()
    if not name.strip():
        raise Refusal("The table has no name, and its rows have no title. Give it a name.")
    new = made_from(table, found.replace(name=await check_new(table, name)), shared)
    return await _store(table, new, "New table", found)


async def rewrite(table: Table, query: str, found: Found) -> Report:
    table.require_gm("change a table")
    old = await named(table, query)
    if found.chart == old.chart:
        raise Refusal("That leaves the table just as it was.")
    new = old.replace(chart=found.whole_chart(), author=table.caller.user)
    return await _store(table, new, "Table changed", found)


def hold_on_to(table: Table, random_table: RandomTable) -> None:
    """So that undo cannot take away a table that this one rolls, and leave this one."""
    for key in random_table.chart.names_mentioned():
        table.touch(RandomTable.ref_for(key))


def save(table: Table, new: RandomTable) -> None:
    hold_on_to(table, new)
    table.save(new)


async def _store(table: Table, new: RandomTable, deed: str, found: Found) -> Report:
    charts = {each.key: each.chart for each in (*await table.fetch_all(RandomTable), new)}
    require_few_rows(charts.values())
    await asyncio.to_thread(require_ending, new.name, charts)
    save(table, new)
    rows = new.chart.rows
    shown = [f"{row.span}: {row.text[:100]}" for row in rows[:_ROWS_SHOWN]]
    more = [f"And {len(rows) - _ROWS_SHOWN:,} more."] if rows[_ROWS_SHOWN:] else []
    report = record_for_gms(table, f"{deed}: {new.name}", size_of(new.chart), notes=[*shown, *more])
    offer = shared_routes.look.to("table", new.name).button("Open it", "main")
    hints = [*found.notes, new.credit, who_sees(new.shared, "it")]
    return report.replace(hints=list(filter(None, hints)), offers=[offer])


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
    every = {each.key: each for each in await table.fetch_all(RandomTable)}
    others = (each for each in every.values() if each.key != found.key)
    rolling = (each.name for each in others if found.key in each.chart.tables_rolled(every))
    if users := await asyncio.to_thread(list, rolling):
        raise Refusal(f"{found.name} is rolled by {listed(users[:10])}. Edit that first.")
    routes = [route for route in table.all(Route) if fold(route.table or "") == found.key]
    table.save(*(route.replace(table=None) for route in routes))
    hold_on_to(table, found)
    table.delete(found)
    freed = f"It is taken off {counted(len(routes), 'route')}" if routes else ""
    return record_for_gms(table, f"Table deleted: {found.name}", freed)


async def draw_from(table: Table, call: Call) -> Draw:
    """Only the tables that come up are read."""
    charts: dict[str, Chart] = {}
    draw = Draw(charts, table.dice)
    for key in draw.rolling(call):
        if key not in charts and (found := await table.fetch(RandomTable, key)):
            charts[key] = found.chart
        await asyncio.sleep(0)
    return draw


async def roll(
    table: Table,
    query: str,
    secret: bool | None = None,
    modifier: int = 0,
    times: int = 1,
    different: bool = False,
) -> Report:
    """With no word on `secret`, one slip must not show the players a GM's table."""
    source, typed = await _called(table, query)
    call = Call(
        typed.name, typed.modifier + modifier, typed.times * times, typed.different or different
    )
    secret = not source.shared if secret is None else secret
    return await _roll(table, roster.active(table), source, call, secret)


async def roll_for(table: Table, character: Character | None, query: str) -> Report:
    return await _roll(table, character, *await _called(table, query), secret=False)


async def _roll(
    table: Table, character: Character | None, source: RandomTable, call: Call, secret: bool
) -> Report:
    if not source.shared:
        table.require_gm("roll that table")
    if secret:
        table.require_posting()
    draw = await draw_from(table, call)
    lines = [f"• {each}" for each in draw.results] if draw.results[1:] else draw.results
    report = Report(
        title=source.name, lines=lines, hints=[" · ".join(draw.workings), *sorted(draw.warnings)]
    )
    text = sentences(f"{source.name}: {draw.text}")
    return record_free_roll(table, character, report, text, secret)
