"""A price list becomes a market, which is then played."""

import pytest

from bot.game.prep import stocking
from bot.rules.registry import RULESETS
from tests.harness import stored
from tests.prep.samples import upload
from tests.prep.scene import journey

STALL = """Item,Cost,Damage,AR
Sabre,12 gp,1d8 slashing,
Jack,9 gp,,3
Torch,1 cp,,
Flask,3 sp,,
Boots,1 gp 5 sp,,
Mule,varies,,
"""


def file(text=STALL):
    return "prices.csv", text.encode()


def long_list(count, group=lambda n: ""):
    rows = (f"Ware {n:03} {'x' * 40},{n + 2},1,{group(n)},{'y' * 300}" for n in range(count))
    return file("\n".join(["Item,Cost,Sell,Group,Notes", *rows]))


def market(game, place="the market"):
    return stored.documents(game.file).get(f"location/{place}", {}).get("market", {})


@pytest.fixture
async def stall(party):
    await party.gm("/market load", file=file())
    party.loaded = await party.gm.press("1 gp")
    return party


async def test_nothing_changes_until_the_coin_is_chosen_and_one_undo_takes_all_back(party):
    entries = len(party.journal())
    asked = await party.gm("/market load", file=file())
    assert "1 gp = 10 sp = 100 cp" in asked.private
    assert (len(party.journal()), market(party)) == (entries, {})
    await party.restart()
    assert "5 prices loaded" in await party.gm.press("1 cp")
    assert len(party.journal()) == entries + 1
    assert [ware["buy"] for ware in market(party).values()] == [1200, 900, 1, 30, 150]
    assert "question is over" in await party.gm.refused(party.gm.press_stale("1 sp"))
    await party.gm("/undo")
    assert "location/the market" not in stored.documents(party.file)


async def test_the_card_is_private_and_says_what_was_read_and_left_out(stall):
    assert not stall.loaded.public
    for words in ("1 with damage, 1 with armour, 2 in bundles", "(the price varies): Mule"):
        assert words in stall.loaded.private
    assert "prices loaded" not in await stall.ana("/log")
    await stall.ana("/market buy item:Sabre")
    assert "damage 1d8" in await stall.ana("/item list")


async def test_what_costs_less_than_1_comes_in_a_bundle_unless_a_number_is_given(stall):
    assert "Torch: 100 for 1" in await stall.ana("/market show")
    assert (await stall.ana.press("Torch")).form["quantity"] == "100"
    for order, bought in [
        ("Torch", "Torch × 100 for 1 Credit"),
        ("Torch quantity:1", "The same money buys 100."),
        ("1x Torch", "buys Torch for 1 Credit"),
        ("Flask", "Flask × 3 for 1 Credit"),
        ("Flask quantity:10", "Flask × 10 for 3 Credits"),
        ("Boots quantity:2", "Boots × 2 for 3 Credits"),
    ]:
        assert bought in await stall.ana(f"/market buy item:{order}")


async def test_a_gm_edits_a_bundles_prices_as_the_prices_of_one(stall):
    assert "money for nothing" in await stall.gm.refused("/market set item:Torch sell:1")
    assert "buys at 2" in await stall.gm("/market set item:Boots buy:2")
    await stall.gm.press("See them all")
    form = await stall.gm.use_control("act-ask:1:ware:3:The market")
    assert form.form["buy"] == "0.30"
    assert "3 for 1, the party sells at 0.15" in await stall.gm.submit(form, sell="0.15")


async def test_a_list_is_pasted_into_the_form_for_the_place_that_was_named(road):
    form = await road.gm("/market load place:Pass")
    assert "Paste a price list" in await road.gm.refused(road.gm.submit(form))
    form = await road.gm("/market load place:Pass")
    seen = await road.gm.submit(form, text="@everyone's hat ..... 2 KCr\nPin Cr3")
    assert (seen.public, seen.pinged) == ("", set())
    assert market(road, "pass")["@everyone's hat"]["buy"] == 2000


async def test_only_a_gm_loads_or_answers(party):
    assert "Only a GM" in await party.ana.refused("/market load", file=file())
    assert "Only a GM" in await party.ana.refused("/market load")
    await party.gm("/market load", file=file())
    *_, answer = (each for label, each in party.ever_shown if label == "1 gp")
    await party.ana("/roll dice:d6")
    assert "Only a GM" in await party.ana.refused(party.ana.use_control(answer))
    assert "Nothing was loaded" in await party.gm.press("Cancel")
    assert "offeredprices/" not in stored.documents(party.file)


@pytest.mark.parametrize(("answer", "price"), [("1500", (1500, 1)), ("1.5 ", (3, 2))])
async def test_each_doubt_is_asked_in_turn(party, answer, price):
    asked = await party.gm("/market load", file=file("Barge 1.500 gp\nOar 2 gp\nHat $3"))
    assert "How much is 1.500?" in asked
    assert "what $ is worth in gp: Hat" in await party.gm.press(answer.strip() + " (")
    assert "worth I do not know): Hat" in await party.gm.press("Only gp")
    assert (market(party)["Barge"]["buy"], market(party)["Barge"]["per"]) == price


async def test_the_gm_says_what_unusual_coins_are_worth(party):
    listed = file("Item,Cost\nCow,2 crowns\nHen,1 crown 3 bits")
    assert "equal sums" in await party.gm.refused("/market load coins:lots", file=listed)
    await party.gm("/market load coins:1 crown = 12 bits", file=listed)
    await party.gm.press("1 bit")
    assert [ware["buy"] for ware in market(party).values()] == [24, 15]


async def test_what_is_traded_already_is_changed_only_as_it_was_shown(road):
    listed = file("tea 20\nRope 4\nKite 6")
    assert "Tea (10 to 20)" in await road.gm("/market load", file=listed)
    await road.gm("/market set item:Tea buy:11")
    assert "Tea (11 to 20)" in await road.gm.press("Change them")
    assert "Kept as they were: Tea; Rope" in await road.gm.press("Keep mine")
    await road.gm("/market load", file=listed)
    await road.gm.press("Change them")
    tea = market(road, "quay")["Tea"]
    assert (tea["buy"], tea["sell"], tea["stock"]) == (20, 8, 5)
    assert "has all of that" in await road.gm.refused("/market load", file=listed)
    assert "sell it for more" in await road.gm.refused("/market load", file=file("Tea 2"))


async def test_a_list_that_cannot_be_used_is_refused_with_the_cause(party):
    for listed, cause in [
        (file("Vara;Vikt;Belopp\nRep;5;1\nYxa;2;4"), "no column is headed Cost or Price"),
        (file("Nothing for sale"), "Rope 5 gp"),
        (file("Moon 900 MCr"), "over 100,000,000"),
        (long_list(501), "trades 500 kinds"),
        (file("x" * 600_000), "512 KB"),
    ]:
        assert cause in await party.gm.refused("/market load", file=listed)


@pytest.mark.parametrize("group", [lambda n: "", lambda n: f"{n % 40} {'g' * 60}", str])
async def test_a_full_market_is_browsed_by_shelf_within_discords_limits(party, group):
    assert "500 prices loaded" in await party.gm("/market load", file=long_list(500, group))
    shelf = "0 ggg" if "g" in group(0) else "Ware 000"
    assert "500 items, on" in await party.gm.press("See them all")
    assert "The party buys at 2," in await party.gm.press(shelf)
    assert "trades 500 kinds" in await party.gm.refused("/market set item:More buy:1")
    assert "500 items, on" in await party.ana("/market show")
    assert "2 each" in await party.ana.press(shelf)
    bought = await party.ana.submit(await party.ana.press(f"Ware 000 {'x' * 40}"))
    assert "Mara buys Ware 000" in bought.public
    assert "you have 1" in await party.ana("/market show")
    assert len(await party.ana.suggestions("/market buy item:Ware")) == 25


async def test_a_pack_and_an_export_keep_bundles_and_shelves(stall):
    await stall.gm("/market load", file=long_list(300, lambda n: f"Aisle {n % 3}"))
    before = market(stall)
    (export,) = (await (await stall.gm("/campaign export")).files()).items()
    abroad = stall.other_server("gm")
    await abroad("/campaign import", file=export)
    assert "305 items, on 13 shelves" in await abroad("/market show")
    assert "Torch: 100 for 1" in await abroad.press("Other goods")
    (pack,) = (await (await stall.gm("/campaign pack")).files()).values()
    await stall.gm("/undo")
    await stall.gm("/undo")
    await stall.gm("/campaign pack", file=upload(pack.decode()))
    assert market(stall) == before


async def test_where_items_are_not_arms_their_damage_stays_as_text(game):
    await game.gm("/campaign create name:Fair ruleset:bricks")
    assert "plain items: Axe" in await game.gm(
        "/market load", file=file("Item,Cost,Dmg\nAxe,4,2D6")
    )
    assert market(game)["Axe"]["text"] == "damage 2d6"


async def test_a_game_whose_money_is_one_of_the_coins_is_not_asked(party, monkeypatch):
    monkeypatch.setattr(type(RULESETS["bad-apple"]), "money", "Silver")
    assert "1 sp for 1 Silver" in await party.gm("/market load", file=file())
    assert market(party)["Sabre"]["buy"] == 120


async def test_all_markets_together_have_a_limit(road, monkeypatch):
    monkeypatch.setattr(stocking, "MAX_WARES_IN_ALL", 30)
    assert "30 items in all" in await road.gm.refused("/market load", file=long_list(29))


async def test_prices_seen_keeps_a_price_that_is_not_whole(road):
    await road.gm("/market load", file=file("Nail 0.05"))
    await journey(road, "Pass")
    await road.ana("/travel")
    assert "Buy: 0.05 at Quay" in await road.ana.press("Prices seen")


async def test_forget_me_erases_a_list_that_waits(party):
    await party.gm("/market load", file=file())
    assert "offeredprices/" in stored.documents(party.file)
    await party.gm("/forget-me")
    await party.gm.press("Erase")
    assert "offeredprices/" not in stored.documents(party.file)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("How many the price buys", (1, 4, None)), ("The stock", (2, 1, 8)), ("Leave them", None)],
)
@pytest.mark.parametrize(
    "text",
    [
        "Item,Qty,Cost\nPeg,8,2 gp\nSaw,1,3 gp",
        "Item,Cost\nPeg,2 gp (8)\nSaw,3 gp",
        "Peg 2 gp, box of 8\nSaw 3 gp",
        "Item,Cost,Notes\nPeg,2 gp,per 8\nSaw,3 gp,",
        "Peg 2 gp x8\nSaw 3 gp",
        "Peg 2 gp for 8 pegs\nSaw 3 gp",
    ],
)
async def test_a_number_that_may_be_a_bundle_is_asked_about(party, text, answer, expected):
    assert "Peg: 8" in await party.gm("/market load", file=file(text))
    await party.gm.press(answer)
    peg = market(party).get("Peg")
    assert (peg and (peg["buy"], peg.get("per", 1), peg.get("stock"))) == expected
    assert market(party)["Saw"]["buy"] == 3


@pytest.mark.parametrize(
    ("said", "big", "small"),
    [
        ("Here 1 gp = 16 sp.", "gp", "sp"),
        ("1 gp is worth 4 ep\n1 ep = 4 sp", "gp", "sp"),
        ("1 mark = 16 bits", "mark", "bit"),
        ("**1 Taler = 16 Groschen = 192 Heller**", "tl", "gr"),
    ],
)
async def test_a_lists_own_rate_is_used(party, said, big, small):
    asked = await party.gm("/market load", file=file(f"{said}\nOx 2 {big}\nHen 3 {small}"))
    assert f"1 {big} = 16 {small}" in asked
    await party.gm.press(f"1 {small}")
    assert {name: ware["buy"] for name, ware in market(party).items()} == {"Ox": 32, "Hen": 3}


async def test_two_rates_in_a_list_are_settled_by_the_gm(party):
    listed = file("1 gp = 16 sp\n1 gp = 12 sp\nOx 2 gp\nHen 3 sp")
    assert "two different rates" in await party.gm.refused("/market load", file=listed)
    assert "1 gp = 5 sp" in await party.gm("/market load coins:1 gp = 5 sp", file=listed)


async def test_the_gm_chooses_which_unknown_coin_to_keep_and_no_rate_is_made_up(party):
    asked = await party.gm("/market load", file=file("Hen 3 bits\nEgg 1 bit\nOx 2 marks"))
    assert "… bit = … mark" in asked
    assert "I took 1 mark for 1 Credit" in await party.gm.press("Only mark")
    assert list(market(party)) == ["Ox"]


async def test_a_second_lists_coin_is_not_taken_at_par_unasked(party):
    await party.gm("/market load", file=file("Ox 2 marks"))
    listed = file("Hen 30 bits")
    assert "… Credits = … bit" in await party.gm("/market load", file=listed)
    assert list(market(party)) == ["Ox"]
    await party.gm("/market load coins:1 Credit = 10 bits", file=listed)
    assert market(party)["Hen"]["buy"] == 3


async def test_a_cheap_weapon_is_bought_singly_and_sold_in_enough(party):
    await party.gm("/market load", file=file("Item,Cost,Sell,Damage\nCosh,0.1,0.05,1d4"))
    assert "buys Cosh for 1 Credit" in await party.ana("/market buy item:Cosh")
    assert "Sell at least 20" in await party.ana.refused("/market sell item:Cosh")


async def test_a_reload_says_what_it_would_restock(party):
    listed = file("Item,Cost,Stock\nPie,1,1")
    await party.gm("/market load", file=listed)
    await party.ana("/market buy item:Pie")
    assert "Pie (stock 0 to 1)" in await party.gm("/market load", file=listed)
