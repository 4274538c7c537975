"""What every game, built in or from a file, owes the rest of the bot."""

import ast
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.common.errors import Refusal
from bot.rules.registry import CHOICES, OWN_GAME, AnySheet, ruleset_of
from bot.rules.rolls import Check
from bot.rules.ruleset import Maker
from tests.game_files.examples import EXAMPLES, found, typed_skills
from tests.harness.dice import LoadedDice

ROOT = Path(__file__).parents[2]
JOBS = {"create", "check", "advance", "bonus", "recover"}

GAMES = {**CHOICES, **EXAMPLES}
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def ready_sheets(rules):
    sheets = [rules.make_ready(r, Maker.PLAYER, LoadedDice()).sheet for r in rules.ready_made]
    return sheets or [rules.create(typed_skills(rules), "", Maker.PLAYER, LoadedDice()).sheet]


@every_game
def test_ready_mades_are_legal_for_a_player_and_able_to_act(rules):
    assert rules.source or (rules.ready_made and ruleset_of(rules.sheet_type) is rules)
    assert len({ready.name for ready in rules.ready_made}) == len(rules.ready_made)
    for sheet in ready_sheets(rules):
        assert type(sheet) is rules.sheet_type
        assert sheet.incapacity() == ""
        assert rules.fits(sheet)
        assert rules.refit(sheet, rules).sheet == sheet
        assert not rules.refit(sheet, rules).changes
        assert rules.from_file(sheet.to_file(), Maker.PLAYER).sheet == sheet
        assert rules.rebuild(sheet, sheet.skills_as_typed(), None, Maker.PLAYER).sheet == sheet


@every_game
def test_sheets_survive_being_stored(rules):
    stored = TypeAdapter(AnySheet)
    for sheet in ready_sheets(rules):
        assert json.loads(stored.dump_json(sheet))["ruleset"] in (rules.key, OWN_GAME)
        assert stored.validate_json(stored.dump_json(sheet)) == sheet


@every_game
async def test_a_character_file_comes_back_byte_for_byte(game, rules):
    await found(game, rules)
    if rules.ready_made:
        await game.ana("/sheet")
        await game.ana.press(rules.ready_made[0].name)
    else:
        await game.ana(f"/character create name:Wren skills:{typed_skills(rules)}")
    (first,) = (await (await game.ana("/character export")).files()).values()
    await game.ana("/character edit name:Former")
    assert "Joins the story" in await game.bo("/character import", file=("hero.json", first))
    (second,) = (await (await game.bo("/character export")).files()).values()
    assert second == first


@every_game
def test_every_hook_of_a_sheet_answers(rules):
    house = rules.rule_values({})
    for sheet in ready_sheets(rules):
        assert sheet.summary(house)
        assert sheet.sections(house)
        assert all(0 <= gauge.value <= gauge.maximum for gauge in sheet.gauges())
        assert all(isinstance(n, int) for n in (sheet.levels() | sheet.ledger()).values())
        assert all(isinstance(text, str) for text in (*sheet.prompts(), sheet.rest_of_day()))
        assert all(section.lines for section in sheet.experience())
        assert sheet.prospects() or not (rules.has_chapter_advances or rules.advances_by)
        assert bool(sheet.free_effort(0)) == bool(rules.efforts)
        assert sheet.in_new_round() == sheet
        assert type(sheet.after_days(1, rested=True)[0]) is type(sheet)
        assert (draw := sheet.picture("It")) is None or draw().startswith(b"\x89PNG")


@every_game
def test_every_dial_turns(rules):
    for sheet in ready_sheets(rules):
        for name, stat in sheet.adjustable_stats().items():
            value = stat.value + (1 if stat.value < stat.highest else -1)
            assert sheet.stat_named(name.upper()) == name
            assert sheet.with_stat(name, value).adjustable_stats()[name].value == value


@every_game
def test_a_requested_roll_is_made_or_the_right_command_is_named(rules):
    sheet = ready_sheets(rules)[0]
    skill = next(iter(sheet.levels()), "Climbing")
    if not rules.takes_requests:
        with pytest.raises(Refusal, match=rules.commands["check"]):
            rules.challenge(skill, None, None, [])
        return
    challenge = rules.challenge(skill, next(iter(rules.difficulties), None), None, sheet.levels())
    check = Check(challenge=challenge, effort=rules.usual_effort)
    after, roll = rules.check(sheet, check, LoadedDice())
    assert rules.fits(after)
    assert roll.thrown.faces
    check_odds = rules.check_odds(sheet, check)
    odds = check_odds.odds(check.effort, challenge.difficulty or 0)
    assert sum(odds.values()) == check_odds.falls
    assert challenge.difficulty is None or odds[roll.verdict]


@every_game
def test_a_file_with_only_a_name_is_read_and_an_unknown_key_is_not(rules):
    assert type(rules.from_file({}, Maker.PLAYER).sheet) is rules.sheet_type
    with pytest.raises((Refusal, ValueError), match="wingspan"):
        rules.from_file({"wingspan": 3}, Maker.GM)


@every_game
def test_house_rules_can_be_typed_and_stored(rules):
    for name, rule in rules.house_rules.items():
        assert re.fullmatch(r"[a-z ]+", name)
        assert 0 <= rule.lowest <= rule.default <= rule.highest <= 999


async def test_every_command_and_option_that_a_game_names_exists(game):
    options = {}
    for command in game.bot.tree.walk_commands():
        with suppress(AttributeError):  # a group has no parameters
            options[command.qualified_name] = {p.display_name for p in command.parameters}
    groups = {name.split()[0] for name in options if " " in name}
    for rules in GAMES.values():
        assert set(rules.commands) == JOBS
        assert "start" in rules.topics
        text = "\n".join([*rules.commands.values(), *rules.topics.values()])
        named = re.findall(r"(?<![\w/])/([a-z-]+)(?: ([a-z]+))?([^`/\n]*)", text)
        assert named
        for first, second, rest in named:
            if first in groups and not second:
                continue
            name = f"{first} {second}" if first in groups else first
            assert name in options, f"{rules.key} names /{name}"
            typed = rest if first in groups else f" {second}{rest}"
            assert set(re.findall(r" ([a-z_]+):\S", typed)) <= options[name], f"/{name}{typed}"


def names_a_game(node):
    """A game's key, spelled out or read from something that has one."""
    if isinstance(node, ast.Constant):
        return node.value in (*CHOICES, OWN_GAME)
    types = {type(rules).__name__ for rules in GAMES.values()}
    return isinstance(node, ast.Attribute) and ast.unparse(node) in {f"{t}.key" for t in types}


def branches_on_a_game(source):
    deciding = (ast.Compare, ast.MatchValue, ast.Dict, ast.Subscript)
    nodes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, deciding))
    return any(names_a_game(part) for node in nodes for part in ast.walk(node))


def test_no_code_outside_the_rules_branches_on_a_games_key():
    assert branches_on_a_game("if campaign.ruleset == 'bricks': pass")
    assert branches_on_a_game("fast = key in (BadApple.key,)")
    files = [path for package in ("bot", "cogs", "db") for path in (ROOT / package).rglob("*.py")]
    outside = [path for path in files if not path.is_relative_to(ROOT / "bot" / "rules")]
    assert outside
    assert [path for path in outside if branches_on_a_game(path.read_text("utf-8"))] == []
