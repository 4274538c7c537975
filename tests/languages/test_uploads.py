"""Stat blocks as generators write them, and refusals that are in Arbiter's own words."""

import json
import re
from pathlib import Path

import pytest

from bot.common.errors import Refusal
from bot.formats import toml_file
from tests.characters.test_character_files import upload
from tests.rules.test_stat_blocks import GAME, WAYS, Maker

LIBRARY_WORDS = re.compile(r"Input |should (be|have|match)|unable to|validation|Expecting|\w\[\w")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "text",
    [
        "Strength: 6\nDexterity: 8\nEndurance: 10\nIntelligence: 7\nEducation: 4\nSocial_status: 5",
        "Social-Standing 5, Str 6, Dex 8, End 10, Int 7, Edu 4",
        "(STR: 6) 0 (DEX: 8) 0 (END: 10) +1 (INT: 7) 0 (EDU: 4) -1 (SOC: 5) -1",
        "(STR: 6) 0 (DEX: 8) 0 (END: 10) +1\n(INT: 7) 0 (EDU: 4) −1 (SOC: 5) −1\nPilot-1",
        "[Str 6] +0, [Dex 8] +0, [End A] +1, [Int 7], [Edu 4], [Social_status 5]",
    ],
)
def test_a_generators_stats(way, text):
    sheet = WAYS[way](text).sheet.to_file()
    assert list(sheet["stats"].values()) == [6, 8, 10, 7, 4, 5]
    assert sheet["skills"] == ({"Pilot": 1} if "Pilot" in text else {})


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        ("Social_status: 6", {"soc": 6}),
        ("(STR: 6) 0 (DEX: 8) 0 (END: 10) +1", {"str": 6, "dex": 8, "end": 10}),
    ],
)
def test_only_some_stats(text, stats):
    assert stats.items() <= WAYS["stats"](text).sheet.to_file()["stats"].items()


@pytest.mark.parametrize("text", ["Social_status: 6", "Pilot 1, Social status 6"])
def test_social_standing_among_skills_is_the_stat(text):
    sheet = WAYS["skills"](text).sheet.to_file()
    assert (sheet["stats"]["soc"], sheet["skills"].keys() - {"Pilot"}) == (6, set())


def test_a_files_key_for_social_standing():
    made = GAME.from_file({"stats": {"Social_status": 6}}, Maker.PLAYER)
    assert made.sheet.to_file()["stats"]["soc"] == 6


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"credits": "lots"}, "“credits” is wrong: it needs to be a whole number, not “lots”."),
        ({"credits": -5}, "“credits” is wrong: it needs to be at least 0, not “-5”."),
        ({"name": [True]}, "“name” is wrong: it needs to be text, not “[true]”."),
        ({"items": 3}, '“items” needs the form {"name": value, …}, not “3”.'),
        (b'{"name": "M" "credits": 1}', "a comma or a closing bracket is missing (line 1"),
        (b"{'name': 1}", "a key in straight double quotes is needed"),
    ],
)
async def test_a_refusal_names_the_field_and_the_value(direct, content, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        await upload(direct, content if isinstance(content, bytes) else {"name": "M"} | content)


def spoilt(value):
    """Copies that have one value of the wrong sort."""
    yield from ("x" * 300, "", -(10**12), 10**30, 1.5, [[]], {"": {}})
    if isinstance(value, dict):
        for key, inner in list(value.items())[:20]:
            yield from (value | {key: each} for each in spoilt(inner))
    elif isinstance(value, list) and value:
        yield from ([each] for each in spoilt(value[0]))


@pytest.mark.parametrize("ruleset", ["adventurer", "bad-apple", "bricks", "d20"])
async def test_no_refusal_of_a_characters_file_is_in_a_librarys_words(game, ruleset):
    saved = Path(__file__).parents[1] / "compatibility" / "v2" / f"{ruleset}.character.json"
    await game.gm(f"/campaign create name:New ruleset:{ruleset}")
    for number, keys in enumerate(spoilt(json.loads(saved.read_bytes()))):
        content = json.dumps(keys).replace("Victim", f"Victim {number}").encode()
        seen = await game.gm("/character import", file=("c.json", content))
        assert not LIBRARY_WORDS.search(seen.private), seen
        game.dismiss_private_cards()


def test_a_mistake_in_toml_is_placed_and_explained():
    with pytest.raises(Refusal, match=r"not valid TOML at line 2, column 5\.\n“b = lots”"):
        toml_file.read("a = 1\nb = lots", "pack", "")
