import asyncio

import pytest

from bot.common.errors import Refusal
from bot.game.characters import creation
from bot.game.core.documents.items import MAX_ITEMS
from bot.game.items import inventory
from tests.harness import stored
from tests.harness.direct import ANA, BO


def held(game, holder):
    return stored.documents(game.file).get(f"inventory/{holder}", {}).get("items", {})


async def test_items_stack_whatever_their_case_and_show_on_the_sheet(party):
    await party.ana("/item add name:Rope quantity:2")
    added = await party.ana("/item add name:rope")
    assert "Mara now has Rope × 3" in added.public
    assert "Rope × 3" in await party.ana("/sheet")
    assert await party.ana.suggestions("/item remove name:r") == ["Rope (3)"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3x Rope", {"Rope": 3}),
        ("Rope x3", {"Rope": 3}),
        ("Rope × 1,000", {"Rope": 1000}),
        ("10 foot pole", {"10 foot pole": 1}),
        ("Box 3", {"Box 3": 1}),
        ("Potion (healing)", {"Potion (healing)": 1}),
    ],
)
async def test_a_count_typed_with_the_name(party, typed, expected):
    await party.ana("/item add", name=typed)
    assert held(party, 1) == expected


async def test_giving_moves_items_in_one_entry_that_one_undo_reverses(party):
    await party.ana("/item add name:Rope quantity:3")
    given = await party.ana("/item give name:Rope (3) to:@bo quantity:2")
    assert "Mara gives Rope × 2 to Jun" in given.public
    assert not given.pinged
    assert (held(party, 1), held(party, 2)) == ({"Rope": 1}, {"Rope": 2})
    await party.ana("/undo")
    assert (held(party, 1), held(party, 2)) == ({"Rope": 3}, {})


async def test_nobody_gives_more_than_they_have_or_what_is_not_theirs(party):
    await party.ana("/item add name:Rope")
    assert "only 1 of Rope" in await party.ana.refused("/item give name:rope to:Jun quantity:2")
    assert "Only a GM" in await party.bo.refused("/item give name:rope to:Jun character:Mara")
    assert "Did you mean Rope?" in await party.ana.refused("/item remove name:ropr")
    assert "Name someone else" in await party.ana.refused("/pay to:Mara amount:1")
    assert "Mara has 100" in await party.ana.refused("/pay to:Jun amount:101")


async def test_the_hold_and_purse_are_for_those_who_play(party):
    await party.gm("/item add name:Boron ore quantity:30")
    await party.ana("/pay to:party amount:40")
    await party.bo("/item give name:boron ore to:Jun quantity:5 character:the hold")
    await party.bo("/pay to:Jun amount:15 character:party")
    listing = await party.bo("/item list")
    assert "Jun · 115 Credits\n• Boron ore × 5" in listing.private
    assert "The party · 25 Credits\n• Boron ore × 25" in listing.private
    assert "Only a GM" in await party.cy.refused("/pay to:Jun amount:1 character:party")


async def test_nothing_is_bought_at_0_credits(party):
    bought = await party.ana("/item add name:Suit price:100")
    assert "Mara buys Suit for 100 Credits" in bought.public
    assert "Mara has 0" in await party.ana.refused("/item add name:Tea price:1")


async def test_a_second_character_gives_only_after_a_gms_press(party):
    await party.ana("/character create name:Spare skills:science 1")
    assert "GM's approval" in await party.ana.refused("/pay to:Mara amount:100")
    await party.ana.press("Ask a GM")
    await party.ana.refused(party.ana.press("Approve"))
    await party.gm.press("Approve")
    await party.ana("/pay to:Mara amount:100")
    assert party.sheet("Mara")["credits"] == 200


async def test_what_an_npc_holds_stays_secret(party):
    await party.gm("/character create name:Broker skills:business 9 stats:credits 777 npc:true")
    assert not (await party.gm("/item add name:Poison character:Broker")).public
    paid = await party.ana("/pay to:Broker amount:10")
    assert "Mara now has 90 Credits" in paid.public
    assert "787" not in paid
    await party.ana.refused("/item list character:Broker")
    assert await party.ana.suggestions("/item remove character:Broker name:") == []
    assert "Poison" not in await party.ana("/log")


async def test_forty_items_are_all_listed(party):
    names = [f"Item {number:02} with a name as long as names are allowed" for number in range(40)]
    for name in names:
        await party.ana("/item add", name=name)
    pages = [await party.ana("/item list"), await party.ana.press("Next page")]
    assert all(any(name in page for page in pages) for name in names)


async def test_the_cap_on_items_says_what_to_do(direct):
    await direct.play(ANA, creation.create, "Mara")
    for number in range(MAX_ITEMS):
        await direct.play(ANA, inventory.add, f"Thing {number}")
    with pytest.raises(Refusal, match="250 kinds of item"):
        await direct.play(ANA, inventory.add, "One more")


async def test_payments_at_once_never_overdraw(direct):
    await direct.play(ANA, creation.create, "Mara")
    await direct.play(BO, creation.create, "Jun")
    payments = (direct.play(ANA, inventory.pay, "Jun", 30) for _ in range(5))
    results = await asyncio.gather(*payments, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 2
    assert (direct.sheet("Mara")["credits"], direct.sheet("Jun")["credits"]) == (10, 190)


async def test_a_gm_reaches_a_retired_characters_things(party):
    await party.ana("/item add name:Key")
    await party.gm("/character retire character:Mara")
    assert "Key" in await party.bo("/item list character:Mara")
    assert "is retired" in await party.ana.refused("/item give name:Key to:Jun character:Mara")
    assert await party.gm.suggestions("/item give character:ma") == ["Mara (retired)"]
    assert "Jun now has Key × 1" in await party.gm("/item give name:Key to:Jun character:Mara")
    await party.gm("/pay to:party amount:100 character:Mara")
    assert party.sheet("Mara")["credits"] == 0
