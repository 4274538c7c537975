"""A cast from a spreadsheet, and picking from a Tupperbox or PluralKit export."""

import json

import pytest

from tests.harness import stored

PORTRAIT = "https://example.com/vex.png"
VEX = {"name": "Vex", "avatar_url": PORTRAIT, "description": "A smuggler.", "birthday": "1999"}


def tupperbox(*tuppers):
    records = [{"brackets": ["secret-prefix:", ""], "nick": None} | each for each in tuppers]
    return "tuppers.json", json.dumps({"tuppers": records, "groups": []}).encode()


def pluralkit(*members):
    records = [{"proxy_tags": [{"prefix": "secret-prefix:"}]} | each for each in members]
    system = {"version": 2, "name": "The Choir", "members": records, "switches": []}
    return "system.json", json.dumps(system).encode()


async def exported(player, name):
    (content,) = (await (await player(f"/character export character:{name}")).files()).values()
    return json.loads(content)


async def test_a_casts_npcs_stay_secret_and_one_undo_takes_it_back(party):
    file = "cast.csv", b"name,fighting,npc,mood\nGuardian,3,no,\nGuard,5,yes,sour\nSpy,2,yes,"
    seen = await party.gm("/character import", file=file, player=party.cy.member)
    assert "Spy (NPC)" in seen.private
    assert "Columns not read: “mood”" in seen.private
    assert ("Guardian" in seen.public, "Spy" in seen.public, seen.pinged) == (True, False, {"cy"})
    assert "Spy" not in (await party.ana("/log")).text + (await party.ana("/character list")).text
    assert "Guard" not in await party.ana.suggestions("/oppose skill:science against:")
    assert "Guardian, Guard and Spy" in await party.gm("/undo")
    assert "Spy" not in (await party.gm.press("Undo it")).public
    listing = await party.gm("/character list")
    assert "Guard" not in listing
    assert "Spy" not in listing


async def test_an_unclear_name_in_a_file_is_refused_with_no_button_to_press(game):
    await game.gm("/campaign create name:Ours ruleset:adventurer")
    refusal = await game.ana.refused(
        "/character import", file=("a.json", b'{"name": "Al", "stats": {"e": 7}}')
    )
    assert ("could be" in refusal, "[" in refusal) == (True, False)


async def test_the_largest_cast_fits_its_cards(game):
    rows = "".join(f"{'N' * 47}{n},{n % 9}\n" for n in range(100))
    seen = await game.gm(
        "/character import npc:True", file=("a.csv", f"name,crafts\n{rows}".encode())
    )
    assert ("A cast of 100" in seen.private, seen.public) == (True, "")
    await game.gm("/undo")
    assert "Undid" in await game.gm.press("Undo it")


@pytest.mark.parametrize("export", [tupperbox, pluralkit])
async def test_a_pick_carries_on_to_the_builder_across_restarts(game, export):
    offered = await game.ana("/character import", file=export(VEX, {"name": "Ash"}, {"name": ""}))
    assert ("[Ash] [Vex]" in offered.private, offered.public) == (True, "")
    assert "1 entry with no name" in offered
    assert game.journal() == []
    await game.restart()
    picked = await game.ana.press("Vex")
    assert picked.messages[0].embeds[0].thumbnail.url == PORTRAIT
    asked = await game.ana.press("Make this character")
    await game.restart()
    made = await game.ana.submit(asked)
    assert "Joins the story" in made.public
    await game.ana.submit(await game.ana.press("Type"), skills="science 8")
    await game.ana.press("Save")
    vex = await exported(game.ana, "Vex")
    assert (vex["portrait"], vex["backstory"]) == (PORTRAIT, "A smuggler.")
    assert vex["skills"] == {"science": 8}


@pytest.mark.parametrize(
    ("ruleset", "typed", "skills"),
    [
        ("adventurer", {"skills": "Pilot-1", "stats": "786A9A"}, {"Pilot": 1}),
        ("bricks", {"skills": "Locks", "stats": "rogue, hood"}, ["Locks"]),
    ],
)
async def test_a_gm_picks_an_npc_in_a_game_with_no_builder(game, ruleset, typed, skills):
    await game.gm(f"/campaign create name:Ours ruleset:{ruleset}")
    await game.gm("/character import npc:True", file=tupperbox(VEX))
    await game.gm.press("Vex")
    asked = await game.gm.press("Make this character")
    assert list(asked.form) == ["name", "skills", "stats"]
    assert not (await game.gm.submit(asked, **typed)).public
    vex = await exported(game.gm, "Vex")
    assert (vex["portrait"], vex["skills"]) == (PORTRAIT, skills)


async def test_a_long_export_has_pages_and_can_be_searched(game):
    members = [{"name": f"Member {n:04}", "description": "x" * 300} for n in range(1001)]
    assert "I can offer 1,000" in await game.ana.refused(
        "/character import", file=pluralkit(*members)
    )
    assert "1 name to" in await game.ana("/character import name:1000", file=pluralkit(*members))
    assert "Page 1 of 2" in await game.ana("/character import", file=pluralkit(*members[:130]))
    await game.ana.press("Next page")
    await game.ana.press("Member 0129")
    assert (await game.ana.press("Make this")).form["name"] == "Member 0129"


async def test_what_cannot_be_used_is_said_and_the_rest_goes_on(party):
    file = pluralkit(
        {"name": "L" * 70, "avatar_url": "file:///me.png", "description": "x" * 4001},
        {"name": "Jun", "description": "hush", "privacy": {"description_privacy": "private"}},
        {"name": "Mara", "avatar_url": PORTRAIT, "description": "Half an emoji \ud83d"},
    )
    await party.ana("/character import", file=file)
    long = await party.ana.press("LLL")
    for cause in ("portrait is left out", "limit is 4,000", "limit is 50"):
        assert cause in long
    asked = await party.ana.press("Make under another name")
    assert "already a Jun" in await party.ana.refused(party.ana.submit(asked, name="Jun"))
    asked = await party.ana.press("Make under another name")
    assert "Joins" in await party.ana.submit(asked, name="Elle", skills="crafts 3")
    taken = await party.ana.press("Jun")
    assert "private in PluralKit" in taken
    assert "Use the portrait" not in taken
    assert b"hush" not in stored.raw_bytes(party.file)
    await party.ana.press("Mara")
    assert "New portrait and backstory" in await party.ana.press("Use the portrait for Mara")
    assert (await exported(party.ana, "Mara"))["portrait"] == PORTRAIT


async def test_the_list_is_its_owners_alone_and_goes_when_they_say(party):
    await party.cy("/character import", file=tupperbox(VEX))
    await party.cy.press("Vex")
    kept = stored.raw_bytes(party.file)
    assert (b"A smuggler" in kept, b"secret-prefix" in kept) == (True, False)
    assert "That list is closed" in await party.bo.refused(party.bo.press_stale("Make this"))
    files = await (await party.gm("/campaign export format:json")).files()
    assert [b"Mara" in each and b"smuggler" not in each for each in files.values()] == [True]
    await party.cy.press("Discard the list")
    assert "That list is closed" in await party.cy.refused(party.cy.press_stale("Make this"))
    await party.cy("/character import", file=tupperbox(VEX))
    await party.cy("/forget-me")
    await party.cy.press("Erase it all")
    assert b"A smuggler" not in stored.raw_bytes(party.file)


async def test_an_export_is_refused_for_others_and_when_it_is_empty(party):
    file = tupperbox(VEX)
    assert "Only a GM" in await party.ana.refused("/character import npc:True", file=file)
    assert "its owner" in await party.gm.refused("/character import player:@ana", file=file)
    assert "no names" in await party.ana.refused("/character import", file=pluralkit())
