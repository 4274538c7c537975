"""Whatever players do in one market, none of it makes them richer."""

import json
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.game.characters import changes, character_files, creation, resources
from bot.game.items import approvals, inventory
from bot.game.items.holders import Holder
from bot.game.journal.undo import undo
from bot.game.prep import haggling, markets, packs, stocking, travel
from bot.rules.prep import prices
from bot.rules.prep.prices import MAX_SWING, Quote
from tests.harness import stored
from tests.harness.direct import ANA, BO, CY, GM, Direct
from tests.prep.samples import unpacked

BAZAAR = """
start = "Bazaar"
purse = 40
hold = { Tea = 3, Fur = 3 }
[[clocks]]
name = "Fuel"
size = 50
[[places]]
name = "Bazaar"
haggle = { difficulty = 12, swing = 50 }
[places.market]
Tea = { buy = 10, sell = 9 }
Pin = { buy = 1, sell = 1, stock = 30 }
Knife = { buy = 7, sell = 6, damage = "6" }
Nail = { buy = 3, sell = 3, per = 10 }
Fur = { sell = 12 }
Fuel = { buy = 2, clock = "Fuel" }
"""
# The most that each can ever fetch there, worked out apart from the rules.
WORTH = {
    "tea": Fraction(19, 2),
    "pin": 1,
    "knife": Fraction(13, 2),
    "fur": 18,
    "nail": Fraction(3, 10),
}
GOODS = ("Tea", "tea", "Pin", "Knife", "Fur", "Fuel", "Nail")
OWN = {ANA: ("Mara", "Mule"), BO: ("Jun", "Ass")}


def wealth(direct):
    """Of the party and all who may give to it. What a player made up counts for nothing."""
    documents = stored.documents(direct.file)
    cast = [d for ref, d in documents.items() if ref.startswith("character/") and d["may_give"]]
    total = documents["purse/"]["credits"] + documents["clock/fuel"]["filled"]
    total += sum(character["sheet"]["credits"] for character in cast)
    for holder in (0, *(character["id"] for character in cast)):
        held = documents.get(f"inventory/{holder}", {"items": {}})
        for name, count in held["items"].items():
            total += (count - held["unapproved"].get(name, 0)) * WORTH.get(name.lower(), 0)
    return total


def any_move(draw, player, entries):
    own, item, count = (
        draw.choice(OWN[player][:1] * 3 + OWN[player]),
        draw.choice(GOODS),
        draw.randint(1, 4),
    )
    holder, to = draw.choice([own, own, "party"]), draw.choice(["Mara", "Jun", "Mule", "party"])
    armed = inventory.Description(damage="6")
    return draw.choice(
        [
            *[(markets.buy, item, count, holder), (markets.sell, item, count, holder)] * 4,
            *[(inventory.add, item, count, holder), (inventory.give, item, to, count, holder)] * 2,
            (inventory.add, item, None, holder, draw.randint(0, 1), armed),
            (inventory.remove, item, count, holder),
            (inventory.pay, to, count, holder),
            (approvals.ask_for_item, 0, item),
            (haggling.haggle, own, draw.randint(1, 9)),
            (resources.adjust, "credits", draw.choice([-3, 9]), own),
            (changes.edit, own, changes.Edit(stats="credits 150, health 10")),
            (draw.choice([changes.retire, changes.restore]), own),
            (creation.create, OWN[player][1], "business 9"),
            (stocking.fund, 9),
            (stocking.set_ware, item, stocking.Listing(sell=99, buy=99)),
            (travel.jump, "Bazaar"),
            *[(undo, max(1, entries - draw.randint(0, 4)))] * 4,
        ]
    )


async def first_gain(folder, seed, done):
    """A move that makes the players richer, or an undo that gives back more than was lost."""
    draw = random.Random(seed)
    async with Direct(folder) as direct:
        direct.referee.dice = draw
        await direct.play(GM, packs.load, unpacked(BAZAAR))
        for player, (name, _) in OWN.items():
            await direct.play(player, creation.create, name, "business 6")
            await direct.play(GM, resources.adjust, "credits", -40, name)
        start = before = wealth(direct)
        losses = {}  # by entry
        for _ in range(150):
            player = draw.choice(list(OWN))
            use_case, *args = any_move(draw, player, entries := len(direct.journal()))
            try:
                await direct.play(player, use_case, *args)
                done[use_case] += 1
            except Refusal as refusal:
                for offer in getattr(refusal, "offers", ()):
                    if offer.action == "undo":
                        with suppress(Refusal):
                            await direct.play(player, undo, *offer.args)
            now, journal = wealth(direct), direct.journal()
            if use_case is not undo and now < before:
                losses[entries + 1] = before - now
            standing = (lost for n, lost in losses.items() if not journal[n - 1]["undone_by"])
            if now > start - sum(standing):
                return use_case, args
            before = now
    return None


async def test_no_run_of_players_moves_makes_credits(tmp_path):
    done = Counter()
    for seed in range(6):
        assert await first_gain(tmp_path / str(seed), seed, done) is None
    reached = (markets.buy, markets.sell, haggling.haggle, inventory.give, creation.create, undo)
    assert all(done[use_case] >= 3 for use_case in reached)


async def test_the_search_would_find_a_market_that_took_conjured_goods(tmp_path, monkeypatch):
    take = Holder.take
    monkeypatch.setattr(Holder, "take", lambda self, item, n, approved=False: take(self, item, n))
    gains = [await first_gain(tmp_path / str(seed), seed, Counter()) for seed in range(3)]
    assert markets.sell in [gain[0] for gain in gains if gain]


async def test_goods_in_a_players_own_character_file_cannot_be_sold(direct):
    await direct.play(GM, packs.load, unpacked(BAZAAR))
    file = json.dumps({"name": "Kit", "items": {"Fur": 1000}}).encode()
    await direct.play(CY, character_files.import_character, file)
    with pytest.raises(Refusal, match="a GM must approve"):
        await direct.play(CY, markets.sell, "Fur")


_PRICES, _SWINGS = st.integers(0, 500), st.integers(-MAX_SWING, MAX_SWING)


_LOTS = st.lists(st.integers(1, 120), min_size=1, max_size=5)


@given(st.tuples(_PRICES, _PRICES), st.sampled_from([1, 2, 10, 100]), _SWINGS, _SWINGS, _LOTS)
def test_selling_back_never_gains_however_it_is_haggled_or_split(both, per, before, after, lots):
    quote = Quote(buy=max(both), sell=min(both), per=per)
    buying, selling = quote.to_buy(before), quote.to_sell(after)
    assert sum(prices.paid(selling, n) for n in lots) <= prices.charged(buying, sum(lots))
    assert prices.paid(selling, sum(lots)) <= sum(prices.charged(buying, n) for n in lots)
