import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import clean_name, fold, pick, pick_word, tidy
from bot.rules.bad_apple.skills import skill_named

CREW = ["O'Neil", "Zoë", "Mara", "Marat", "Marcus Webb", "José", "Jose"]


@pytest.mark.parametrize("typed", ["SCIENCE", " science ", "sci", "Science (8)", "science\u200b"])
def test_ways_to_name_a_skill(typed):
    assert skill_named(typed) == "Science"


def test_a_typo_is_questioned_not_guessed():
    with pytest.raises(Refusal, match=r"Did you mean Science\?"):
        skill_named("sceince")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("O’Neil", "O'Neil"),
        ("o'neil", "O'Neil"),
        (unicodedata.normalize("NFD", "Zoë"), "Zoë"),
        ("zoe", "Zoë"),
        ("josé", "José"),
        ("jose", "Jose"),
        ("mara", "Mara"),
        ("webb", "Marcus Webb"),
    ],
)
def test_ways_to_name_a_character(typed, name):
    assert pick_word(typed, CREW, "character") == name


def test_the_start_of_several_names_lists_them():
    with pytest.raises(Refusal, match="could be Mara, Marat or Marcus Webb"):
        pick_word("mar", CREW, "character")


def test_a_name_is_one_line_of_limited_length():
    assert clean_name("  Mara\n\tVoss\0 ") == "Mara Voss"
    with pytest.raises(Refusal, match="empty"):
        clean_name(" \u200b ")
    with pytest.raises(Refusal, match="51 characters; the limit is 50"):
        clean_name("x" * 51)


@pytest.mark.parametrize("text", ["Zoé\r\x1b", "\x1b Zoé", "Zoe\x00\u0301"])
def test_a_control_character_leaves_no_gap_behind(text):
    assert tidy(text) == "Zoé"


PARTS = ["Key", "key", "Keys", " ", "(red)", "(2)", " (2)", "é", "e", "NPC", " (NPC)", "ring"]
NAMES = st.lists(st.sampled_from(PARTS), min_size=1, max_size=4).map("".join).map(tidy).filter(bool)


@settings(derandomize=True, max_examples=300)
@given(st.lists(NAMES, min_size=1, max_size=8, unique=True), st.lists(NAMES, max_size=3))
def test_an_exact_name_never_resolves_to_another_thing(names, others):
    options = {name: name for name in names}
    for name in names:
        assert pick(name, options, "thing", others=others) == name
        assert fold(pick(f" {name.upper()} ", options, "thing", others=others)) == fold(name)


def test_each_meaning_of_a_question_is_then_understood():
    with pytest.raises(Ambiguous) as asked:
        pick_word("mar", CREW, "character")
    meanings = list(asked.value.meanings.values())
    assert [pick_word(each, CREW, "character") for each in meanings] == CREW[2:5]
