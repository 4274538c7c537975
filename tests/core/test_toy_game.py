"""A game that the bot has never heard of plays through the shared commands, once registered."""

import json

import pytest

from bot.common.durations import DAY
from bot.game.campaigns import campaigns
from bot.game.characters import creation
from bot.game.core.report import small
from bot.game.requests import opposed_checks
from bot.rules import registry
from tests.harness.direct import ANA, BO, GM
from tests.harness.game import Game
from tests.harness.panel import Thumb
from tests.harness.toy_game import Twenty


@pytest.fixture(autouse=True)
def _registered():
    registry.register(Twenty())
    yield
    del registry.RULESETS[Twenty.key]


@pytest.fixture
async def table(tmp_path):
    async with Game(tmp_path) as game:
        assert "A game of Twenty" in await game.gm("/campaign create name:Toy ruleset:twenty")
        await game.ana("/character create name:Mara skills:wits 3")
        await game.bo("/character create name:Jun skills:brawn 2")
        yield game


async def test_check(table):
    table.dice.load(17)
    card = await table.ana("/check wi diff:15 modifier:1")
    assert "Hit\nIt works.\n-# 1d20 (17) + Wits 4 − 15 = +6" in card.public
    facts = json.loads(table.journal()[-1]["facts"])
    assert facts["throws"] == [[1, {"notation": "1d20", "faces": [17]}]]
    assert (facts["probability"], "dice" in facts) == ("1/2", False)
    assert "a roll of the dice" in await table.ana.refused("/undo")
    await table.restart()
    assert "Brawn 0, Wits 3" in await table.ana("/sheet")


@pytest.mark.parametrize("option", ["effort:3", "trait:quick", "or_skill:brawn"])
async def test_an_option_that_the_game_has_no_use_for_is_refused(table, option):
    assert "Leave that option out" in await table.ana.refused(f"/check wits {option}")


async def test_another_games_command_names_this_ones(table):
    assert "plays Twenty. Use /check here" in await table.ana.refused("/task wits")


async def test_odds(table):
    odds = await table.ana("/odds wits diff:15")
    assert "1d20 + Wits 3\n🟩🟩🟩🟩🟥🟥🟥🟥🟥 45% to succeed\n\n" in odds
    assert "🟩 Hit · 9/20 · 45%\n🟥 Miss · 11/20 · 55%" in odds
    assert "45% to succeed" in (await table.ana.press("Share")).public


async def test_request(table):
    await table.gm("/request wits diff:15")
    assert "To succeed: 45%" in await table.ana.press("My odds")
    table.dice.load(20, 2)
    assert "Mara Hit +8 · #5\n-# 1d20 (20) + Wits 3" in (await table.ana.press("Roll")).public
    await table.gm.press("Roll for the missing")
    assert "Jun: Miss. 1d20 (2) + Wits 0 − 15 = −13" in await table.cy("/log")


async def test_standing_orders(table):
    await table.ana("/orders effort:1")
    await table.gm("/request wits diff:15 who:Mara")
    table.dice.load(12)
    assert "Hit +0 · #6\n-# 1d20 (12) + Wits 3" in (await table.pass_time(2 * DAY)).public


async def test_inline_roll(table):
    table.dice.load(7)
    post = await table.ana("/say text:I think. [[check wits diff:15]]")
    assert "I think. 🎲 [Miss. 1d20 (7) + Wits 3 − 15 = −5]" in post.public


async def test_export_and_import(table):
    await table.ana("/check wits")
    await table.gm("/request brawn diff:9")
    (file,) = (await (await table.gm("/campaign export format:json")).files()).items()
    elsewhere = table.other_server("ana")
    assert "A game of Twenty" in await elsewhere("/campaign import", file=file)
    assert "1d20" in await elsewhere("/check wits")


async def test_opposed_roll(direct):
    await direct.serve(GM, campaigns.create, "Toy", "twenty")
    await direct.play(ANA, creation.create, "Mara", "brawn 1")
    await direct.play(BO, creation.create, "Jun", "brawn 2")
    shove = opposed_checks.Opposing(skill="brawn", effort=0, against="Jun")
    opened = await direct.play(ANA, opposed_checks.challenge, shove)
    direct.dice.load(15, 9)
    result = await direct.play(BO, opposed_checks.answer, opened.number, 0)
    assert (result.title, result.lines[-1]) == ("Hit for Mara", small("16 − 11 = +5"))


async def test_the_panel_plays_it(table):
    ana = Thumb(table.ana)
    await ana.play()
    table.dice.load(8, 7)
    assert "Roll · 65%" in await ana.press("Roll", "Wits 3")
    assert "1d20 (8) + Wits 3 − 11 = +0" in (await ana.press("Roll")).public
    assert "Miss" in (await ana.press("Again")).public
