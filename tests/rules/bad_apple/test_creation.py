import pytest

from bot.common.errors import Refusal
from bot.rules.bad_apple import creation
from bot.rules.bad_apple.ruleset import BadApple
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import SKILLS, step_cost, total_cost
from bot.rules.ruleset import Maker
from tests.harness.dice import LoadedDice


def make(skills="", stats="", maker=Maker.PLAYER):
    return BadApple().create(skills, stats, maker, LoadedDice())


def in_order(*levels):
    return ", ".join(f"{skill} {level}" for skill, level in zip(SKILLS, levels, strict=False))


def test_levels_cost_what_the_table_prints():
    printed = [1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455, 560, 680]
    assert [total_cost(level) for level in range(1, 16)] == printed
    assert [total_cost(-level) for level in range(1, 16)] == [-cost for cost in printed]


def test_steps_add_up_to_totals_on_both_sides_of_zero():
    for level in range(-20, 30):
        assert total_cost(level) + step_cost(level) == total_cost(level + 1)


@pytest.mark.parametrize("levels", [(8, 7, 6, 5, 4, 4, 3, 2, 1, 0), (5,) * 10])
def test_builds_of_exactly_350(levels):
    made = make(in_order(*levels))
    assert made.notes == []
    assert made.sheet.xp == {}


def test_what_is_left_becomes_general_xp():
    assert make("science 8").sheet.xp == {"General": 230}


def test_science_12_passes_with_a_note_and_one_point_more_does_not():
    assert make("science 12").notes == ["14 XP over the budget of 350, which is close enough."]
    with pytest.raises(Refusal, match="365 XP"):
        make("science 12, crafts 1")


def test_science_13_needs_a_gm():
    with pytest.raises(Refusal, match="455 XP and the budget is 350"):
        make("science 13")
    assert "by a GM's leave" in make("science 13", maker=Maker.GM).notes[0]


def test_an_npc_has_no_budget_and_no_xp():
    made = make("science 20, fighting -9", "health 300", Maker.NPC)
    assert (made.notes, made.sheet.xp, made.sheet.health) == ([], {}, 300)


def test_negative_levels_pay_back_50_at_most():
    assert make(in_order(-5, -3, -2, -1)).sheet.xp == {"General": 400}
    with pytest.raises(Refusal, match="pay back 51 XP; the limit is 50"):
        make(in_order(-5, -3, -2, -1, -1))


def test_the_usual_resources():
    sheet = make().sheet
    assert (sheet.health, sheet.max_health, sheet.effort, sheet.max_effort) == (20, 20, 50, 50)
    assert (sheet.credits, sheet.reputation, sheet.fatigue) == (100, 10, 0)


@pytest.mark.parametrize(
    ("stat", "lowest", "highest"),
    [("health", 10, 30), ("effort", 25, 75), ("credits", 50, 150), ("reputation", 5, 15)],
)
def test_a_resource_starts_up_to_half_higher_or_lower(stat, lowest, highest):
    for value in (lowest, highest):
        assert getattr(make(stats=f"{stat} {value}").sheet, stat) == value
    for value in (lowest - 1, highest + 1):
        with pytest.raises(Refusal, match=f"between {lowest} and {highest}"):
            make(stats=f"{stat} {value}")


def test_changes_that_do_not_cancel_are_noted():
    assert len(make(stats="health 25, credits 75").notes) == 1
    assert "+25% in all" in make(stats="health 25").notes[1]


@pytest.mark.parametrize(
    "typed",
    [
        "science 8, engineering 7",
        "Science: 8; Engineering=7",
        "science 8 engineering 7",
        "8 science, 7 engineering",
        "SCI 8 and eng 7.",
        "Science (8), Engineering (7)",
        "science +8,engineering 7, crafts 0,",
        "- Science 8\r\n- Engineering 7",
        "• Science 8\n• Engineering 7",
        "science 8 / engineering 7",
        "Science 8 · Engineering 7",
        "science\u00a08 | engineering 7",
    ],
)
def test_skill_lists_as_people_type_them(typed):
    assert creation.read_levels(typed) == {"Engineering": 7, "Science": 8}


@pytest.mark.parametrize("typed", ["fighting -2", "fighting −2", "Fighting: –2", "-2 fighting"])
def test_any_minus_sign_will_do(typed):
    assert creation.read_levels(typed) == {"Fighting": -2}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("science 8, sci 3", "Science is in the list twice"),
        ("sceince 8", "Did you mean Science?"),
        ("science", "a name and a whole number"),
        ("science 8.5", "a name and a whole number"),
        ("Crafts – 2", "Write Crafts 2 or Crafts -2"),
        ("crafts-2", "may or may not be a minus"),
        ("science 1000", "999 at most"),
        ("science 1, " * 200, "the limit is 2,000"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(typed, reason):
    with pytest.raises(Refusal, match=reason):
        creation.read_levels(typed)


def test_a_trait_is_changed_by_its_name_and_removed_by_0():
    sheet = creation.with_trait(BadAppleSheet(), "Science", "chemist", 4)
    sheet = creation.with_trait(sheet, "Science", "Chemist", 2)
    assert sheet.traits_for("Science") == {"Chemist": 2}
    assert creation.with_trait(sheet, "Science", "CHEMIST", 0).traits == ()


@pytest.mark.parametrize(
    ("name", "bonus", "reason"),
    [("a", 5, "specialty"), ("a", -3, "weakness"), ("a", 0, "no trait"), ("a, b", 1, "Commas")],
)
def test_impossible_traits(name, bonus, reason):
    with pytest.raises(Refusal, match=reason):
        creation.with_trait(BadAppleSheet(), "Science", name, bonus)


def test_prompts_come_at_levels_3_and_10_until_answered():
    sheet = BadAppleSheet(skills={"Science": 10, "Crafts": 3, "Medicine": 2})
    interest, mastery = sheet.prompts()
    assert "Crafts and Science?" in interest
    assert "Science deserves specialties" in mastery
    sheet = sheet.described("crafts", "knots").described("science", "soil")
    assert creation.with_trait(sheet, "Science", "chemist", 1).prompts() == []


@pytest.mark.parametrize("template", BadApple.ready_made, ids=lambda template: template.name)
def test_ready_made_characters_are_within_the_budget(template):
    assert 0 <= creation.Budget.of(make(template.skills).sheet.skills).left <= 15
