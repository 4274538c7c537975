import pytest

from bot.common.errors import Refusal
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Maker
from tests.harness.dice import LoadedDice

GAME = RULESETS["adventurer"]
MONGOOSE = "STR 7 (+0), DEX 8 (+0), END 6 (+0), INT 10 (+1), EDU 9 (+1), SOC 10 (+1)"
TWO = {"Pilot": 1, "Vacc Suit": 0}


def create(skills="", stats="", maker=Maker.PLAYER, game=GAME):
    return game.create(skills, stats, maker, LoadedDice())


def note(made, label):
    return next((n.removeprefix(f"{label}: ") for n in made.notes if n.startswith(label)), "")


WAYS = {
    "skills": lambda text: create(skills=text),
    "stats": lambda text: create(stats=text),
    "one line": lambda text: create(stats=" ".join(text.split())),
    "upload": lambda text: GAME.from_text(text, Maker.PLAYER),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("text", "skills", "cash", "name", "backstory", "passed_over"),
    [
        (
            "786A9A Age 38 Entertainer (5 terms) Cr70,000 Athletics-1, Admin-1",
            {"Athletics": 1, "Admin": 1}, 70_000, "", "Age 38. Entertainer (5 terms).", "",
        ),
        (
            "Ila Voss\t786A9A\tAge 30\nScout (3 terms)\tCr9,500\nPilot-1, Vacc Suit-0\n"
            "Low passage (x2), Blade",
            TWO, 9500, "Ila Voss", "Age 30. Scout (3 terms).", "Low passage (x2), Blade.",
        ),
        (
            "Captain Orrin 786A9A-4 Age 42 6 terms Cr 1200\nPilot-1, Vacc Suit-0\nCutlass, Yacht",
            TWO, 1200, "Captain Orrin", "Age 42. 6 terms.", "Psi 4, Cutlass, Yacht.",
        ),
        (
            f"Ila Voss\n{MONGOOSE}, PSI 3\nSkills: Vacc Suit, Pilot 1\n"
            "Equipment: Cloth (5), Pistol (3D-3, Cr200), Cr500",
            TWO, 500, "Ila Voss", "", "Psi 3, Cloth (5), Pistol (3D-3, Cr200).",
        ),
        (
            "**Name:** Ila\n**UPP:** 786A9A\n**Career:** Scout\n**Age:** 30\n**Cash:** 2,000 Cr\n"
            "**Skills:**\n• Pilot 1\n• Vacc Suit 0",
            TWO, 2000, "Ila", "Career: Scout. Age: 30.", "",
        ),
        (
            "STR DEX END INT EDU SOC\n7 8 6 10 9 10\nPilot 1, Vacc Suit 0",
            TWO, 0, "", "", "",
        ),
        (
            "| Str | Dex | End | Int | Edu | Soc |\n|---|---|---|---|---|---|\n"
            "| 7 | 8 | 6 | A | 9 | A |\nSkills: Pilot 1, Vacc\nSuit 0",
            TWO, 0, "", "", "",
        ),
        (
            "Strength 7, Dexterity 8, Endurance 6, Intellect A, Education 9, Social Standing 10\n"
            "Athletics (Strength 1, Dexterity 2), Military Intelligence 1, Bronze Age 1",
            {
                "Athletics (Strength)": 1, "Athletics (Dexterity)": 2,
                "Military Intelligence": 1, "Bronze Age": 1,
            },
            0, "", "", "",
        ),
        (
            "786A9A Age 50\nScout\nPilot-1, Vacc Suit-0\nPension Cr10,000, KCr2.5",
            TWO, 2500, "", "Age 50. Scout.", "Pension Cr10,000.",
        ),
    ],
)  # fmt: skip
def test_a_whole_block(way, text, skills, cash, name, backstory, passed_over):
    made = WAYS[way](text)
    assert (made.sheet.upp, made.sheet.skills, made.sheet.credits) == ("786A9A", skills, cash)
    assert (made.name, made.backstory, note(made, "Passed over")) == (name, backstory, passed_over)


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Age 38, Terms 5, Pilot-1", {"Pilot": 1}),
        ("Skills: Pilot-1", {"Pilot": 1}),
        ("Skills Pilot 1", {"Pilot": 1}),
        ("Skills: Sword (2), Ride (1)", {"Sword": 2, "Ride": 1}),
        ("Age 30, Pilot1, Cloth (5), Ship Shares 2", {"Pilot": 1}),
        (
            "Pilot (Small Craft 1, Spacecraft 2)",
            {"Pilot (Small Craft)": 1, "Pilot (Spacecraft)": 2},
        ),
        ("Engineer-2 (Power)", {"Engineer (Power)": 2}),
        ("Engineer (PP, MD) 1", {"Engineer (PP)": 1, "Engineer (MD)": 1}),
        ("Astrogation, Comms, Vacc Suit 1", {"Astrogation": 0, "Comms": 0, "Vacc Suit": 1}),
        ("Legal Terms 2, Psi 1, Weapons: 2", {"Legal Terms": 2, "Psi": 1, "Weapons": 2}),
    ],
)
def test_lists_of_skills(text, skills):
    assert create(text, "777777").sheet.skills == skills


def test_a_level_that_was_not_given_is_pointed_out():
    made = create("Astrogation, Comms, Vacc Suit 1", "777777")
    assert note(made, "No level given").endswith("Astrogation, Comms.")


@pytest.mark.parametrize(
    ("text", "stat", "value"),
    [
        ("687B9C-4", "Soc", 12),
        ("UPP: 847679", "Str", 8),
        ("Dex A", "Dex", 10),
        ("Intellect 9", "Int", 9),
    ],
)
def test_ways_to_write_a_stat(text, stat, value):
    assert create(stats=text).sheet.stats[stat].full == value


@pytest.mark.parametrize(
    ("skills", "stats", "reason"),
    [
        ("", "str 7, dxe 9", "no stat called “dxe”"),
        ("", "str 7, dex -1", "between 1 and 15"),
        ("Sword -2", "", "level from 0"),
        ("Sword 1.5", "", "could not read"),
        ("Sword-2, Strength-1", "", "a stat, not a skill"),
        ("777777 Pilot-1", "877777", "Str is in the list twice"),
        ("Ana 777777 Pilot-1\nBo 877777 Admin-1", "", "one character at a time"),
        ("Vacc Suit-1, VaccSuit-2", "", "twice"),
        ("Melee (Blade)-1, Melee(Blade)-2", "", "twice"),
        ("", "777077", "between 1 and 15"),
        ("", "777777 Cr100,001", "at most 100,000 Credits"),
    ],
)
def test_what_is_refused_and_not_guessed(skills, stats, reason):
    with pytest.raises(Refusal, match=reason):
        create(skills, stats)


def test_the_longest_list_of_skills_fits_and_an_endless_block_does_not():
    names = [f"Gun Combat (Slug Rifle {a}{b})" for a in "ABCDEF" for b in "ABCDEFGHIJ"]
    block = f"{MONGOOSE} Skills: " + ", ".join(f"{name}-1" for name in names)
    assert list(create(stats=block).sheet.skills) == names
    with pytest.raises(Refusal, match="too much for one character"):
        create(stats=block + " Gear: " + "rope, " * 500)


def test_an_npc_may_have_int_0_and_any_cash():
    sheet = create(stats="777077 MCr1.5", maker=Maker.NPC).sheet
    assert (sheet.upp, sheet.credits) == ("777077", 1_500_000)


def test_text_with_no_stats_is_not_a_character():
    with pytest.raises(Refusal, match="no stats"):
        GAME.from_text("Milk, eggs, flour 2", Maker.PLAYER)


@pytest.mark.parametrize(
    "keys",
    [
        {"upp": "786A9A", "skills": "Pilot-1, Vacc Suit-0"},
        {"characteristics": "786A9A", "skills": ["Pilot-1", "Vacc Suit"]},
        {"characteristics": [7, 8, 6, 10, 9, 10], "skills": [["Pilot", 1], ["Vacc Suit", 0]]},
        {
            "characteristics": {
                "STR": 7,
                "DEX": 8,
                "END": 6,
                "Intellect": "A",
                "EDU": 9,
                "SOC": 10,
                "PSI": 2,
            },
            "skills": [{"Name": "Pilot", "level": 1}, {"skill": "Vacc Suit", "level": 0}],
        },
    ],
)
def test_another_programs_json(keys):
    made = GAME.from_file(keys | {"age": 38, "credits": 500}, Maker.PLAYER)
    assert (made.sheet.upp, made.sheet.skills, made.sheet.credits) == ("786A9A", TWO, 500)
    assert made.backstory == "Age 38."


def test_a_stored_sheet_with_two_spellings_stays_whole():
    both = {"Vacc Suit": 1, "VaccSuit": 2, "Melee (Blade)": 1, "Melee(Blade)": 3}
    sheet = create(stats="777777").sheet.replace(skills=both)
    assert GAME.from_file(sheet.to_file(), Maker.PLAYER).sheet == sheet
    assert GAME.rebuild(sheet, sheet.skills_as_typed(), None, Maker.GM).sheet == sheet
    assert {name: sheet.task(GAME.challenge(name, None, None, both)).level for name in both} == both


def test_a_block_rebuilds_a_sheet_and_says_what_it_left():
    old = create("Sword-2", "777777").sheet
    made = GAME.rebuild(old, None, "786A9A Age 38 Cr50 Pilot-1", Maker.PLAYER)
    assert (made.sheet.upp, made.sheet.skills, made.sheet.credits) == ("786A9A", {"Pilot": 1}, 50)
    assert note(made, "Passed over") == "Age 38."
