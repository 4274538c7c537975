"""The random play of every game, with most of its commands given to preparation."""

from collections import Counter

import pytest

from bot.game.prep import packs
from tests.harness.direct import Direct
from tests.prep.moves import PACK, of_preparation
from tests.random_play.test_random_games import Run

WANTED = {
    *("packs.load", "tables.roll", "clocks.tick", "places.join", "markets.buy", "markets.sell"),
    *("travel.go", "haggling.haggle", "notes.add", "price_lists.load", "confirmed undo"),
}


class PreparedRun(Run):
    is_loaded = False

    def state(self):
        """A list that waits for an answer is outside the journal."""
        return {ref: body for ref, body in super().state().items() if ref != "offeredprices/"}

    async def command(self):
        if not self.is_loaded:
            self.is_loaded = True
            await self.play(self.gm, packs.load, PACK, False, True, True)
        if not self.draw.randrange(4):
            await super().command()
            return
        await self.direct.play(self.gm, self.look)
        one = self.draw.choice(self.cast)
        choices = of_preparation(self.draw, self.gm, one.owner or self.gm, one.name)
        await self.play(*self.draw.choice(choices))


@pytest.mark.parametrize("game", ["bad-apple", "adventurer", "bricks"])
async def test_random_preparation(game, tmp_path):
    reached = Counter()
    for seed in range(12):
        async with Direct(tmp_path / str(seed)) as direct:
            await PreparedRun(direct, game, seed, reached).whole(120)
        if set(+reached) >= WANTED:
            break
    assert WANTED - set(+reached) == set()
