import json

import pytest

from bot.common.errors import Refusal
from bot.game.characters import changes, character_files
from tests.harness.direct import ANA, BO, GM

MARA = {
    "format": 1,
    "ruleset": "bad-apple",
    "name": "Zoë",
    "skills": {"science": 8},
    "health": 20,
    "max_health": 20,
    "effort": 43,
    "max_effort": 50,
    "fatigue": 0,
    "credits": 100,
    "reputation": 10,
    "xp": {"science": 3, "general": 230},
    "skill_points": 0,
    "traits": [{"skill": "science", "name": "chemist", "bonus": 4}],
    "descriptions": {"science": "soil"},
    "items": {"Rope": 2},
    "portrait": "https://example.com/zoe.png",
    "backstory": "Left Brelon.\nNever looked back.",
}
CLEAN = json.dumps(MARA, indent=2, ensure_ascii=False) + "\n"


async def upload(direct, content, who=ANA, **options):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return await direct.play(who, character_files.import_character, content, **options)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace('"science": 8', '"Science": "8"').encode(),
        CLEAN.replace("max_effort", "Max Effort").replace("bad-apple", "Bad Apple").encode(),
        CLEAN.replace("\\n", "\\r\\n").replace('"soil"', '" soil\\n"').encode(),
        dict(reversed(MARA.items())) | {"fatigue": None},
    ],
    ids=["clean", "bom", "crlf", "utf-16", "no-bom", "quoted", "spaced", "breaks", "reordered"],
)
async def test_a_file_as_people_save_it_exports_as_the_clean_one(direct, content):
    await upload(direct, content, GM)
    _, exported = await direct.play(GM, character_files.export, None)
    assert exported == CLEAN.encode()


async def test_only_the_name_is_required(direct):
    await upload(direct, {"name": "Mara"})
    assert direct.sheet("Mara")["xp"] == {"General": 350}


async def test_keys_of_the_writers_own_are_passed_over_with_a_note(direct):
    report = await upload(direct, {"name": "Mara", "skills": {"science": 8}, "Remarks": "tall"})
    assert "Not read from the file: “remarks”." in report.lines
    assert direct.sheet("Mara")["skills"] == {"Science": 8}


BAD_FILES = [
    (b"", "empty"),
    (b'{\n"name": "Mara",\n}', "line 2 has a comma after the last item"),
    (b'{\n// mine\n"name": "Mara"}', "line 2, column 1, near “// mine”"),
    (b"\x89PNG\r\n", "Line 1 of that file is not UTF-8"),
    ('{\n"name": "Zoë"}'.encode("cp1252"), "Line 2 of that file is not UTF-8"),
    (b"[]", "one JSON object"),
    (b" " * 300_000, "limit is 256 KB"),
    (b"[" * 100_000, "20 levels"),
    (b'{"name": "A", "Name": "B"}', "“name” is in that file twice"),
    (b'{"name": "\\ud800"}', "name is empty"),
    ({"name": None}, "“name” is missing"),
    ({"skils": {"science": 8}}, "“skils”. Did you mean “skills”"),
    ({"skills": {"magic": 3}}, "In “skills”: There is no skill called “magic”"),
    ({"skills": {"science": "eight"}}, "“skills.science” is wrong"),
    ({"skills": {"science": 8.5}}, "“skills.science” is wrong"),
    ({"health": 25, "max_health": 20}, "health is above max_health"),
    ({"traits": [{"skill": "science", "name": "x", "bonus": 9}]}, "A specialty gives"),
    ({"format": 2}, "reads format 1"),
    ({"ruleset": "adventurer"}, "this campaign plays Bad Apple"),
    ({"portrait": "my photo.png"}, "web address"),
    ({"backstory": "x" * 4001}, "limit is 4,000"),
    ({"skills": {"science": 13}}, "budget is 350"),
    ({"credits": 151}, "between 50 and 150"),
    ({"xp": {"science": 1}}, "more than a new character has"),
    ({"skills": {"science": 8}, "xp": {"general": 231}}, "230 general XP"),
    ({"skill_points": 1}, "“skill_points” is 0"),
]


@pytest.mark.parametrize(("content", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
async def test_a_refusal_names_the_line_or_key(direct, content, cause):
    with pytest.raises(Refusal, match=cause):
        await upload(direct, content if isinstance(content, bytes) else {"name": "M"} | content)
    assert direct.journal() == []


async def test_a_veteran_that_a_gm_imports_cannot_be_rebuilt_but_a_newcomer_can(direct):
    await upload(direct, MARA, GM, player=ANA)
    await upload(direct, {"name": "Jun"}, GM, player=BO)
    rebuild = changes.Edit(skills="crafts 5")
    with pytest.raises(Refusal, match="has been played"):
        await direct.play(ANA, changes.edit, None, rebuild)
    await direct.play(BO, changes.edit, None, rebuild)
    assert direct.sheet("Jun")["skills"] == {"Crafts": 5}


@pytest.mark.parametrize("options", [{"npc": True}, {"player": BO}])
async def test_a_player_imports_only_for_themselves(direct, options):
    with pytest.raises(Refusal, match="Only a GM"):
        await upload(direct, {"name": "Mara"}, **options)
