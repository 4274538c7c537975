"""Adding many tables from one file: the GM sees what was found, and chooses. It is one entry."""

import asyncio
from collections import Counter
from collections.abc import Collection as Some
from dataclasses import dataclass, field

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.common.text import fold
from bot.game.core import routes as shared_routes
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.game.prep import routes, tables
from bot.game.prep.by_name import record_for_gms, some_of
from bot.game.prep.documents import OfferedTables, RandomTable
from bot.game.prep.uploads import still_offered
from bot.rules.tables.charts import MAX_TABLES, Chart, require_ending, require_few_rows
from bot.rules.tables.found import Collection, Found, free_name

_LISTED = 12  # tables, or groups of them
_PROBLEMS = _CLASHES = 5
_NOTES = 6


async def take(table: Table, name: str, collection: Collection, shared: bool = False) -> Report:
    """A lone table is added at once."""
    table.require_gm("add a table")
    table.require_unarchived()
    first, *others = collection.tables
    if not others:
        notes = (*first.notes, *collection.notes)
        return await tables.add(table, name or first.name, first.replace(notes=notes), shared)
    known = await _charts(table)
    collection = collection.replace(title=name or collection.title)
    collection = await asyncio.to_thread(_with_links_checked, collection, known)
    if not any(each.chart for each in collection.tables):
        raise Refusal("\n".join(["I could read none of its tables.", *_problems(collection)]))
    offer = OfferedTables(
        id=table.new_id(), user=table.caller.user, found=collection, shared=shared
    )
    table.save_without_undo(offer)
    return _what_was_found(offer, known)


async def _charts(table: Table) -> dict[str, Chart]:
    return {each.key: each.chart for each in await table.fetch_all(RandomTable)}


def _with_links_checked(collection: Collection, known: dict[str, Chart]) -> Collection:
    """A table that rolls one that could not be read cannot be added either."""
    found = list(collection.tables)
    while True:
        charts = known | {fold(each.name): each.chart for each in found if each.chart}
        before, ending = list(found), set[str]()
        for place, each in enumerate(found):
            try:
                if each.chart:
                    require_ending(each.name, charts, ending)
            except Refusal as refusal:
                found[place] = each.replace(chart=None, problem=str(refusal))
        if found == before:
            return collection.replace(tables=tuple(found))


def _problems(collection: Collection) -> list[str]:
    unread = [each for each in collection.tables if not each.chart]
    lines = [f"⚠️ {each.name}: {each.problem}" for each in unread[:_PROBLEMS]]
    rest = [each.name for each in unread[_PROBLEMS:]]
    return [*lines, *([f"⚠️ Not read either: {some_of(rest)}."] if rest else [])]


def readable(offer: OfferedTables) -> list[Found]:
    return [each for each in offer.found.tables if each.chart]


def size_of(found: Found) -> str:
    return tables.size_of(found.whole_chart())


def clashes_of(offer: OfferedTables, known: dict[str, Chart]) -> list[str]:
    """An earlier upload of the same file may have had its links renamed, which is no difference."""
    differ = [f for f in readable(offer) if known.get(fold(f.name), f.chart) != f.chart]
    tagged = {fold(each.name): _tagged(offer, each.name) for each in differ}
    earlier = {key: name for key, name in tagged.items() if fold(name) in known}
    return [f.name for f in differ if f.whole_chart().renaming(earlier) != known[fold(f.name)]]


def _tagged(offer: OfferedTables, name: str) -> str:
    """Such as "Action (Starforged)"."""
    word = "".join(offer.found.title.rpartition(":")[2].split()[:1]).strip("[]")[:15]
    tag = f" ({word or 2})"
    return name[: MAX_NAME - len(tag)].rstrip() + tag


def _what_was_found(offer: OfferedTables, known: dict[str, Chart]) -> Report:
    found, collection, clashes = readable(offer), offer.found, clashes_of(offer, known)
    groups = Counter(each.group for each in found if each.group)
    if not found[_LISTED:]:
        lines = [f"{each.name}: {size_of(each)}" for each in found]
    elif 1 < len(groups) < len(found):
        lines = [some_of([f"{group} ({count})" for group, count in groups.items()])]
    else:
        lines = [some_of([each.name for each in found])]
    if clashes:
        lines.append(
            f"Names that you use already: {some_of(clashes, _CLASHES)}. Unless you replace yours,"
            " the new tables get longer names."
        )
    where = f"in {collection.title}" if collection.title else "found"
    add, count = routes.tables_add.to, len(found)
    return Report(
        title=f"{counted(count, 'table')} {where}",
        lines=[*lines, *_problems(collection)],
        hints=[
            *collection.notes,
            *[*dict.fromkeys(each.credit for each in found if each.credit)][:3],
        ],
        tone=Tone.MIXED if count < len(collection.tables) else Tone.FAIR,
        offers=[
            add(offer.id, False).button(f"Add all {count}" if count > 1 else "Add it", "main"),
            *([add(offer.id, True).button("Add, and replace mine", "danger")] if clashes else []),
            *([routes.tables_choose.to(offer.id).button("Choose")] if count > 1 else []),
            routes.tables_drop.to(offer.id).button("Cancel"),
        ],
        private=True,
    )


async def offered(table: Table, upload: int) -> OfferedTables:
    table.require_gm("add a table")
    return await still_offered(table, OfferedTables, upload, "Upload the file again.")


async def has_clashes(table: Table, offer: OfferedTables) -> bool:
    return bool(clashes_of(offer, await _charts(table)))


async def drop(table: Table, upload: int) -> Report:
    table.delete_without_undo(await offered(table, upload))
    return Report(title="Nothing was added", private=True)


@dataclass
class _Plan:
    """The tables to save, under the names that they will have."""

    new: list[Found] = field(default_factory=list)
    brought_along: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    alike: int = 0


def _plan(
    offer: OfferedTables, chosen: Some[int] | None, known: dict[str, Chart], replacing: bool
) -> _Plan:
    every, plan = {fold(each.name): each for each in readable(offer)}, _Plan()
    keys = [key for place, key in enumerate(every) if chosen is None or place in chosen]
    asked = len(keys)
    for key in keys:  # which grows, as tables turn out to roll others
        rolled = every[key].whole_chart().tables_rolled(every.keys() | known.keys())
        keys += [each for each in sorted(rolled) if each in every and each not in keys]
    plan.brought_along = [every[key].name for key in keys[asked:] if key not in known]
    clashes = [] if replacing else [n for n in clashes_of(offer, known) if fold(n) in keys]
    names = _other_names(offer, clashes, known)
    for key in keys:
        chart = every[key].whole_chart().renaming(names) if names else every[key].chart
        found = every[key].replace(name=names.get(key, every[key].name), chart=chart)
        if chart == known.get(fold(found.name)):
            plan.alike += 1
        else:
            plan.new.append(found)
            plan.renamed += [found.name] if key in names else []
    charts = known | {fold(each.name): each.chart for each in plan.new if each.chart}
    if len(charts) > MAX_TABLES:
        raise Refusal(f"A campaign holds {MAX_TABLES:,} tables, and that makes {len(charts):,}.")
    require_few_rows(charts.values())
    ending: set[str] = set()
    for each in plan.new:
        require_ending(each.name, charts, ending)
    return plan


def _other_names(
    offer: OfferedTables, clashes: list[str], known: dict[str, Chart]
) -> dict[str, str]:
    """An earlier upload of the same file may have one already."""
    charts = {fold(each.name): each.whole_chart() for each in readable(offer)}
    wanted, taken = {fold(name): _tagged(offer, name) for name in clashes}, {*known, *charts}
    return {
        key: name
        if known.get(fold(name)) == charts[key].renaming(wanted)
        else free_name(name, taken)
        for key, name in wanted.items()
    }


async def add(
    table: Table, upload: int, replacing: bool, chosen: Some[int] | None = None
) -> Report:
    """`chosen` has places among those that were read."""
    table.delete_without_undo(offer := await offered(table, upload))
    known = await _charts(table)
    plan = await asyncio.to_thread(_plan, offer, chosen, known, replacing)
    if not plan.new:
        raise TooLate("This campaign has all of those tables already.")
    for found in plan.new:
        old = table.find(RandomTable, fold(found.name))
        tables.save(table, tables.made_from(table, found, offer.shared or bool(old and old.shared)))
        await asyncio.sleep(0)
    await table.compare_in_turns()
    source = f" from {offer.found.title}" if offer.found.title else ""
    replaced = [each.name for each in plan.new if fold(each.name) in known]
    said = {
        "Brought along, since others roll them": plan.brought_along,
        "Named apart from yours": plan.renamed,
        "Replaced": replaced,
    }
    lines = [f"{what}: {some_of(names, _CLASHES)}." for what, names in said.items() if names]
    lines += [f"{counted(plan.alike, 'table')} of it you had already."] if plan.alike else []
    title = f"{counted(len(plan.new), 'table')} added{source}"
    report = record_for_gms(table, title, some_of([each.name for each in plan.new]), notes=lines)
    hints = [*_notes(plan.new), tables.who_sees(offer.shared, "them"), "/undo takes them all back."]
    offers = [shared_routes.look.to("tables").button("Tables", "main")]
    return report.replace(hints=hints, offers=offers, tone=Tone.GOOD)


def _notes(found: list[Found]) -> list[str]:
    """Each once, with the tables that it is about."""
    about: dict[str, list[str]] = {}
    for each in found:
        for note in each.notes:
            about.setdefault(note, []).append(each.name)
    notes = [f"{some_of(names, 3)}: {note}" for note, names in about.items()]
    more = [
        f"And {len(notes) - _NOTES} more such notes. /table show has each table as it was read."
    ]
    return [*notes[:_NOTES], *(more if notes[_NOTES:] else [])]
