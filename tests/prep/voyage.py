"""The starter voyage, played through its use cases by a crew with a fixed policy.

The crew knows only the captain's trade book. The GM applies every cost that the table rolls, as
if each check to avoid one had failed, and gives none of the rewards in the chapters.
"""

import random
import re
from contextlib import suppress
from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns
from bot.game.characters import creation
from bot.game.items.holders import Holder
from bot.game.prep import clocks, haggling, markets, places, stocking, travel
from bot.game.story import days as story_days
from tests.harness.direct import ANA, GM, Direct

REFIT, HOME, YARDS = "Coil refit", "Brelon II", "Halcyon Yards"
HOLD_OUT_FOR = {"Beef jerky": 9, "Leather hides": 16, "Boron ore": 16, "Silver ingots": 60}
CARRY_TO = {"Iridium": YARDS, "Cloister brandy": YARDS, "Water filters": "Marrow's Drift"}
TOURS = [
    ["Marrow's Drift", "Verdance", "Saint Orrin", YARDS],
    ["Tollgate", "Marrow's Drift", "Verdance", "Saint Orrin", YARDS],
    ["Tollgate", "Saint Orrin", "Verdance", YARDS],
]
WAY_HOME = ["Saint Orrin", "Tollgate", HOME]
_COST = re.compile(r"\((?:(\d) days?|(Fuel|Hull|purse) ([-+]\d+))\)")


@dataclass
class Voyage:
    direct: object
    seed: int
    sells_all_at_once: bool

    async def is_in_time(self):
        """Whether the refit reaches Brelon before the Winter clock is full."""
        self.direct.referee.dice = draw = random.Random(self.seed)
        await self.direct.serve(GM, campaigns.create, "Dolphin", starter=True)
        await self.direct.play(ANA, creation.take_ready_made, "Nadia Okoro")
        ahead = [*draw.choice(TOURS), *WAY_HOME]
        try:
            for leg in range(len(ahead)):
                await self._fill_up_for(ahead[leg])
                await self._go(ahead[leg])
                if YARDS in ahead[leg:]:
                    await self._trade(ahead[leg:], is_first=not leg)
        except Refusal:  # stranded, or short of the price
            return False
        winter = await self._see(lambda table: clocks.named(table, "Winter"))
        return winter.filled < winter.size

    async def _see(self, look):
        async def looking(table):
            return look(table)

        return await self.direct.play(ANA, looking)

    async def _deals(self):
        def look(table):
            party, deals = Holder(table, None), markets.deals(table, places.here(table))
            return [
                (deal, markets.most_to_buy(party, deal), markets.most_to_sell(party, deal))
                for deal in deals.values()
            ]

        return await self._see(look)

    async def _fill_up_for(self, goal):
        def look(table):
            (route,) = (
                r for r, end in places.routes_from(table, places.here(table)) if end.name == goal
            )
            return {name: n - clocks.named(table, name).filled for name, n in route.spends.items()}

        short = await self._see(look)
        for deal, room, _ in await self._deals():
            is_cheap = deal.ware.clock == "Fuel" and deal.to_buy <= 8
            if (count := room if is_cheap else short.get(deal.ware.clock, 0)) > 0:
                await self.direct.play(ANA, markets.buy, deal.name, count, "party")

    async def _go(self, goal):
        report = await self.direct.play(GM, travel.go, goal)
        if "sets out" in report.title:
            await self.direct.play(GM, travel.arrive, goal)
        for days, what, amount in _COST.findall(report.warning):
            with suppress(Refusal):  # a clock that is at its end already
                if days:
                    await self.direct.play(GM, story_days.advance, int(days))
                elif what == "purse":
                    purse = await self._see(lambda table: Holder(table, None).credits)
                    await self.direct.play(GM, stocking.fund, max(int(amount), -purse))
                else:
                    await self.direct.play(GM, clocks.tick, what, int(amount))

    async def _trade(self, ahead, is_first):
        here, *later = ahead[: ahead.index(YARDS) + 1]
        await self.direct.play(ANA, haggling.haggle, None, 7)
        for deal, _, held in await self._deals():
            is_good = (deal.to_sell or 0) >= HOLD_OUT_FOR.get(deal.name, float("inf"))
            is_due = here in (YARDS, CARRY_TO.get(deal.name))
            if held and (is_good or is_due or (is_first and self.sells_all_at_once)):
                await self.direct.play(ANA, markets.sell, deal.name, held, "party")
        if here == YARDS:
            await self.direct.play(ANA, markets.buy, REFIT, 1, "party")
            return
        await self._fill_up_for(later[0])
        for deal, affordable, _ in await self._deals():
            purse = await self._see(lambda table: Holder(table, None).credits)
            if CARRY_TO.get(deal.name) in later and affordable:
                count = min(affordable, int((purse - 40) / deal.to_buy))  # some is kept for fuel
                if count > 0:
                    await self.direct.play(ANA, markets.buy, deal.name, count, "party")


async def in_time_out_of(voyages, folder, sells_all_at_once):
    in_time = 0
    for seed in range(voyages):
        async with Direct(folder / str(seed)) as direct:
            in_time += await Voyage(direct, seed, sells_all_at_once).is_in_time()
    return in_time
