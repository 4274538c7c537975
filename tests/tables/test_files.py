"""Markdown notes, Foundry's tables and Datasworn's oracles."""

import json

import pytest

from bot.common.errors import Refusal
from tests.tables import samples
from tests.tables.reading import by_name, collection, read, shown


def test_a_note_gives_its_tables_with_their_names_links_and_credit():
    assert by_name(samples.NOTE, "fen.md") == {
        "Weather": "2d6 | 2-8: Drizzle | 9-12: Fog, and [[table Birds]]",
        "Birds": "1d2 | 1: Snipe | 2: A bittern",
        "Fish": "1d2 | 1: Eel | 2: [[1d4]] pike",
        "Ruins": "There is a gap: on 1d6, no row has 3-4. Add one, or widen another.",
    }
    found = collection(samples.NOTE, "fen.md")
    assert (found.title, found.tables[0].credit) == ("The Fen", "A. Reed · CC BY 4.0")


@pytest.mark.parametrize(
    "text",
    [
        "# Trees\nOak\nAsh\n\n# Herbs\nRue\nDill",
        "Trees\n=====\n- Oak\n- Ash\n\nHerbs\n=====\n- Rue\n- Dill",
        "Trees:\nOak\nAsh\n\nHerbs:\nRue\nDill",
        "Trees\n1 Oak\n2 Ash\nHerbs\n1 Rue\n2 Dill",
        "d2 Trees\n1. Oak\n2. Ash\n\nd2 Herbs\n1. Rue\n2. Dill",
    ],
)
def test_lists_under_titles_are_tables_of_their_own(text):
    assert by_name(text) == {"Trees": "1d2 | 1: Oak | 2: Ash", "Herbs": "1d2 | 1: Rue | 2: Dill"}


def test_front_matter_is_no_part_of_a_list():
    text = "---\naliases:\n  - wood\n  - copse\n---\n# Trees\n- Oak\n- Ash\n"
    assert by_name(text, "t.md") == {"Trees": "1d2 | 1: Oak | 2: Ash"}


def test_tables_of_one_name_are_told_apart_by_their_headings():
    text = "".join(f"# {place}\n## Weather\n- Sun\n- Rain\n" for place in ("Hill", "Fen", "Fen"))
    assert list(by_name(text)) == ["Hill: Weather", "Fen: Weather", "Fen: Weather (2)"]


def foundry(*results, formula="1d4", **more):
    return {"name": "Trees", "formula": formula, "results": list(results), **more}


@pytest.mark.parametrize(
    ("table", "meant"),
    [
        (
            foundry({"range": [1, 3], "text": "Oak"}, {"range": [4, 4], "text": "Ash"}),
            "1d4 | 1-3: Oak | 4: Ash",
        ),
        (
            foundry({"range": [1, 99], "name": "Oak", "description": "<p>It is <b>old</b></p>"}),
            "1d4 | 1-4: Oak: It is old",
        ),
        (
            foundry({"range": [1, 4], "text": "Oak"}, {"range": [4, 4], "text": "Ivy"}),
            "1d4 | 1-3: Oak | 4: Oak; Ivy",
        ),
        (
            foundry({"weight": 2, "text": "Oak"}, {"weight": 1, "text": "Ash"}, formula=""),
            "1d3 | 1-2: Oak | 3: Ash",
        ),
        (
            foundry({"range": [1, 4], "text": "[[/r 2d4 # many]]{some} @UUID[Actor.x1]{Dryads}"}),
            "1d4 | 1-4: some ([[2d4]]) Dryads",
        ),
        (
            foundry({"range": [11, 66], "text": "Oak"}, formula="(1d6 * 10) + 1d6"),
            "d66 | 11-66: Oak",
        ),
    ],
)
def test_a_foundry_table_is_read(table, meant):
    assert shown(json.dumps(table), "t.json") == meant


def test_foundry_tables_roll_each_other():
    link = {"range": [1, 4], "text": "Old", "documentCollection": "RollTable", "documentId": "t1"}
    tables = [foundry({"range": [1, 4], "text": "Oak"}, _id="t1"), foundry(link, name="Wood")]
    assert by_name(json.dumps(tables))["Wood"] == "1d4 | 1-4: [[table Trees]]"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (json.dumps(foundry({"range": [1, 4], "text": "Oak"}, formula="1d4+@wis")), "rolled on"),
        (json.dumps(foundry({"range": [1, 2], "text": "Oak"})), "no row has 3-4"),
        (json.dumps(foundry({"range": "low", "text": "Oak"})), "“results.0.range”"),
        ('{"name": "Trees", "entries": ["Oak", "Ash"]}', "no tables that I know"),
        ('{"name": "Trees",}', "not valid JSON"),
    ],
)
def test_json_that_cannot_be_read_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


def test_oracles_keep_their_links_and_their_licences():
    assert by_name(samples.oracles(), "t.json") == {
        "Deed": "1d100 | 1-50: Mend | 51-100: Break",
        "Sea: Peril": "1d100 | 1-25: A plan to [[table Deed]]"
        " | 26-50: Roll twice: [[table Sea: Peril x2 different]]"
        " | 51-75: Reef · Sharp | 76-100: Landfall (see Land: Peril)",
        "Land: Peril": "1d100 | 1-50: [[table Deed]] Hill | 51-100: Rest",
    }
    deed, _, land = collection(samples.oracles(), "t.json").tables
    assert deed.credit == "Tides · by A. Reed · https://creativecommons.org/licenses/by/4.0"
    assert land.credit == "Inland · by B. Moss · CC BY-NC"


def test_among_several_a_lookup_is_no_table_and_the_die_is_for_those_with_none():
    text = (
        "# Arms\n|Arm|Reach|\n|-|-|\n|Axe|Near|\n|Bow|Far|\n"
        "# Mood\n|Roll|Mood|\n|-|-|\n|7 or less|Cold|\n|8+|Warm|\n"
        "# Trees\n|d2|Tree|\n|-|-|\n|1|Oak|\n|2|Ash|\n"
    )
    found = by_name(text, die="2d6")
    assert "only for looking things up" in found.pop("Arms")
    assert found == {"Mood": "2d6 | 2-7: Cold | 8-12: Warm", "Trees": "1d2 | 1: Oak | 2: Ash"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "1. **Oak**\n\nIt is old.\n\n2. **Ash**\n\nIt burns.",
            "1d2 | 1: Oak It is old. | 2: Ash It burns.",
        ),
        ("1. Oak\n2. Ash\n## Rare\n3. Elm\n4. Yew", "1d4 | 1: Oak | 2: Ash | 3: Elm | 4: Yew"),
        ("2-10: Oak\n11-20: Ash\n\nRoll d8+d12 on it.", "1d8+d12 | 2-10: Oak | 11-20: Ash"),
    ],
)
def test_a_tables_parts_may_lie_apart_in_a_note(text, meant):
    assert shown(f"# Trees\n{text}", "t.md") == meant
