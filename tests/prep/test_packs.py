import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.steps import finished
from bot.game.campaigns import starter
from bot.game.prep import pack_writing
from bot.rules.registry import RULESETS
from tests.harness import stored
from tests.prep.samples import TEA_ROAD, picture, unpacked, upload
from tests.prep.scene import journey

OUTSIDE_THE_JOURNAL = ("bookkeeping/", "place/", "member/", "offeredpack/")


def state(game, campaign=1):
    documents = stored.documents(game.file, campaign).items()
    return {ref: body for ref, body in documents if not ref.startswith(OUTSIDE_THE_JOURNAL)}


async def downloaded(gm):
    (content,) = (await (await gm("/campaign pack")).files()).values()
    return content.decode()


async def test_a_pack_loads_as_one_entry_that_one_undo_takes_back(party):
    await party.gm("/market fund amount:5")
    before = state(party)
    loaded = await party.gm("/campaign pack", file=upload())
    assert "Added 2 notes, 1 NPC, 2 clocks, 1 table, 3 places and 2 routes" in loaded.private
    assert "Added to the purse: 30 Credits (now 35)" in loaded.private
    assert (loaded.public, loaded.number) == ("", 4)
    assert "hush" not in (await party.gm("/undo")).public.lower()
    assert state(party) == before


async def test_nothing_of_the_gms_shows_to_players(road):
    lines = ["/log", "/recap", "/note show", "/clock list", "/table show", "/travel", "/play"]
    for line in (*lines, "/market show", "/party", "/campaign export format:markdown"):
        seen = await road.ana(line)
        files = b"".join(c for name, c in (await seen.files()).items() if name != "map.png")
        assert "hush" not in seen.text.lower() + files.decode().lower(), line
    assert "Tea × 10" in await road.ana("/log")
    assert "Only a GM" in await road.ana.refused("/campaign pack")
    assert "Only a GM" in await road.ana.refused("/campaign pack", file=upload())


async def test_loading_again_asks_before_it_replaces_and_gives_no_second_cargo(road):
    assert "nothing in The Tea Road to add" in await road.gm.refused(
        "/campaign pack", file=upload()
    )
    await road.gm("/clock tick name:Fodder")
    before, edited = state(road), upload(TEA_ROAD + '[[clocks]]\nname = "Mules"\nsize = 2')
    assert "differ: Fodder (clock)" in await road.gm("/campaign pack", file=edited)
    await road.gm.press("Cancel")
    assert state(road) == before
    await road.gm("/campaign pack", file=edited)
    await road.restart()
    assert "Kept as they were: Fodder" in await road.gm.press("Keep mine")
    assert "is over" in await road.gm.refused(road.gm.press_stale("Replace them"))
    assert state(road).keys() - before.keys() == {"clock/mules"}
    assert state(road).items() >= before.items()
    await road.gm("/campaign pack", file=edited)
    assert "not added again" in await road.gm.press("Replace them")
    assert "Fodder 6/8" in await road.ana("/clock list")
    assert state(road)["purse/"] == {"credits": 30}


@pytest.mark.parametrize(("label", "purse"), [("Load without them", 30), ("Add them", 60)])
async def test_a_renamed_pack_asks_before_it_gives_its_cargo_again(road, label, purse):
    renamed = TEA_ROAD.replace("The Tea Road", "Tea v2") + '[[clocks]]\nname = "Mules"\nsize = 2'
    await road.gm("/clock tick name:Fodder")
    before = state(road)
    await road.gm("/campaign pack", file=upload(renamed))
    assert "would add Tea × 10 and 30 Credits" in await road.gm.press("Replace them")
    assert state(road) == before
    loaded = await road.gm.press(label)
    assert "Added 1 clock" in loaded
    assert ("Tea × 10 (now 20)" in loaded) == (purse == 60)
    assert state(road)["purse/"] == {"credits": purse}
    assert "Fodder 6/8" in await road.ana("/clock list")


async def test_a_pack_whose_only_change_is_its_cargo_offers_that(road):
    richer = TEA_ROAD.replace("purse = 30", "purse = 80").replace("Tea = 10", "Map = 1")
    asked = await road.gm("/campaign pack", file=upload(richer))
    assert "would add Map and 80 Credits" in asked
    assert "[Load without them]" not in asked
    assert "Added to the purse: 80 Credits (now 110)" in await road.gm.press("Add them")
    await road.gm("/undo")
    assert state(road)["purse/"] == {"credits": 30}


async def test_a_pack_with_no_name_is_not_given_one(party):
    file = upload('[[clocks]]\nname = "Mules"\nsize = 2')
    assert "A pack" not in await party.gm("/campaign pack", file=file)
    assert "nothing in that pack to add" in await party.gm.refused("/campaign pack", file=file)


async def test_a_sequel_builds_on_what_the_campaign_has(road):
    sequel = 'purse = 5\n[[places]]\nname = "Peak"\n[[routes]]\nfrom = "quay"\nto = "Peak"\n'
    await road.gm("/campaign pack", file=upload(sequel + "spends = { fodder = 1 }"))
    assert "Peak · 1 day, Fodder 1" in await road.ana("/travel")
    assert "purse: 35" in await road.ana("/market show")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('to = "Pass"', 'to = "Pas"', "line 59, [[routes]] number 1, to: There is no place called"),
        ("buy = 10", "buy = -10", "line 42, [[places]] “Quay”, market.Tea.buy: It cannot be less"),
        ("buy = 10", "buy = 7", "market.Tea: The party would buy at 7"),
        ("buy = 10", "buy = 1.5", "whole number"),
        ("buy = 10", "buy = true", "whole number"),
        ("buy = 10", "price = 10", "The keys there are text"),
        ("gm_only = true", "gm_olny = true", "line 13, [[notes]] “The innkeeper”, gm_olny"),
        ("filled = 6", "filled = 9", "not 9"),
        ("size = 8", "", "“Fodder”, size: It is missing"),
        ("4-6 [[1d4+1]]", "5-6", "“Hush trail”, rows: There is a gap"),
        ("hush mist\n4-6", "[[table hush trail]]\n4-6 [[table hush trail]]", "Every row"),
        ("{ Fodder = 4 }", "{ Fooder = 4 }", "Did you mean “Fodder”?"),
        ("{ Fodder = 4 }", "{ Fodder = 9 }", "holds only 8"),
        ('table = "Hush trail"', 'table = "Weather"', "no table called “Weather”"),
        ('start = "Quay"', 'start = "Moon"', "line 2, start"),
        ('name = "Pass"', 'name = "QUAY"', "Another of the places"),
        ('to = "Hush Valley"', 'to = "Quay"', "same two places"),
        ('to = "Hush Valley"', 'to = "Pass"', "where it begins"),
        ("business 6", "juggling 6", "npcs:False"),
        ("Hush Porter", "Mara", "already a Mara"),
        ("days = 1", "days = 1\npurse = 3", "top of the file"),
        ("{ Tea = 10 }", "{ Tea = 10, tea = 1 }", "twice"),
        ('"Quay"', "“Quay”", "plain quotes"),
        ('text = "Carry the tea to Pass."', 'picture = "tea.png"', "in base64"),
        (TEA_ROAD, "", "is empty"),
        (TEA_ROAD, '[places]\nname = "A"', "double brackets"),
        (TEA_ROAD, "a = " + "[" * 5000, "too deep"),
        (TEA_ROAD, "# a\n" * 600_000, "over 2 MB"),
        (TEA_ROAD, "#" * (10 * 2**20 + 1), "limit is 10 MB"),
    ],
    ids=lambda value: value[:20],
)
async def test_a_mistake_is_named_with_its_place_and_changes_nothing(party, old, new, reason):
    text = TEA_ROAD.replace(old, new, 1)
    assert reason in await party.gm.refused("/campaign pack", file=upload(text))


async def test_all_but_its_npcs_suits_any_game(game):
    await game.gm("/campaign create name:Keep ruleset:bricks")
    assert "npcs:False" in await game.gm.refused("/campaign pack", file=upload())
    assert "plain items" in await game.gm("/campaign pack npcs:false", file=upload())
    assert "reaches Pass" in await journey(game, "Pass")


async def test_the_gms_screen_loads_and_downloads(party, tmp_path):
    (path := tmp_path / "tea.toml").write_bytes(
        b"\xef\xbb\xbf" + upload()[1].replace(b"\n", b"\r\n")
    )
    for label in ("Load a pack", "Download as a pack"):
        await party.gm("/play")
        await party.gm.press("Prep")
        await party.gm.press("More")
        seen = await party.gm.press(label)
        if seen.result.modal:
            assert "Pack loaded" in await party.gm.submit(seen, file=str(path))
    assert b"hush ambush" in (await seen.files())["our-campaign.toml"]
    assert not seen.public


@pytest.mark.parametrize("ruleset", ["bad-apple", "adventurer", "bricks"])
async def test_each_starter_survives_a_round_trip(game, ruleset):
    await game.gm(f"/campaign create name:Ours ruleset:{ruleset} starter:true")
    await game.gm("/note add title:Chart gm_only:true", image=picture())
    await game.gm("/table add name:Odd", rows='1 "a" \\ b; 2 \'\'\' """')
    first = await downloaded(game.gm)
    assert "has it all" in await game.gm.refused("/campaign pack", file=upload(first))
    second = game.gm.at(game.guild.create_text_channel("second"))
    await second(f"/campaign create name:Theirs ruleset:{ruleset}")
    assert "Pack loaded" in await second("/campaign pack", file=upload(first))
    assert await downloaded(second) == first.replace('"Ours"', '"Theirs"')
    assert _without_ids(state(game, 2)) == _without_ids(state(game, 1))


def _without_ids(documents):
    ids = ("id", "author", "holder", "note", "channel")
    kept = (body for ref, body in documents.items() if not ref.startswith(("campaign/", "pack/")))
    return sorted(repr(sorted((k, v) for k, v in body.items() if k not in ids)) for body in kept)


async def test_a_download_leaves_out_what_is_the_players_and_hides_what_is_for_some(road):
    await road.ana("/note add title:Diary text:Mine")
    await road.ana("/item add name:Gold character:party")
    await road.gm("/note add title:Letter text:Burn this who:Mara")
    keys = tomllib.loads(await downloaded(road.gm))
    assert keys["hold"] == {"Tea": 10}
    hidden = {note["title"]: note.get("gm_only", False) for note in keys["notes"]}
    assert hidden == {"The order": False, "The innkeeper": True, "Letter": True}


@settings(max_examples=200)
@given(st.text("a \"'\\\n\t\x1b\x7fж#=", min_size=1, max_size=12))
def test_any_text_is_written_so_that_it_reads_back(text):
    keys = {
        "hold": {text: {"text": text}},
        "places": [{"text": text, "market": {text: {"buy": 1}}}],
    }
    written = finished(pack_writing.write(pack_writing.Gathered("", keys, [], [])))
    assert tomllib.loads(written) == keys


def test_the_voyage_has_all_that_it_promises():
    assert all(map(starter.has_starter, RULESETS.values()))
    pack = unpacked((starter._PACKS / "bad-apple.toml").read_text("utf-8")).pack
    assert len(pack.hold) == 4
    assert sum(bool(place.market) for place in pack.places) >= 6
    assert len(pack.routes) > len(pack.places)
    assert sum(" wants " in npc.backstory for npc in pack.npcs) >= 8
    assert len(pack.tables) == 3
    assert {clock.name for clock in pack.clocks} >= {"Fuel", "Hull", "Winter"}
    assert sum(note.text.startswith("Chapter") and note.gm_only for note in pack.notes) == 3


async def test_the_manuals_pack_loads_and_its_mistake_reads_as_shown(party):
    page = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
    whole, items = re.findall(r"(?s)```toml\n(.*?)```", page)
    mistaken = upload(whole.replace('to = "Palm Key"', 'to = "Palm Kay"'))
    assert re.findall("(?m)^> (.*)", page)[0] in await party.gm.refused(
        "/campaign pack", file=mistaken
    )
    assert "2 places and 1 route" in await party.gm("/campaign pack", file=upload(whole))
    assert "Boat hook" in await party.gm("/campaign pack", file=upload(items))


async def test_a_game_that_gives_its_starter_in_code_still_has_it(game, monkeypatch, tmp_path):
    monkeypatch.setattr(starter, "_PACKS", tmp_path)
    begun = await game.gm("/campaign create name:Dolphin starter:true")
    assert "Beef jerky × 40" in begun.public
    assert "You know Captain Bennings" in begun.public
    assert "no starter" in await game.gm.refused(
        "/campaign create name:B ruleset:bricks starter:true"
    )
