"""Checking a whole pack against a campaign, and working out the documents that it would make."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError

from bot.common.errors import Refusal
from bot.common.text import fold, near_miss, quoted
from bot.formats.json_file import standard_keys
from bot.formats.mistakes import explain
from bot.game.characters import creation
from bot.game.characters.changes import clean_portrait
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.items.holders import Lot
from bot.game.prep import clocks, haggling, stocking
from bot.game.prep.documents import Clock, MarketItem, Place, RandomTable, Route, Terms
from bot.game.prep.pack_file import Unpacked
from bot.game.prep.pack_model import PackItem, PackNpc, PackPlace, PackRoute, PackWare
from bot.rules.arms import Arms
from bot.rules.ruleset import Made, Maker
from bot.rules.tables.charts import require_ending, require_few_rows

Prepared = Clock | Place | RandomTable | Route


class _Middling:
    """Stats that a pack leaves out are average, so that it loads the same every time."""

    def __init__(self) -> None:
        self._rounds_up = False

    def randint(self, a: int, b: int, /) -> int:
        self._rounds_up = not self._rounds_up
        return (a + b + self._rounds_up) // 2


@dataclass(frozen=True)
class PlannedNpc:
    keys: PackNpc
    made: Made
    portrait: str
    lots: list[Lot]


@dataclass
class Plan:
    documents: list[Prepared] = field(default_factory=list)
    npcs: list[PlannedNpc] = field(default_factory=list)
    hold: list[Lot] = field(default_factory=list)
    start: str | None = None
    adapted: set[str] = field(default_factory=set)  # what this game could not take as written


class Planner:
    def __init__(self, table: Table, unpacked: Unpacked, author: int) -> None:
        self._table, self._author, self._plan = table, author, Plan()
        self._unpacked, self._pack, self._at = unpacked, unpacked.pack, unpacked.source.at
        self._names: dict[str, dict[str, str]] = {}  # by noun, those that may be referred to

    async def plan(self, npcs: bool) -> Plan:
        table, pack, plan = self._table, self._pack, self._plan
        self._require_distinct("notes", (note.title for note in pack.notes), "title")
        self._require_distinct("npcs", (npc.name for npc in pack.npcs))
        for noun, kind, own in (
            ("clock", Clock, pack.clocks),
            ("place", Place, pack.places),
            ("table", RandomTable, pack.tables),
        ):
            self._require_distinct(f"{noun}s", (each.name for each in own))
            every = (*await table.fetch_all(kind), *own)
            self._names[noun] = {fold(name): name for name in (vars(e)["name"] for e in every)}
        self._clocks()
        await self._tables()
        for number, place in enumerate(pack.places):
            plan.documents.append(self._place(number, place))
            await asyncio.sleep(0)
        plan.documents += [self._route(*pair) for pair in enumerate(pack.routes)]
        pairs = (Route.key_for(route.start, route.to) for route in pack.routes)
        self._require_distinct("routes", pairs, "to", "A route above joins the same two places.")
        for number, npc in enumerate(pack.npcs if npcs else ()):
            plan.npcs.append(self._npc(number, npc))
            await asyncio.sleep(0)
        plan.hold = self._lots(pack.hold)
        with self._at("start"):
            plan.start = pack.start and self._named("place", pack.start)
        return plan

    def _require_distinct(
        self, section: str, names: Iterable[str], key: str = "name", problem: str = ""
    ) -> None:
        seen = set()
        for number, name in enumerate(names):
            if fold(name) in seen:
                problem = problem or f"Another of the {section} has that {key}."
                raise self._unpacked.source.mistake((section, number, key), problem)
            seen.add(fold(name))

    def _named(self, noun: str, name: str) -> str:
        known = self._names[noun]
        if fold(name) in known:
            return known[fold(name)]
        close = near_miss(name, known.values())
        advice = f"Did you mean {quoted(close)}?" if close else f"Add it under [[{noun}s]]."
        raise Refusal(f"There is no {noun} called {quoted(name)}. {advice}")

    def _clocks(self) -> None:
        for number, clock in enumerate(self._pack.clocks):
            with self._at("clocks", number, "filled"):
                clocks.require_sound(clock.size, clock.filled, clock.days)
            with self._at("clocks", number, "size"):
                self._require_big_enough(clock.name, clock.size)
            self._plan.documents.append(Clock(**clock.model_dump()))

    def _require_big_enough(self, clock: str, size: int) -> None:
        """For the campaign's routes that this pack leaves as they are."""
        replaced = {Route.key_for(route.start, route.to) for route in self._pack.routes}
        for route in (each for each in self._table.all(Route) if each.key not in replaced):
            for count in (n for name, n in route.spends.items() if fold(name) == fold(clock)):
                if count > size:
                    raise Refusal(f"The campaign's route {route.name} spends {count} of it.")

    async def _tables(self) -> None:
        own = [
            RandomTable(
                name=t.name,
                chart=f.whole_chart(),
                shared=t.shared,
                credit=t.credit,
                author=self._author,
            )
            for t, f in zip(self._pack.tables, self._unpacked.tables, strict=True)
        ]
        charts = {t.key: t.chart for t in (*await self._table.fetch_all(RandomTable), *own)}
        with self._at("tables"):
            require_few_rows(charts.values())
        ending: set[str] = set()
        for number, each in enumerate(own):
            with self._at("tables", number, "rows"):
                await asyncio.to_thread(require_ending, each.name, charts, ending)
        self._plan.documents += own

    def _place(self, number: int, place: PackPlace) -> Place:
        market = {}
        for name, keys in place.market.items():
            with self._at("places", number, "market", name):
                market[name] = MarketItem(
                    **keys.model_dump(
                        include={"buy", "sell", "per", "stock", "wants", "text", "group"}
                    ),
                    arms=self._arms(keys),
                    clock=keys.clock and self._named("clock", keys.clock),
                )
                stocking.require_sound(market[name])
        terms = Terms(**place.haggle.model_dump())
        try:
            haggling.require_sound(self._table.ruleset, terms)
        except Refusal as refusal:
            terms = Terms(swing=terms.swing)
            self._plan.adapted.add(
                f"The skill and difficulty for haggling at {place.name} were left out. {refusal}"
            )
        texts = place.model_dump(include={"name", "text", "gm_text"})
        return Place(**texts, author=self._author, market=market, haggle=terms)

    def _route(self, number: int, route: PackRoute) -> Route:
        with self._at("routes", number, "from"):
            start = self._named("place", route.start)
        with self._at("routes", number, "to"):
            if (end := self._named("place", route.to)) == start:
                raise Refusal("A route cannot end where it begins.")
        sizes = {fold(c.name): c.size for c in self._table.all(Clock)}
        sizes |= {fold(c.name): c.size for c in self._pack.clocks}
        spends = {}
        for name, count in route.spends.items():
            with self._at("routes", number, "spends", name):
                spends[self._named("clock", name)] = count
                if count > sizes[fold(name)]:
                    raise Refusal(f"That clock holds only {sizes[fold(name)]}.")
        with self._at("routes", number, "table"):
            events = route.table and self._named("table", route.table)
        return Route(ends=(start, end), days=route.days, spends=spends, table=events)

    def _arms(self, thing: PackItem | PackWare) -> Arms | None:
        """A pack's goods suit any game, so what this one has no rules for is left off."""
        game, arms = self._table.ruleset, thing.arms
        if arms and not self._table.combat.has_items_as_arms:
            self._plan.adapted.add(f"In {game.title}, its weapons and armour are plain items.")
            return None
        if arms and arms.skill:
            try:
                return arms.replace(skill=game.challenge(arms.skill, None, None, []).skill)
            except Refusal:
                self._plan.adapted.add(f"{game.title} has no {arms.skill}, so no weapon uses it.")
                return arms.replace(skill=None)
        return arms

    def _lots(self, items: Mapping[str, PackItem]) -> list[Lot]:
        held = ((name, item) for name, item in items.items() if item.count)
        return [Lot(name, item.count, 0, self._arms(item), item.text) for name, item in held]

    def _npc(self, number: int, npc: PackNpc) -> PlannedNpc:
        table = self._table
        with self._at("npcs", number, "name"):
            same = (c for c in table.all(Character) if c.npc and fold(c.name) == fold(npc.name))
            creation.free_name(table, npc.name, next(same, None))
        with self._at("npcs", number, "portrait"):
            portrait = clean_portrait(npc.portrait)
        with self._at("npcs", number):
            if npc.sheet is not None and (npc.skills or npc.stats):
                raise Refusal("Give a sheet, or skills and stats, and not both.")
            try:
                made = self._made(npc)
            except Refusal as refusal:
                raise Refusal(
                    f"{refusal} If its NPCs are not for {table.ruleset.title}, load the rest with"
                    " npcs:False."
                ) from None
        return PlannedNpc(npc, made, portrait, self._lots(npc.items))

    def _made(self, npc: PackNpc) -> Made:
        game = self._table.creation_rules
        if npc.sheet is None:
            return game.create(npc.skills, npc.stats, Maker.NPC, _Middling())
        try:
            return game.from_file(standard_keys(npc.sheet), Maker.NPC)
        except ValidationError as error:
            raise Refusal(explain(error, ["sheet"])) from None
