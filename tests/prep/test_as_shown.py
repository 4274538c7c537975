"""A form or a button acts on the numbers that it showed, and changes only what was edited."""

import discord
import pytest

from tests.harness import fights
from tests.harness.panel import Thumb
from tests.prep.samples import TEA_ROAD, upload
from tests.prep.scene import journey

UPDATE = discord.InteractionResponseType.message_update.value


def ware(game, item):
    (quay,) = (each for each in fights.documents(game, "location") if each["name"] == "Quay")
    return quay["market"][item]


async def page_of(game, place="Quay"):
    thumb = Thumb(game.gm)
    thumb.look(await game.gm("/travel"))
    await thumb.press("The whole map", place)
    return thumb


async def pick(thumb, menu, label):
    """Several of a place's menus list the same names."""
    (card,) = thumb.panel.messages
    (found,) = (each for each in thumb.menus if each.placeholder == menu)
    (value,) = (option.value for option in found.options if option.label == label)
    chosen = thumb.player.member.select(card, [value], custom_id=found.custom_id)
    return await thumb.player.game.watch(chosen)


@pytest.mark.parametrize(
    "change", ["/market set item:Rope buy:30", "/market haggle character:Jun effort:9"]
)
async def test_a_form_does_not_trade_at_a_price_that_it_did_not_show(road, change):
    await road.ana("/market show")
    form = await road.ana.press("Rope")
    road.dice.load(6, 6)
    await road.gm(change)
    assert "Rope now costs" in await road.ana.refused(road.ana.submit(form, quantity="1"))
    again = await road.ana.press("Try again")
    assert "at 3 each" not in str(again.result.modal)
    assert "buys Rope" in (await road.ana.submit(again)).public


async def test_the_last_one_is_not_bought_at_one_pick_once_its_price_has_changed(road):
    await road.gm("/market set item:Rope stock:1")
    await road.ana("/market show")
    await road.gm("/market set item:Rope buy:30")
    assert "at 30 each" in str((await road.ana.press("Rope")).result.modal)
    assert ware(road, "Rope")["stock"] == 1


async def test_a_sale_begun_before_a_journey_asks_again(road):
    thumb = Thumb(road.ana)
    thumb.look(await road.ana("/market show"))
    form = await pick(thumb, "Sell", "Tea")
    await journey(road, "Pass")
    assert "Tea now fetches 15 each" in await road.ana.refused(road.ana.submit(form))


async def test_paying_from_the_purse_asks_again_at_a_new_price(road):
    await road.gm("/adjust stat:credits amount:-999 character:Mara")
    await road.ana.refused("/market buy item:Rope character:Mara")
    await road.gm("/market set item:Rope buy:30")
    assert "now costs 30 each" in await road.ana.refused(road.ana.press("Pay from the party's"))
    assert "for 30" in (await road.ana.press("Pay from the party's purse · 30")).public
    assert "now costs" in await road.ana.refused(road.ana.use_control("trade:1:0:0:1:Tea"))


async def test_a_route_that_has_grown_is_not_taken_from_an_old_map(road):
    old_map = Thumb(road.gm)
    old_map.look(await road.gm("/travel"))
    form = await pick(await page_of(road), "Change a route", "Pass")
    await road.gm.submit(form, days="9")
    assert "9 days, Fodder 4" in await road.gm.refused(pick(old_map, "Travel to", "Pass"))
    assert "9 days from Quay" in (await road.gm.press("Travel anyway")).public


async def test_changing_a_price_brings_no_sold_stock_back(road):
    form = await pick(await page_of(road), "Change a price", "Rope")
    await road.ana("/market buy item:Rope character:party")
    await road.gm.submit(form, buy="nine")
    again = await road.gm.press("Try again")
    await road.ana("/market buy item:Rope character:party")
    await road.gm.submit(again, buy="9")
    assert ware(road, "Rope").items() >= {"buy": 9, "stock": 0, "text": "Tarred."}.items()


async def test_a_new_item_with_a_known_name_asks_and_keeps_the_rest(road):
    form = await (await page_of(road)).press("New item")
    assert "trades Tea already" in await road.gm.refused(road.gm.submit(form, name="tea", buy="12"))
    await road.gm.submit(await road.gm.press("Change it"), name="Tea")
    assert ware(road, "Tea").items() >= {"buy": 12, "sell": 8, "stock": 5}.items()


async def test_a_new_route_between_joined_places_asks_and_keeps_the_rest(road):
    form = await (await page_of(road)).press("New route")
    assert "a route already" in await road.gm.refused(road.gm.submit(form, to="Pass", days="2"))
    changed = await road.gm.submit(await road.gm.press("Change it"))
    assert "2 days, Fodder 4" in changed
    assert "Rolls Hush trail" in changed


async def test_describing_an_item_keeps_its_damage_and_can_rename_it(road):
    form = await pick(await page_of(road), "Describe an item", "Cutlass")
    await road.gm.submit(form, name="Hanger", armour="1")
    assert ware(road, "Hanger")["arms"].items() >= {"damage": "6", "armour": 1}.items()
    assert "Cutlass" not in await road.ana("/market show")


async def test_a_pack_replaces_only_what_the_gm_was_told_of(road):
    changed = TEA_ROAD.replace("Carry the tea", "Burn the tea")
    changed += '[[notes]]\ntitle = "Plan"\ntext = "Theirs."\n'
    await road.gm("/campaign pack", file=upload(changed))
    await road.gm("/note add title:Plan text:Mine.")
    assert "Nothing has been loaded yet" in await road.gm.press("Replace them")
    assert "Mine." in await road.gm("/note show title:Plan")
    assert "Pack loaded" in await road.gm.press("Replace them")


async def test_haggling_shows_its_chances_before_the_one_try(road):
    thumb, entries = Thumb(road.ana), len(road.journal())
    thumb.look(await road.ana("/market show"))
    screen = await thumb.press("Haggle")
    assert "Business" in screen
    assert len([label for label in thumb.labels if label.endswith("%")]) == 9
    assert len(road.journal()) == entries
    assert "Haggling at Quay" in (await thumb.press("9 ·")).public
    assert "Market at Quay" in thumb.panel


async def test_a_menu_is_drawn_again_after_a_form_and_after_a_refusal(road):
    market = await road.ana("/market show")
    (card,) = market.messages

    def edits():
        return sum(
            each.path.endswith(f"/messages/{card.id}")
            or (each.path.endswith("/callback") and each.json["type"] == UPDATE)
            for each in road.env.http_requests
        )

    form = await road.ana.press("Rope")
    assert edits() == 1
    await road.ana.refused(road.ana.submit(form, quantity="99"))
    assert edits() == 2


async def test_try_again_goes_once_it_has_been_tried(road):
    await road.ana("/market show")
    refusal = await road.ana.submit(await road.ana.press("Rope"), quantity="99")
    assert refusal.buttons_now(road)[0] == "Try again"
    await road.ana.submit(await road.ana.press("Try again"), quantity="1")
    assert "Try again" not in refusal.buttons_now(road)


async def test_approving_takes_no_route_that_the_card_did_not_show(road):
    await road.ana("/travel to:Pass")
    await road.gm.submit(await pick(await page_of(road), "Change a route", "Pass"), days="30")
    assert "30 days" in await road.gm.refused(road.gm.press("Approve"))


async def test_a_screen_from_one_market_does_not_haggle_in_the_next(road):
    await road.ana("/market show")
    screen = await road.ana.press("Haggle")
    await journey(road, "Pass")
    assert "Haggle at Pass" in await road.ana.refused(road.ana.press("9 ·", on=screen))


async def test_all_is_no_more_than_the_form_said_and_a_weapon_is_as_it_was_listed(road):
    await road.ana("/market show")
    tea, cutlass = await road.ana.press("Tea"), await road.ana.press("Cutlass")
    await road.gm("/market fund amount:900")
    await road.gm("/market set item:Cutlass damage:1")
    assert "buys Tea × 3" in await road.ana.submit(tea, quantity="all")
    assert "damage 1" in await road.ana.refused(road.ana.submit(cutlass))


async def test_an_untouched_form_brings_no_old_rows_back(road):
    await road.gm("/table show name:Hush trail")
    old, new = await road.gm.press("Edit"), await road.gm.press("Edit")
    await road.gm.submit(new, text="Rain\nSnow")
    await road.gm.refused(road.gm.submit(old))
