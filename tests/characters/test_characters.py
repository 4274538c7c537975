import json

import pytest


async def test_names_that_cannot_be_used(party):
    for name, reason in {
        "MARA": "already a Mara",
        "party": "means something else",
        "@bo": "means something else",
        "x" * 51: "limit is 50",
    }.items():
        assert reason in await party.cy.refused(f"/character create name:{name} skills:science 1")


async def test_a_character_answers_to_a_name_however_typed_or_a_mention(party):
    await party.cy("/character create name:Marta O'Neil skills:crafts 6")
    for typed in ("marta o’neil", "O’Neil", "@cy"):
        assert "Crafts 6" in await party.ana(f"/sheet character:{typed}")
    assert "Mara or Marta O'Neil" in await party.ana.refused("/sheet character:mar")
    assert "no character here yet" in await party.ana.refused("/sheet character:@gm")


async def test_the_form_edits_everything_even_after_a_restart(party):
    form = await party.ana("/character edit")
    await party.restart()
    await party.ana.submit(
        form,
        name="Mara Voss",
        portrait="https://example.com/mara.png",
        backstory="Left Brelon.",
        descriptions="Science: soil chemistry\nEngineering:",
        skills="science 9",
    )
    sheet = await party.ana("/sheet")
    for shown in ("Mara Voss", "Science 9 — soil chemistry", "General XP 185", "Left Brelon."):
        assert shown in sheet
    assert sheet.portrait == "https://example.com/mara.png"


async def test_a_refused_form_hands_back_what_was_written(party):
    story = "A long story. " * 50
    refusal = await party.ana.submit(
        await party.ana("/character edit"), backstory=story, name="Jun"
    )
    assert "already a Jun" in refusal.private
    assert story.strip() in refusal.private


async def test_changing_one_starting_stat_keeps_the_others(party):
    await party.ana("/character edit stats:credits 75")
    await party.ana("/character edit stats:health 25")
    sheet = party.sheet("Mara")
    assert (sheet["credits"], sheet["max_health"], sheet["skills"]["Science"]) == (75, 25, 8)


async def test_play_fixes_the_build_but_not_the_story(party):
    await party.ana("/check science")
    assert "has been played" in await party.ana.refused("/character edit skills:science 9")
    assert "has been played" in await party.ana.refused("/character edit stats:effort 75")
    assert "skills" not in (await party.ana("/character edit")).form
    await party.ana("/character edit skill:sci description:soil")
    assert party.sheet("Mara")["descriptions"] == {"Science": "soil"}
    assert party.sheet("Mara")["effort"] == 45


async def test_nobody_but_a_gm_touches_anothers_character(party):
    for line in (
        "/character edit character:Mara name:Mud",
        "/character retire character:Mara",
        "/character transfer character:Mara player:@bo",
        "/character trait skill:science name:dim bonus:-2 character:Mara",
        "/check science character:Mara",
        "/practice skill:science hours:1 character:Mara",
        "/adjust stat:health amount:-1 character:Mara",
    ):
        assert "Only a GM can act for Mara" in await party.bo.refused(line)
    check = await party.gm("/check science character:@ana")
    assert check.public.startswith("Mara")
    assert "by gm" in check.public


async def test_a_trait_needs_a_gm_only_once_played(party):
    await party.ana("/character trait skill:science name:chemist bonus:2")
    await party.ana("/character trait skill:science name:chemist (+2) bonus:3")
    assert "already" in await party.ana.refused("/character trait science name:chemist bonus:3")
    assert "+ chemist 3 +" in await party.ana("/check science trait:chem")

    claim = await party.ana("/character trait skill:science name:chemist bonus:4")
    assert "Asks for the trait chemist +4 in Science" in claim.public
    assert "Only a GM" in await party.ana.refused(party.ana.press("Approve"))
    assert [trait["bonus"] for trait in party.sheet("Mara")["traits"]] == [3]
    await party.gm.press("Approve")
    assert [trait["bonus"] for trait in party.sheet("Mara")["traits"]] == [4]


async def test_switching_retiring_and_restoring(party):
    await party.ana("/character create name:Ilse skills:medicine 9")
    assert "Ilse · active" in await party.ana("/character list")
    assert "not your character" in await party.ana.refused("/character switch name:Jun")
    await party.ana("/character switch name:mara")
    before = party.sheet("Mara")

    assert "Ilse is now the active character" in await party.ana("/character retire")
    assert "Mara" not in await party.bo("/party")
    assert "is retired" in await party.ana.refused("/check science character:Mara")
    await party.ana("/character retire")
    assert "/character restore" in await party.ana.refused("/check science")

    await party.ana("/character restore character:Mara")
    assert party.sheet("Mara") == before
    assert "Science 8" in await party.ana("/check science")


async def test_handing_a_character_to_another_player(party):
    assert "either a player or" in await party.ana.refused("/character transfer")
    assert (await party.ana("/character transfer player:@cy")).pinged == {"cy"}
    assert "Science 8" in await party.cy("/check science")
    assert "You need a character" in await party.ana.refused("/check science")
    assert "#3 cannot be undone alone" in await party.ana.refused("/undo")


async def test_an_export_imports_as_the_same_sheet(party):
    export = await party.ana("/character export")
    content = (await export.files())["mara.json"]
    assert not export.public
    assert json.loads(content)["skills"] == {"athletics": 4, "engineering": 7, "science": 8}

    file = "mara.json", content.decode().replace("\n", "\r\n").encode("utf-16")
    assert "already a Mara" in await party.cy.refused("/character import", file=file)
    await party.cy("/character import name:Twin", file=file)
    assert party.sheet("Twin") == party.sheet("Mara")
    assert "too big" in await party.cy.refused("/character import", file=("a", b" " * 300_000))


async def test_an_npc_keeps_its_numbers_and_until_met_its_name(party):
    assert not (await party.gm("/character create name:Guard skills:fighting 6 npc:true")).public
    for line in ("/sheet", "/xp", "/character export", "/odds skill:fighting diff:10"):
        assert "Only a GM" in await party.ana.refused(f"{line} character:Guard")
    for line in ("/character list", "/party", "/log", "/check science character:<id3>"):
        assert "Guard" not in await party.ana(line)
    assert "[Share]" not in await party.gm("/sheet character:Guard")

    party.dice.load(3, 4)
    check = await party.gm("/check fighting diff:15 character:Guard")
    assert "2d6 (3, 4), total 18" in check.public
    assert "Fighting 6" not in check.public
    assert "Effort" not in check.public
    assert "Fighting 6" not in await party.ana("/log")
    assert "Guard" in await party.ana("/character list")


@pytest.mark.parametrize(
    ("address", "query", "kept"),
    [
        ("https://cdn.discordapp.com/attachments/1/2/m.png", "?ex=65d9&is=65c6&hm=2481&", ""),
        ("https://media.discordapp.net/attachments/1/2/m.png", "?ex=6&is=6&hm=2&w=9", "?w=9"),
        ("https://example.com/attachments/m.png", "?ex=1&hm=2", "?ex=1&hm=2"),
    ],
)
async def test_a_portrait_loses_only_discords_expiring_signature(party, address, query, kept):
    await party.ana("/character edit", portrait=address + query)
    assert (await party.ana("/sheet")).portrait == address + kept


async def test_someone_outside_the_server_cannot_be_given_a_character(party):
    stranger, file = party.env.create_user("zed"), ("a.json", b'{"name": "New"}')
    refusal = "zed is not in this server"
    assert refusal in await party.ana.refused("/character transfer", player=stranger)
    assert refusal in await party.gm.refused("/character import", file=file, player=stranger)


async def test_cards_name_players_even_those_who_have_used_no_command(party):
    handed = await party.ana("/character transfer player:@cy")
    assert handed.messages[0].embeds[0].description == "Now played by cy"
    file = "a.json", b'{"name": "Pip"}'
    imported = await party.gm("/character import", file=file, player=party.player("di").member)
    assert imported.pinged == {"di"}
    for line in ("/party", "/character list"):
        card = await party.bo(line)
        assert "Mara · cy" in card
        assert "Pip · di" in card
        assert "<@" not in card


async def test_only_a_gm_brings_back_a_character_whom_a_gm_retired(party):
    retired = await party.gm("/character retire character:Mara")
    assert retired.pinged == {"ana"}
    for line in (
        "/character restore character:Mara",
        "/character transfer character:Mara player:@cy",
        f"/undo entry:{retired.number}",
    ):
        assert "Only a GM" in await party.ana.refused(line)
    assert await party.ana.suggestions("/character restore character:") == []
    await party.gm("/character transfer character:Mara player:@cy")
    assert "whom a GM retired" in await party.cy.refused("/character restore character:Mara")

    await party.gm("/character restore character:Mara")
    await party.cy("/character retire")
    assert "Returns to the story" in await party.cy("/character restore character:Mara")


async def test_a_retirements_card_brings_them_back_for_their_player_alone(party):
    await party.ana("/character retire")
    assert "not your character" in await party.bo.refused(party.bo.press("Bring them back"))
    assert "Returns to the story" in (await party.ana.press("Bring them back")).public


async def test_a_player_is_pinged_for_a_loss_only_if_it_leaves_them_nobody(party):
    await party.ana("/character create name:Kit skills:crafts 5")
    assert not (await party.gm("/character retire character:Kit")).pinged
    assert (await party.gm("/character retire character:Mara")).pinged == {"ana"}
