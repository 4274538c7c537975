"""Spreadsheets, stat blocks and fenced JSON, and what else people give to /character import."""

import json

import pytest

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns
from bot.game.characters import character_files, character_uploads
from tests.harness.direct import ANA, BO, GM


async def upload(direct, content, who=GM, file="cast.csv", **options):
    content = content if isinstance(content, bytes) else content.encode()
    read = character_uploads.read(content, file)
    return await direct.play(who, character_uploads.bring_in, read, **options)


async def exported(direct, name):
    return json.loads((await direct.play(GM, character_files.export, name))[1])


async def playing(direct, ruleset):
    await direct.serve(GM, campaigns.create, "Ours", ruleset)


CAST = (
    "Name,Skills,Credits,Backstory,Items,NPC\n"
    'Zoë,"science 8, fighting -2",100,"Left ""home"".\nGone.","Rope x2, Lamp",no\n'
    'Guard,fighting 5,"1,200",,,yes\n'
)
SEMICOLONS = (
    "NAME;SKILLS;CREDITS;BACKSTORY;ITEMS;NPC\r\n"
    'Zoë;science 8, fighting -2;100,00;"Left ""home"".\nGone.";Rope x2, Lamp;FALSE\r\n'
    "Guard;fighting 5;1.200;;;TRUE\r\n"
)
AS_SAVED = {
    "sheets": CAST,
    "excel": CAST.replace("\n", "\r\n").encode("utf-8-sig"),
    "mac": CAST.replace("\n", "\r"),
    "semicolons": SEMICOLONS,
    "sep": "sep=;\r\n" + SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t").replace("1.200", "1200"),
    "title-and-gaps": "Our cast,,,,,\n,,,,,\n" + CAST.replace("\nGuard", "\n,,,,,\nGuard") + "\n",
    "fenced": f"```csv\n{CAST}```",
    "a-column-each": ",character name, Science ,FIGHTING,cash,Bio,items,npc?\n"
    ',Zoë,8.0,−2,,"Left ""home"".\nGone.",Rope × 2; Lamp,PC\n,Guard,-,5,1200,,,x',
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
async def test_a_cast_is_the_same_however_it_was_saved(direct, content):
    report = await upload(direct, content)
    zoe, guard = await exported(direct, "Zoë"), await exported(direct, "Guard")
    assert (zoe["skills"], zoe["credits"]) == ({"fighting": -2, "science": 8}, 100)
    assert (zoe["backstory"], zoe["items"]) == ('Left "home".\nGone.', {"Lamp": 1, "Rope": 2})
    assert (guard["skills"], guard["credits"]) == ({"fighting": 5}, 1200)
    assert report.public_copy.lines[0] == "Zoë"
    assert len(direct.journal()) == 1


async def test_a_stats_column_reads_as_the_option_does(direct):
    await upload(direct, 'name,stats\nMara,"health 25, credits 75"', ANA)
    mara = await exported(direct, "Mara")
    assert (mara["max_health"], mara["credits"]) == (25, 75)


@pytest.mark.parametrize(
    "content",
    [
        'Name,UPP,Age,Skills\nJamison,786A9A,38,"Pilot-1, Gun Combat-0"',
        "Name,Strength,DEX,End,Int,Edu,Soc,Age,Pilot,Gun Combat\nJamison,7,8,6,A,9,10,38,1,0",
        "Name,Stats,Age,Skills,Skill: Gun Combat\nJamison,786A9A,38,Pilot-1,0",
    ],
)
async def test_an_adventurers_row(direct, content):
    await playing(direct, "adventurer")
    await upload(direct, content, ANA)
    jamison = await exported(direct, "Jamison")
    assert list(jamison["stats"].values()) == [7, 8, 6, 10, 9, 10]
    assert jamison["skills"] == {"Gun Combat": 0, "Pilot": 1}
    assert "38" in jamison["backstory"]


async def test_the_card_names_the_columns_taken_for_skills_and_those_not_read(direct):
    await playing(direct, "adventurer")
    content = "Name,UPP,Rank,Height,Home,Streetwise,\nAl,777777,3,180,Regina,2,tall"
    report = await upload(direct, content)
    assert "Columns read as skills: Streetwise." in report.lines
    assert "Columns not read: “Rank”, “Height”, “Home” and G." in report.lines
    assert direct.sheet("Al")["skills"] == {"Streetwise": 2}


async def test_a_upp_that_the_spreadsheet_made_a_number_is_refused(direct):
    await playing(direct, "adventurer")
    with pytest.raises(Refusal, match="Format that column as text"):
        await upload(direct, "Name,UPP\nAl,7.78E+10")


@pytest.mark.parametrize(
    "content",
    [
        'Name,Type,Gear,Skills\nPip,Rogue,"hood, dagger","Climbing, Locks"',
        'Name,Stats,Climbing,Riding,Locks\nPip,"rogue, hood, dagger",x,no,TRUE',
    ],
)
async def test_a_minifigs_row(direct, content):
    await playing(direct, "bricks")
    await upload(direct, content, ANA)
    pip = await exported(direct, "Pip")
    assert (pip["type"], pip["skills"]) == ("rogue", ["Climbing", "Locks"])
    assert sorted(pip["gear"]) == ["dagger", "hood"]


BAD_CASTS = {
    'Cast\nname,science,bio\nAl,1,"a\nb"\n\nBo,lots': "Row 5, “Bo”: “Science” is “lots”",
    "name,skills\nAl,magic 3\nBo,crafts 1\n,crafts 2": "Row 2, “Al”.*magic.*\nRow 4: .*is empty",
    "name\nAl\nal": "Row 3, “al”: Row 2 has that name too",
    "name,skills\nAl,science 8, crafts 2": "Row 2, “Al”: It has more cells",
    'name,bio\nAl,"never closed\nBo,x': "Row 2 has a quotation mark",
    "name,credits\nAl,1.000": "“1.000”. Write a whole number",
    "name,npc\nAl,perhaps": "Write yes or no",
    "name,portrait\nAl,al.png": "Row 2, “Al”: A portrait",
    "name,science\nAl,1\nTotal,1": "Row 3.*row of sums",
    "name,sciense\nAl,1": "Column B.*Did you mean “science”",
    "name,Crafts,crafts\nAl,1,2": "Columns B and C",
    "name,Al,Bo\nskills,crafts 1,crafts 2": "headings down the side",
    "name,skills\n": "no rows",
    "who,skills\nAl,crafts 1": "no column headed “Name”",
    "name,sciense\n" + "\n".join(f"N{n}" for n in range(101)): "101 rows, and the limit is 100",
}


@pytest.mark.parametrize(("content", "cause"), BAD_CASTS.items(), ids=BAD_CASTS.values())
async def test_a_bad_cast_is_refused_whole_and_says_where(direct, content, cause):
    with pytest.raises(Refusal, match=cause):
        await upload(direct, content)
    assert "Joins" in (await upload(direct, "name\nAl")).title
    assert len(direct.journal()) == 1


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("name\nAl\nBo", {}, "Only a GM can import 2 characters"),
        ("name,npc\nAl,yes", {}, "Only a GM"),
        ("name\nAl", {"player": BO}, "Only a GM"),
        ("name,science\nAl,13", {}, "budget is 350"),
    ],
)
async def test_a_player_imports_one_legal_row_for_themselves(direct, content, options, cause):
    with pytest.raises(Refusal, match=cause):
        await upload(direct, content, ANA, **options)


MARA = '{"name": "Mara", "backstory": "```", "skills": {"science": 8}}'


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{MARA}\n```\n",
        f"\ufeff```JSON\r\n{MARA}\r\n```",
        f"```{MARA}```",
        f"`{MARA}`",
        f"Here she is:\n```\n{MARA}\n```\nHave fun!",
        '```json\n{"name": "Mara", "skills": {"science": 8}}',
        MARA.encode("utf-16"),
    ],
)
async def test_json_is_read_inside_a_code_fence(direct, content):
    await upload(direct, content, ANA, "message.txt")
    assert direct.sheet("Mara")["skills"] == {"Science": 8}


async def test_a_mistake_inside_a_fence_is_placed_by_the_files_own_lines(direct):
    with pytest.raises(Refusal, match="line 3 has a comma"):
        await upload(direct, '```json\n{\n"name": "Mara",\n}\n```', ANA, "mara.json")


BLOCK = "786A9A Age 38 Entertainer (5 terms) Cr70,000\nAthletics-1, Admin-1\n"


@pytest.mark.parametrize(
    ("content", "options", "name", "from_file"),
    [
        (f"Alexander Jamison {BLOCK}", {}, "Alexander Jamison", False),
        (f"```\nAlexander Jamison {BLOCK}```", {}, "Alexander Jamison", False),
        (BLOCK, {"name": "Alex"}, "Alex", False),
        (BLOCK, {}, "Old Hand", True),
    ],
)
async def test_a_stat_block_makes_the_character(direct, content, options, name, from_file):
    await playing(direct, "adventurer")
    report = await upload(direct, content, GM, "Old_Hand.txt", **options)
    made = await exported(direct, name)
    assert (made["skills"], made["credits"]) == ({"Admin": 1, "Athletics": 1}, 70_000)
    assert "38" in made["backstory"]
    assert any("after the file" in line for line in report.lines) == from_file


@pytest.mark.parametrize("top", ["Name:\tAl\nUPP:\t786A9A", "Character\nAl 786A9A"])
async def test_a_blocks_own_labels_do_not_make_it_a_spreadsheet(direct, top):
    await playing(direct, "adventurer")
    await upload(direct, f"{top}\nSkills:\tPilot-1", GM, "al.txt", name="Al")
    assert direct.sheet("Al")["skills"] == {"Pilot": 1}


async def test_a_nameless_block_that_discord_named_asks_for_a_name(direct):
    await playing(direct, "adventurer")
    with pytest.raises(Refusal, match="name option"):
        await upload(direct, BLOCK, GM, "message.txt")


async def test_an_age_in_json_joins_the_files_own_backstory(direct):
    await playing(direct, "adventurer")
    keys = {"name": "Al", "upp": "786A9A", "age": 38, "skills": ["Pilot-1"], "backstory": "Lost."}
    await upload(direct, json.dumps(keys), ANA, "al.json")
    made = await exported(direct, "Al")
    assert (made["stats"]["int"], made["skills"]) == (10, {"Pilot": 1})
    assert "38" in made["backstory"]
    assert made["backstory"].endswith("Lost.")


OTHER_FILES = [
    ("cast.xlsx", b"PK\x03\x04\x14\x00\xff", "workbook.*CSV UTF-8"),
    ("sheet.pdf", b"%PDF-1.4\n1 0 obj", "document"),
    ("sheet.rtf", rb"{\rtf1 Al 777777}", "document"),
    ("me.PNG", b"\x89PNG\r\n" + bytes(300_000), "picture"),
    ("cast.csv", "name\nZoë".encode("cp1252"), "Line 2 .* not UTF-8.*CSV UTF-8"),
    ("cast.txt", "name\nAl".encode("utf-16-le"), "not UTF-8"),
    ("cast.csv", b"name\n" * 60_000, "limit is 256 KB"),
    ("ours.json", b'{"documents": {}, "journal": []}', "/campaign import"),
    ("list.json", b'[{"name": "Al"}]', "one JSON object"),
    ("other.json", b'{"version": 2}', "“name” is missing"),
    ("notes.txt", b"Dear diary, it rained.", "stat block"),
    ("empty.txt", b"\n", "empty"),
]


@pytest.mark.parametrize("ruleset", ["bad-apple", "adventurer"])
async def test_any_other_file_is_told_which_kinds_are_read(direct, ruleset):
    await playing(direct, ruleset)
    for file, content, cause in OTHER_FILES:
        with pytest.raises(Refusal, match=f"{cause}.*CSV, a Tupperbox or PluralKit export"):
            await upload(direct, content, GM, file)


@pytest.mark.parametrize("extra", [{"members": ["Al"]}, {"tuppers": 3}])
async def test_a_character_with_an_exports_key_is_still_a_character(direct, extra):
    assert (await upload(direct, json.dumps({"name": "Mara"} | extra), ANA, "m.png")).who == "Mara"
