"""What a new group meets first in each starter."""

import re

import pytest

from bot.game.campaigns import starter
from bot.rules.prep import prices
from tests.prep.samples import unpacked
from tests.prep.scene import journey


def _pack(game):
    return unpacked((starter._PACKS / f"{game}.toml").read_text("utf-8")).pack


async def test_the_errands_short_road_needs_no_shopping(game):
    assert "Rations" in await game.gm("/campaign create name:E ruleset:adventurer starter:true")
    await journey(game, "Crow Wood")
    assert "reaches Highfold" in await journey(game, "Highfold")
    assert "[Clocks]" in await game.gm.refused("/travel to:Crow Wood")


@pytest.mark.parametrize(("key", "supply"), [("adventurer", "Rations"), ("bricks", "oil")])
def test_players_are_warned_of_their_supplies_and_the_gm_has_a_way_out(key, supply):
    opening, guide = _pack(key).notes
    assert supply in opening.text
    assert "If they run out" in guide.text


def test_haggling_moves_the_price_of_a_single_thing_in_the_cellar():
    wares = [ware for place in _pack("bricks").places for ware in place.market.values()]
    quotes = [prices.Quote(buy=ware.buy, sell=ware.sell) for ware in wares if ware.buy]
    assert quotes
    assert all(prices.charged(quote.to_buy(10), 1) < quote.buy for quote in quotes)


def test_the_voyage_points_to_its_notes_by_their_titles():
    pack = _pack("bad-apple")
    titles = {note.title for note in pack.notes}
    assert "The captain's trade book" in pack.notes[0].text
    assert not any(title.startswith("Chapter") for title in titles)
    for place in pack.places:
        (named,) = re.findall("“(.*?)”", place.gm_text)
        assert named in titles
