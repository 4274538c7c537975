"""Reading game files, and saying what is wrong with one."""

import random
import re
import subprocess
import sys

import pytest

from bot.common.errors import Refusal
from bot.rules.chapters import LEARNING_COST, RETRY_FEE
from bot.rules.game_reading import text_of
from bot.rules.registry import CHOICES, RULESETS, SHIPPED, game_from, titles
from bot.rules.rolls import Check
from bot.rules.ruleset import Maker
from tests.game_files.examples import DOCS, EXAMPLES, FERRY, FURROW, TRADERS, edited, scoring
from tests.harness.dice import LoadedDice
from tools import schemas

FIRST_PAGE, ROLLS, SHEETS = (
    (DOCS / f"{name}.md").read_text("utf-8") for name in ("own-game", "game-rolls", "game-sheets")
)
MANUAL = FIRST_PAGE + ROLLS + SHEETS + (DOCS / "careers.md").read_text("utf-8")
NATURAL = '{ name = "Hit", from = 1 }, { name = "Miss" }, { name = "Crit", natural = [%d]%s }'


def ferry(*swaps):
    return edited(FERRY, *swaps)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ["is empty"]),
        (f"```toml\n{FERRY.source}```", ["code fence"]),
        ('{"name": "Night Ferry"}', ["not valid TOML", "line 1"]),
        (ferry('"Night Ferry"', "“Night Ferry”"), ["line 2", "straight quotes"]),
        (ferry("lowest = -1", "lowest = −1"), ["line 7", "special space or dash"]),
        (ferry("Nerve = 3", "Nerve = 3\nNerve = 4"), ["there twice"]),
        (ferry('name = "Night Ferry"\n', ""), ["“name” is missing", 'name = "Night Ferry"']),
        (ferry("highest", "higest"), ["“skills.higest”", "Did you mean “highest”?"]),
        (ferry("points = 4", 'points = "4"'), ["“skills.points”", "no quotes", "points = 6"]),
        (ferry("points = 4", 'about = "x"'), ["“skills.about”", "above the file's first"]),
        (ferry("\n\n[skills]", "\nlowest = 0\n[skills]"), ["Put it under [skills]"]),
        (ferry("highest = 4", "highest = -1"), ["“skills.highest”", "above “lowest”"]),
        (ferry('"Sneak"', '"row"'), ["“skills.names”", "“row” twice"]),
        (ferry('"Sneak"', '"Nerve"'), ["“pools”", "it is a skill", '"Nerve Pool" = 3']),
        (ferry("Nerve", "Pennies"), ["“Pennies”", "the game's money", "For example"]),
        (ferry("Nerve", "Name"), ["“Name”", "character file", "For example"]),
        (ferry("[skills]", "[skill]"), ["Did you mean [skills]?"]),
        (ferry("\n\n[skills]", '\nskill = "Row"\n[skills]'), ["Put it under [fight]"]),
        (ferry("2d8 + skill", "skill d6"), ["(skill)d6"]),
        (ferry("2d8 + skill", "(skill)d6>=5"), ["write t5"]),
        (ferry("2d8 + skill", "(skill)d6>5"), ["write t6"]),
        (ferry('"Row", ', '"Row" '), ["comma is missing"]),
        (ferry('a thing." },', 'a thing." }'), ["comma is missing"]),
        (ferry("{ Calm", "{\nCalm"), ["} on the same line"]),
        (ferry('damage = "1d4"', 'defence = "Snek"'), ['defence = "Sneak"']),
        (ferry('damage = "1d4"', 'defence = "Row"\ndifficulty = 0'), ["Keep one", "For example"]),
        (FERRY.source + '[characters]\nname = "A"', ["double brackets", "[[characters]]"]),
        (scoring("d20 + skill", results=NATURAL % (20, ", success = True")), ["lower case: true"]),
        (ferry("points = 4", "points = False"), ["lower case: false"]),
        (ferry('"Row", ', '"Row, True" '), ["comma is missing"]),
        (ferry('"Sneak"', '"Sneak 2"'), ["“skills.names (entry 2)”", "only letters"]),
        (ferry("Nerve", "Items"), ["“pools”", "already means something else"]),
        (ferry("Health = 8", "Health = 0"), ["“pools.Health”", "the least is 1"]),
        (ferry("Nerve = 1", "Nerv = 1"), ["“recovery.Nerv”", "Did you mean “Nerve”?"]),
        (ferry("+ skill", "+ level"), ["“check.score”", "level", "2d6 + skill - difficulty"]),
        (ferry("+ skill", "+ sk"), ["“check.score”", "not a whole name"]),
        (ferry("+ skill", ""), ["“check.score” needs “skill”"]),
        (ferry(" - difficulty", ""), ["“check.score” needs “difficulty”"]),
        (ferry(" - difficulty", " - difficulty vs 8"), ["no target"]),
        (ferry("2d8", "7"), ["“check.score”", "no dice"]),
        (ferry("2d8", "__import__('os')"), ["“check.score”"]),
        (ferry("2d8 + skill", "2d8 / skill"), ["divide by zero"]),
        (ferry("2d8 + skill", "(skill)d100kh9"), ["“check.score”", "take too long"]),
        (ferry("2d8 + skill", "(skill * 9)d6"), ["126 dice", "limit is 50"]),
        (ferry("2d8", "2d1000kh1"), ["at most 100 sides"]),
        (ferry("succeeds = 9", "succeeds = 10"), ["“check.succeeds”", "13 or 9"]),
        (ferry("succeeds = 9", 'usual = "Stormy"'), ["“check.usual”", "stormy"]),
        (ferry('"Caught", ', '"Caught", from = 0, '), ["“check.results”", "every result but one"]),
        (ferry("from = 13", "from = 9"), ["the same “from”"]),
        (ferry("from = 13", "form = 13"), ["(entry 1).form”", "Did you mean “from”?"]),
        (
            ferry("Flood = 3", "Flood = 0"),
            ["“check.difficulties”", "the same number", "For example"],
        ),
        (ferry('damage = "1d4"', 'damage = "lots"'), ["“fight.damage”", 'damage = "1d3"']),
        (ferry('damage = "1d4"', "damage = 1.5"), ["“fight.damage” needs", 'damage = "1d3"']),
        (ferry('skill = "Scrap"', 'skill = "Scarp"'), ["“fight.skill”", 'skill = "Scrap"']),
        (ferry("Credits", "Gold"), ["“rename.Gold”", "Credits"]),
        (FERRY.source + '[advance]\ncost = "d6"', ["“advance.cost”", "no dice"]),
        (FERRY.source + "[advance]\ncost = 0", ["“advance.cost” is too low"]),
        (FERRY.source + '[advance]\nroll = "d100 > skill"', ["“advance.roll”"]),
        (
            FERRY.source + '[[characters]]\nname = "A"\nrole = "b"\nskills = "row 4, sneak 4"',
            ["“characters (entry 1)”", "add up to 8", 'skills = "Row 1, Sneak 1"'],
        ),
        (scoring("d20 + skill", results=NATURAL % (20, "")), ["needs “success”"]),
        (scoring("d20 + skill", results=NATURAL % (21, ", success = true")), ["1 to 20"]),
        (
            scoring("d20 + d4 + skill", results=NATURAL % (20, ", success = true")),
            ["one group", "For example"],
        ),
        (scoring("(skill - difficulty)d6"), ["“check.difficulties” is missing"]),
        (edited(FURROW, '"bad-apple"', '"bricks"'), ["“extends”", "adventurer"]),
        (edited(FURROW, 'extends = "bad-apple"\n', ""), ["“skills.xp”", "extends"]),
        (edited(FURROW, "xp = 240", "points = 4"), ["“skills.points”", "names, notes and xp"]),
        (edited(FURROW, '"Trade"', '"Effort"'), ["already means something else"]),
        (edited(FURROW, '"Furs"', '"Fatigue"'), ["“rename”", "already means something else"]),
        (edited(FURROW, "Credits", "Effort"), ["“rename.Effort”", "Credits or Reputation"]),
        (edited(FURROW, "Chore = 10", "Chore = -1"), ["“check.difficulties.Chore”"]),
        (edited(TRADERS, '"Broker"', '"Dex"'), ["already means something else"]),
        (edited(TRADERS, "{ Melee", "{ Mele"), ["“skills.specialities.Mele”", "Did you mean"]),
    ],
    ids=lambda value: value[-1][:30] if isinstance(value, list) else "",
)
def test_a_mistake_is_refused_with_its_key_and_its_cause(text, said):
    with pytest.raises(Refusal) as refused:
        game_from(text)
    assert [part for part in said if part not in str(refused.value)] == [], refused.value


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert game_from(text_of(saved(FERRY.source))) is game_from(FERRY.source)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named(encoding):
    with pytest.raises(Refusal, match="UTF-8"):
        text_of(ferry("Ferry", "Férry").encode(encoding))


async def test_a_pack_is_told_to_write_true_in_lower_case(ferry):
    pack = "p.toml", b'[[clocks]]\nname = "Tide"\nsize = 4\ngm_only = True\n'
    assert "True in lower case" in await ferry.gm.refused(ferry.gm("/campaign pack", file=pack))


def test_a_skill_may_end_in_a_word_in_brackets():
    assert "Lore (Sea)" in game_from(ferry('"Haggle"', '"Lore(Sea)"')).fixed_skills
    assert "`Lore (Sea)`" in MANUAL


def test_three_keys_make_a_game():
    rules = game_from(scoring("d6 + skill"))
    sheet = rules.create("Juggling 2", "", Maker.PLAYER, None).sheet
    assert sheet.to_file() == {
        "skills": {"Juggling": 2},
        "health": 10,
        "max_health": 10,
        "credits": 0,
        "skill_points": 0,
    }


def test_a_damaged_file_is_refused_or_can_be_played():
    draw, accepted = random.Random(19), 0
    values = [
        "0",
        "-1",
        "999",
        "1.5",
        "true",
        '""',
        '"x"',
        '"skill"',
        "[]",
        "[1]",
        "{}",
        "{ a = 1 }",
    ]
    for rules in [*SHIPPED.values(), *EXAMPLES.values()] * 40:
        spots = list(re.finditer(r'(?<== )(?:"[^"]*"|-?\d+|\[[^\[\]]*\]|true|false)', rules.source))
        start, end = draw.choice(spots).span()
        try:
            game = game_from(rules.source[:start] + draw.choice(values) + rules.source[end:])
        except Refusal:
            continue
        accepted += 1
        sheet = game.create("", "", Maker.NPC, LoadedDice()).sheet
        challenge = game.challenge([*game.fixed_skills, "Aim"][0], None, None, ())
        assert game.check(sheet, Check(challenge=challenge), LoadedDice())[1].sum()
    assert accepted > 20


def test_the_manual_shows_the_example_files_as_they_are():
    shown = re.findall(r"```toml\n(.*?)```", FIRST_PAGE, re.DOTALL)
    assert shown == [game.source.partition("\n")[2] for game in (FERRY, FURROW, TRADERS)]


def test_every_formula_and_die_in_the_manual_is_accepted():
    formulas = re.findall(r"\| `([^`]*skill[^`]*)` \| ", FIRST_PAGE)
    dice = re.findall(r"`(\d*d[\dF][\w!]*)`", MANUAL)
    assert len(formulas) >= 5 <= len(dice)
    for score in (*formulas, *(f"{each} + skill" for each in dice)):
        named = "difficulties = { Easy = 0, Hard = 2 }" if "difficulty" in score else ""
        assert game_from(scoring(score, named)).title == "T"


def test_every_recipe_for_a_roll_in_the_manual_is_accepted():
    recipes = re.findall(r"(?m)^\| [^|`]+ \| `(\w+ = .+?)` \|(?: `(.+?)`)? \| `(.+?)` \|$", ROLLS)
    assert len(recipes) >= 7
    for dice, score, when in recipes:
        text = 'name = "T"\n[skills]\nhighest = 12\n[rolls.Test]\n'
        text += f"dice = {{ {dice} }}\n" + f'score = "{score}"\n' * bool(score)
        text += f'results = [{{ name = "Y", when = "{when}", success = true }}, {{ name = "N" }}]\n'
        text += "asks = { Edge = [0, 1, -1] }\n" * ("Edge" in dice)
        assert game_from(text).title == "T"


@pytest.mark.parametrize(
    "fact",
    [
        "`/task skill:Melee (Blade)",
        "[[check Sneak vs Flood]]",
        f"fee of {RETRY_FEE} point",
        f"for {LEARNING_COST} points",
        "leaves at least 1",
        "only a GM can import",
    ],
)
def test_the_manual_gives_what_a_gm_cannot_guess(fact):
    assert fact in MANUAL


def test_the_manual_names_every_key():
    for model in schemas.MODELS["game"]:
        whole = model.model_json_schema()
        keys = {key for table in (whole, *whole["$defs"].values()) for key in table["properties"]}
        assert [key for key in keys if not re.search(rf"[`\[\n]{key}\b", MANUAL)] == []


@pytest.mark.parametrize("kind", schemas.MODELS)
def test_the_published_schemas_are_current(kind):
    published = (schemas.FOLDER / f"{kind}.json").read_text("utf-8")
    assert published == schemas.schema(kind), "run `make docs`"


@pytest.mark.parametrize("key", ["bad-apple", "adventurer"])
def test_a_built_in_games_file_changes_no_sheet(key):
    plain = RULESETS[key]
    sheet = plain.make_ready(plain.ready_made[0], Maker.PLAYER, LoadedDice()).sheet
    assert game_from(plain.file_to_edit()).fits(sheet)


def test_seven_games_are_shipped_after_the_three_built_in():
    released = ["two-dice", "d20", "fate-dice", "percentile", "dice-pool"]
    assert list(CHOICES)[3:] == [*released, "oaths", "heists"]
    assert titles() == {key: game.title for key, game in CHOICES.items()}
    assert [game.key for game in CHOICES.values()] == list(CHOICES)


@pytest.mark.parametrize(
    ("after", "module"),
    [
        (
            "import asyncio, tools.command_reference as t; asyncio.run(t.unconnected_bot())",
            "bot.rules.custom.ruleset",
        ),
        ("from bot.rules.registry import SHIPPED; SHIPPED['d20']", "icepool"),
    ],
)
def test_nothing_heavy_is_loaded_before_it_is_needed(after, module):
    code = f"import sys; {after}; sys.exit('{module}' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
