"""A campaign's preparation as a pack, as it stands now."""

import asyncio
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from bot.common.steps import Steps
from bot.common.text import fold
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.items.holders import Holder
from bot.game.prep import pack_file, pack_loading, places
from bot.game.prep.by_name import by_name
from bot.game.prep.documents import Clock, Place, RandomTable, Route
from bot.game.story import handouts
from bot.game.story.documents import Note, Premise
from bot.rules.arms import Arms
from bot.rules.tables.reading import files

_Keys = dict[str, Any]
_PICTURES_ROOM = pack_file.MAX_BYTES - pack_file.MAX_TEXT
_GUIDE = """\
# A pack for Arbiter. Edit it, and load it with /campaign pack. Every part is optional:
# [[notes]], [[npcs]], [[clocks]], [[tables]], [[places]] and [[routes]].
"""


@dataclass(frozen=True)
class Gathered:
    name: str
    keys: _Keys
    left_out: list[str]  # the titles of the notes whose pictures did not fit
    cut_short: list[str]  # the tables with a row that rolls one that is gone


async def gather(table: Table) -> Gathered:
    table.require_gm("download the campaign's preparation")
    party = Holder(table, None)
    start = table.find(Place, fold(places.position(table).place or ""))
    tables, cut_short = await _tables(table)
    notes, left_out, room = [], [], _PICTURES_ROOM
    for note in (await pack_loading.prepared_notes(table)).values():
        picture = b64encode(await handouts.picture_of(table, note)).decode() if room > 0 else ""
        room -= len(picture)
        if note.has_picture and room <= 0:
            left_out.append(note.title)
        notes.append(_note(table, note, picture if room > 0 else ""))
    keys = {
        "name": table.campaign.name,
        "premise": (premise := table.find(Premise)) and premise.text,
        "start": start and start.name,
        "purse": party.credits,
        "hold": _items(party),
        "notes": notes,
        "npcs": [_npc(table, each) for each in roster.in_play(table) if each.npc],
        "clocks": [
            clock.model_dump(exclude={"days_gone"}, exclude_defaults=True)
            for clock in by_name(table.all(Clock)).values()
        ],
        "tables": tables,
        "places": [await _place(table, place) for place in by_name(table.all(Place)).values()],
        "routes": [
            await _route(table, route)
            for route in sorted(places.known_routes(table, everything=True), key=lambda r: r.key)
        ],
    }
    return Gathered(table.campaign.name, _filled(**keys), left_out, cut_short)


async def _tables(table: Table) -> tuple[list[_Keys], list[str]]:
    """An erasure can take a table that another rolls, and a pack that named it would not load."""
    every = by_name(await table.fetch_all(RandomTable)).values()
    known, written, cut_short = {each.key for each in every}, [], []
    for each in every:
        chart = each.chart
        if chart.tables_rolled(known) - known:
            chart = chart.rolling_only(known)
            cut_short.append(each.name)
        keys = _filled(name=each.name, shared=each.shared, credit=each.credit)
        written.append(keys | {"rows": f"{files.written(chart)}\n"})
        await asyncio.sleep(0)
    return written, cut_short


def _filled(**keys: Any) -> _Keys:
    return {key: value for key, value in keys.items() if value}


def _note(table: Table, note: Note, picture: str) -> _Keys:
    gm_only = pack_loading.is_restricted(table, note)
    text = note.text or ("" if picture else "A picture.")
    return _filled(title=note.title, gm_only=gm_only, text=text, picture=picture)


def _arms(arms: Arms | None) -> _Keys:
    return arms.model_dump(exclude_defaults=True) if arms else {}


def _items(holder: Holder) -> _Keys:
    """Less what players made up, which loading would otherwise approve."""
    items: _Keys = {}
    for lot in map(holder.lot, holder.inventory.items):
        details = _filled(text=lot.text) | _arms(lot.arms)
        if count := lot.count - lot.unapproved:
            items[lot.name] = {"count": count, **details} if details else count
    return items


def _npc(table: Table, npc: Character) -> _Keys:
    sheet = {k: v for k, v in npc.sheet.to_file().items() if v not in (None, [], {})}
    return _filled(
        name=npc.name,
        met=npc.introduced,
        backstory=npc.backstory,
        portrait=npc.portrait,
        sheet=sheet,
        items=_items(Holder(table, npc)),
    )


async def _place(table: Table, place: Place) -> _Keys:
    await asyncio.sleep(0)  # there may be 200, with hundreds of wares each
    market = {
        name: ware.model_dump(exclude={"arms"}, exclude_defaults=True) | _arms(ware.arms)
        for name, ware in place.market.items()
        if not ware.clock or table.find(Clock, fold(ware.clock))
    }
    haggle = place.haggle.model_dump(exclude_defaults=True)
    return _filled(
        name=place.name, text=place.text, gm_text=place.gm_text, haggle=haggle, market=market
    )


async def _route(table: Table, route: Route) -> _Keys:
    spends = {name: n for name, n in route.spends.items() if table.find(Clock, fold(name))}
    events = await places.table_of(table, route)
    fixed = {"from": route.ends[0], "to": route.ends[1], "days": route.days}
    return fixed | _filled(spends=spends, table=events and events.name)


def write(gathered: Gathered) -> Steps[str]:
    """One entry at a time, since a document that tomlkit builds whole is slow and large."""
    sections = {key: value for key, value in gathered.keys.items() if isinstance(value, list)}
    parts = [_GUIDE, *(_pair(k, v) for k, v in gathered.keys.items() if k not in sections)]
    for section, entries in sections.items():
        for entry in entries:
            yield
            parts.append(f"\n[[{section}]]\n")
            parts += [_pair(key, value) for key, value in entry.items() if key != "market"]
            if market := entry.get("market"):
                parts += [f"[{section}.market]\n", *(_pair(*ware) for ware in market.items())]
    return "".join(parts)


def _pair(key: str, value: Any) -> str:
    import tomlkit  # an idle bot does without it

    return f"{tomlkit.key(key).as_string()} = {_value(value, may_wrap=True)}\n"


def _value(value: Any, may_wrap: bool = False) -> str:
    import tomlkit

    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_value(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, str) and may_wrap and value.find("\n") > 0:
        return '"""\n' + tomlkit.string(value, multiline=True).as_string()[3:]
    return str(tomlkit.item(value).as_string())
