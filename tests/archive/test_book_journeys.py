"""Journeys, the map, the premise and side scenes. Everything that is the GM's says "hush"."""

import re

import pytest

from bot.game.core.entry_kinds import EntryKind
from bot.game.story.documents import Premise
from tests.harness.books import book, both_readings, in_order, write_entry, write_post
from tests.prep.samples import upload


@pytest.fixture
async def road(party):
    await party.gm("/campaign pack", file=upload())
    return party


async def test_a_journey_is_told_without_its_bookkeeping(road):
    gm = road.gm
    await road.ana("/check science effort:3")
    await gm("/clock add name:St. Ives size:40 days:2")
    await write_post(gm, "They load the mules")
    journey = await gm("/travel to:Pass")
    assert "Mara: " in journey
    await gm.press("Arrive")
    await write_post(road.ana, "I knock")
    for text in await both_readings(road.ana):
        assert in_order(
            text,
            "mules",
            "out for Pass",
            "5 days from Quay · day 6",
            "reaches Pass",
            "Thin",
            "I knock",
        )
        assert re.search(r"one inn\.\s+\W*Mara\W*I knock", text)
        assert not re.search("(?i)hush (ambush|mist|goats|snow)|▰|▱|Fodder|Ives", text)
    whole = (await book(gm, "secrets:true")).story
    assert in_order(whole, "out for Pass", "Hush trail", "reaches Pass", "hush ambush", "I knock")
    assert "▱" not in whole
    await gm(f"/undo entry:{journey.number}")
    await gm.press("Undo all")
    assert "reaches" not in (await book(gm)).story


async def test_a_journey_in_two_parts_needs_no_party_and_describes_a_place_once(road):
    for text in (
        "Mara and Jun set out for Pass. ▰▱ Fodder 1/2.",
        *["Mara reaches Pass. Thin <b>air</b>.\n# One inn."] * 2,
    ):
        await write_entry(road.gm, EntryKind.TRAVEL, text)
    page, markdown = await book(road.ana), (await both_readings(road.ana))[1]
    page.assert_inert()
    assert re.sub("\n+", "\n", page.story).count(
        "Mara and Jun set out for Pass\nMara reaches Pass\nThin <b>air</b>.\n# One inn.\n"
        "Mara reaches Pass\nThe map"
    )
    assert "Thin \\<b\\>air\\</b\\>.  \n\\# One inn." in markdown


async def test_the_map_is_the_one_that_players_see_whoever_asks(road):
    drawn = (await (await road.ana("/travel")).files())["map.png"]
    assert (await book(road.gm)).pictures == [drawn]
    for text in await both_readings(road.gm):
        listing = text.partition("The map")[2].partition("Notes")[0]
        assert in_order(listing, "is here", "Crates and gulls.", "Pass, 5 days", "Not visited")
        assert not re.search("(?i)hush|Thin air", listing)


async def test_the_premise_opens_the_book(party):
    await write_entry(party.gm, EntryKind.NOTE, "x", Premise(text="A *cold* war", author=1))
    await write_post(party.ana, "I listen")
    story, markdown = await both_readings(party.ana)
    assert in_order(story, "The premise", "A cold war", "The cast", "I listen")
    assert in_order(markdown, "A *cold* war", "played by ana", "I listen")


async def test_a_side_scene_is_told_in_one_piece_from_its_opening_to_its_close(party):
    gm, hold = party.gm, await party.thread("The hold")
    await write_post(gm, "They part")
    await write_entry(gm.at(hold), EntryKind.NOTE, "Mara goes below.", scene=True)
    await write_post(party.ana.at(hold), "Crates")
    await write_post(party.bo.at(await party.thread("The galley")), "Spoons")
    await write_entry(gm.at(hold), EntryKind.NOTE, "Mara comes back.", scene=True)
    for text in await both_readings(party.ana):
        assert in_order(text, "They part", "The hold", "below", "Crates", "comes back", "Spoons")
        assert text.count("The hold") == 1
