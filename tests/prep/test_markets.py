import pytest

from bot.rules.registry import CHOICES, RULESETS
from tests.harness.panel import Thumb
from tests.harness.scenes import CREATE
from tests.prep.samples import upload
from tests.prep.scene import journey


async def test_buying_and_selling_move_goods_money_and_stock_in_one_step(road):
    bought = (await road.ana("/market buy item:rope quantity:2")).public
    assert "Mara buys Rope × 2 for 6 Credits" in bought
    assert "Rope × 2: Tarred." in await road.ana("/item list")
    assert "no more Rope" in await road.bo.refused("/market buy item:Rope")
    sold = (await road.bo("/market sell item:3x tea character:party")).public
    assert "The party sells Tea × 3 for 24 Credits" in sold
    assert "now has 54 Credits" in sold
    assert "Tea: 10 each · 8 left" in await road.bo("/market show")
    await road.bo("/undo")
    assert "purse: 30 Credits" in await road.bo("/market show")


async def test_nothing_is_bought_beyond_the_means_or_sold_that_is_not_held(road):
    for line, reason in [
        ("buy item:Tea quantity:4 character:party", "has 30, enough for 3"),
        ("buy item:Tea quantity:6", "only 5 of Tea"),
        ("buy item:Tea quantity:0", "at least 1"),
        ("buy item:Tea quantity:-2", "at least 1"),
        ("buy item:Jade", "no item traded at Quay"),
        ("buy item:Tea character:Jun", "not your character"),
        ("sell item:Tea quantity:11 character:party", "only 10 of Tea"),
        ("sell item:Rope", "does not buy it"),
        ("buy item:Hay quantity:3", "room for only 2"),
    ]:
        assert reason in await road.ana.refused(f"/market {line}")
    assert "Only a GM" in await road.cy.refused("/market sell item:Tea character:party")


async def test_with_nobody_named_clocks_and_the_holds_cargo_are_the_partys(road):
    fed = (await road.ana("/market buy item:Hay")).public
    assert "The party buys Hay for 2 Credits" in fed
    sold = (await road.ana("/market sell item:Tea quantity:2")).public
    assert "The party sells Tea × 2" in sold
    assert "The party now has Tea × 8." in sold
    assert "Mara buys Hay" in await road.ana("/market buy item:Hay character:Mara")


async def test_a_refusal_offers_the_hold_to_someone_who_has_too_few_of_their_own(road):
    await road.ana("/market buy item:Tea")
    assert "Mara has only 1 of Tea" in await road.ana.refused("/market sell item:Tea quantity:2")
    assert "sells Tea × 2" in (await road.ana.press("Sell from the hold")).public
    assert "Mara now has no Tea." in await road.ana("/market sell item:Tea")


async def test_one_word_finds_an_item_unless_the_trader_has_one_of_that_name(road):
    await road.gm("/market set item:Beef jerky buy:2 sell:1")
    assert "buys Beef jerky" in await road.ana("/market buy item:jerky")
    await road.ana("/item add name:Jerky")
    assert "Did you mean Beef jerky?" in await road.ana.refused("/market sell item:jerky")


async def test_all_is_as_many_as_can_be_traded(road):
    assert "Fodder 8/8, full" in await road.ana("/market buy item:all hay")
    assert "Fodder is full" in await road.ana.refused("/market buy item:all hay")
    await road.gm("/clock tick name:Fodder amount:-5")
    await road.ana("/market show")
    assert (await road.ana.press("Hay")).form == {"quantity": "5"}
    assert "Rope × 2" in await road.ana.submit(await road.ana.press("Rope"), quantity="All")
    assert "sells Tea × 10" in await road.ana("/market sell item:all the tea")
    await road.gm("/market set item:Air buy:0")
    assert "Say how many" in await road.ana.refused("/market buy item:all air")
    await road.gm("/market set item:All spice buy:1")
    assert "buys All spice for 1 Credit" in await road.ana("/market buy item:all spice")


async def test_buying_all_asks_who_pays_unless_only_one_could_be_meant(road):
    asked = await road.ana.refused("/market buy item:all tea")
    assert "The party can buy 3, for 30 Credits." in asked
    assert "Mara can buy 5, for 50 Credits." in asked
    assert "The party buys Tea × 3" in (await road.ana.press("Pay from the party's purse")).public
    assert "Mara buys Tea × 2" in (await road.ana("/market buy item:all tea")).public
    assert "you have 13 · Mara carries 2" in await road.ana("/market show")
    assert "Mara carries" not in await road.bo("/market show")


async def test_all_is_still_all_when_someone_else_must_pay_or_sell(road):
    await road.gm("/market fund amount:-30")
    assert "The party can buy none." in await road.ana.refused("/market buy item:all hay")
    assert "Fodder 8/8" in (await road.ana.press("Pay from Mara's own")).public
    await road.ana.refused("/market sell item:all tea character:Mara")
    assert "sells Tea × 10" in (await road.ana.press("Sell from the hold")).public


async def test_the_last_one_needs_no_quantity_and_is_then_listed_apart(road):
    await road.gm("/market set item:Rope stock:1")
    await road.ana("/market show")
    assert "buys Rope for 3" in (await road.ana.press("Rope")).public
    after = await road.ana("/market show")
    assert "Sold out: Rope" in after
    assert "Rope: 3 each" not in after


async def test_a_new_item_is_called_new_and_a_likely_slip_is_named(road):
    assert "Did you mean Cutlass?" in await road.gm.refused("/market set item:Cutlas stock:3")
    added = await road.gm("/market set item:Cutlas buy:3")
    assert "New at Quay: Cutlas" in added
    assert "If you meant Cutlass" in added
    assert "New at" not in await road.gm("/market set item:Cutlass buy:4")


async def test_the_cards_say_how_a_total_is_rounded(road):
    assert "rounded" not in await road.ana("/market show")
    await road.cy("/character create name:Kit skills:business 10")
    road.dice.load(6, 6)
    await road.cy("/market haggle")
    assert "rounded up when you buy" in await road.ana("/market show")
    assert "At 2.40 each, the total is rounded up" in await road.ana("/market buy item:Rope")
    assert "rounded" not in await road.ana("/market buy item:Cutlass")


async def test_trade_by_menus(road):
    thumb = Thumb(road.ana)
    await thumb.play()
    await thumb.press("Market")
    assert "▰▰▰▰▰▰▰▰ Fodder 8/8, full" in (await thumb.fill("Hay", quantity="2")).public
    assert "purse: 26 Credits" in thumb.shown.private
    await thumb.press("Trade as Mara")
    await thumb.fill("Cutlass")
    assert "Cutlass (damage 6)" in await road.ana("/item list")


async def test_what_a_player_conjures_is_sold_only_after_a_gms_press(road):
    await road.ana("/item add name:Tea quantity:2")
    await road.ana("/item give name:Tea to:Jun quantity:2")
    assert "a GM must approve" in await road.bo.refused("/market sell item:Tea")
    await road.bo.press("Ask a GM")
    await road.gm.press("Approve")
    assert "for 16 Credits" in await road.bo("/market sell item:Tea quantity:2")


async def test_a_second_character_cannot_pay_for_the_partys_fuel(road):
    await road.ana("/character create name:Mule skills:science 1")
    assert "needs a GM's approval" in await road.ana.refused("/market buy item:Hay character:Mule")


@pytest.mark.parametrize(
    ("effort", "dice", "result", "cost"),
    [
        (9, (6, 6), "20% better", 16),
        (9, (3, 3), "10% better", 18),
        (5, (3, 3), "5% better", 19),
        (5, (2, 2), "stay as they are", 20),
        (1, (1, 2), "10% worse", 22),
        (1, (1, 1), "20% worse", 24),
    ],
)
async def test_each_result_of_haggling_moves_the_prices(road, effort, dice, result, cost):
    level = 2 if cost == 24 else 4
    await road.cy(f"/character create name:Kit skills:business {level}")
    road.dice.load(*dice)
    seen = await road.cy(f"/market haggle effort:{effort}")
    assert result in seen.public
    assert "difficulty 15" in seen.public
    assert "“Haggling at Quay”\nPrices" in seen.public
    assert f"for {cost} Credits" in await road.ana("/market buy item:Cutlass")
    assert "haggled here already" in await road.ana.refused("/market haggle")


async def test_a_haggle_lasts_one_visit_and_never_makes_selling_back_pay(road):
    await road.cy("/character create name:Kit skills:business 10")
    road.dice.load(6, 6)
    await road.cy("/market haggle")
    assert "for 45 Credits" in await road.cy("/market buy item:Tea quantity:5")
    assert "for 45 Credits" in await road.cy("/market sell item:Tea quantity:5")
    await journey(road, "Pass")
    assert "for 15 Credits" in await road.cy("/market sell item:Tea character:party")
    assert "[Haggle]" in await road.cy("/market show")


@pytest.mark.parametrize("ruleset", ["adventurer", "bricks"])
async def test_a_market_with_no_map_in_another_game(game, ruleset):
    await game.gm(f"/campaign create name:Fair ruleset:{ruleset}")
    await game.ana(CREATE[ruleset].format("Mara"))
    assert "/market set" in await game.ana.refused("/market show")
    await game.gm("/market set item:Pie buy:10")
    await game.gm("/market fund amount:50")
    if ruleset == "bricks":
        assert "no skill for haggling" in await game.ana.refused("/market haggle")
        assert "Only a GM" in await game.ana.refused("/market haggle skill:Lore")
        await game.gm("/market show")
        await game.gm.press("Set prices")
        await game.gm.submit(await game.gm.press("Set haggling"), skill="Haggling", diff="4")
    game.dice.load(*[6] * (1 if ruleset == "bricks" else 2))
    haggled = (await game.ana("/market haggle")).public
    assert "10% better" in haggled
    assert ("Broker" in haggled) == (ruleset == "adventurer")
    assert "for 18 Credits" in await game.ana("/market buy item:Pie quantity:2 character:party")


async def test_a_gm_sets_prices_and_bad_ones_are_refused(road):
    for options, reason in [
        ("item:Tea buy:-1", "must be 0 to"),
        ("item:Tea sell:11", "money for nothing"),
        ("item:Salt", "Give a price"),
        ("item:Hay sell:1", "only bought"),
        ("item:Salt buy:1 place:Atlantis", "no place called"),
    ]:
        assert reason in await road.gm.refused(f"/market set {options}")
    assert not (await road.gm("/market set item:tea sell:9")).public
    assert "Tea: 9 each" in await road.ana("/market show")
    await road.gm("/market set item:Tea remove:true")
    assert "Tea" not in await road.ana("/market show")
    assert "the party has 30" in await road.gm.refused("/market fund amount:-31")
    assert "Only a GM" in await road.ana.refused("/market fund amount:5")


async def test_players_compare_prices_as_they_saw_them(road):
    await journey(road, "Pass")
    await road.gm("/market set item:Tea sell:1 place:Quay")
    await road.ana("/market show")
    seen = await road.ana.press("Prices seen")
    assert "Sell: 15 at Pass, 8 at Quay" in seen
    assert "Quay on day 1" in seen
    assert "jade" not in seen


async def test_a_sale_cannot_be_undone_from_the_next_port(road):
    sale = await road.ana("/market sell item:Tea quantity:10 character:party")
    await journey(road, "Pass")
    assert "built on it" in await road.ana.refused(f"/undo entry:{sale.number}")


@pytest.mark.parametrize("key", sorted(CHOICES.keys() - RULESETS.keys()))
async def test_trade_and_travel_in_a_game_from_a_file(game, key):
    rules = CHOICES[key]
    await game.gm("/campaign create name:Ours", ruleset=key)
    await game.gm("/campaign pack npcs:false", file=upload())
    await game.ana("/play")
    await game.ana.press(rules.ready_made[0].name)
    assert rules.cash(16) in await game.ana("/market sell item:Tea quantity:2 character:party")
    skill = next(iter(rules.fixed_skills), "Barter")
    haggled = await game.gm("/market haggle", character=rules.ready_made[0].name, skill=skill)
    assert "Prices " in haggled.public
    assert "It is day 6" in (await game.gm("/travel to:Pass")).public
