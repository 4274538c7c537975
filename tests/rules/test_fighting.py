"""Weapons, conditions, the board and wounds."""

import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.rules.adventurer import wounds
from bot.rules.arms import Weapon, read_damage
from bot.rules.board import Board, distance, line, read_board
from bot.rules.bricks import monsters
from bot.rules.bricks.figure import Monster
from bot.rules.combat import Hurt, Side
from bot.rules.registry import RULESETS
from bot.rules.ruleset import Maker
from tests.harness.dice import LoadedDice

spots = st.tuples(st.integers(1, 16), st.integers(1, 16))


def combat_and_sheet(key, skills, stats=""):
    game = RULESETS[key]
    return game.combat(game.rule_values({})), game.create(
        skills, stats, Maker.NPC, LoadedDice()
    ).sheet


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("6", "6"), (" 2D6 ", "2d6"), ("d6 + 1", "1d6+1"), ("2D", "2d6"), ("3d6−2", "3d6-2")],
)
def test_damage_is_read_as_people_type_it(typed, plain):
    assert read_damage(typed) == plain


@pytest.mark.parametrize("typed", ["lots", "0", "-3", "2d6!", "1d6; 1d6", "2d6 vs 8", "999d999"])
def test_other_damage_is_refused(typed):
    with pytest.raises(Refusal, match="damage"):
        read_damage(typed)


def test_a_knife_of_6_does_9_on_a_notable_success_and_7_through_armour_2():
    combat, sheet = combat_and_sheet("bad-apple", "fighting 5")
    side = Side(sheet=sheet, effort=5)
    blow = combat.exchange(side, side, Weapon("Knife", "6"), LoadedDice(4, 4, 2, 2))
    assert [blow.damage(armour) for armour in (0, 2, 20)] == [9, 7, 1]


def test_an_adventurers_hit_gets_through_any_armour_only_at_effect_6():
    combat, sheet = combat_and_sheet("adventurer", "Blade 2", "777777")
    side, sword = Side(sheet=sheet), Weapon("Sword", "1d6", "Blade")
    blows = (combat.exchange(side, side, sword, LoadedDice(6, face, 1)) for face in (5, 6))
    assert [blow.damage(20) for blow in blows] == [0, 1]


@given(st.lists(st.integers(1, 12), min_size=1, max_size=5))
def test_wounds_take_all_their_damage_and_healing_gives_it_back(hits):
    combat, whole = combat_and_sheet("adventurer", "Blade 1", "987777")
    sheet = whole
    for hit in hits:
        sheet = combat.harmed(sheet, hit)
    assert sheet.wounds == min(sum(hits), 24)
    assert sheet.stats["End"].lost >= min(hits[0], 7)
    assert (combat.hurt(sheet) is Hurt.DOWN) == (len(wounds.places(sheet)) < 2)
    assert combat.healed(sheet, 24).stats == whole.stats


@pytest.mark.parametrize("typed", ["32x32", "32 × 32", "32", "32 by 32", "yes"])
def test_a_boards_size_is_read_as_people_type_it(typed):
    assert read_board(typed) == Board(width=32, height=32)


@given(spots, spots)
def test_a_line_has_no_gaps_and_is_the_same_from_either_end(start, end):
    pips = line(start, end)
    assert (pips[0], pips[-1], pips[::-1]) == (start, end, line(end, start))
    assert all(math.dist(a, b) < 1.5 for a, b in pairwise(pips))


@settings(max_examples=40)
@given(spots, spots, spots, spots, st.integers(0, 12))
def test_no_move_is_too_long_or_crosses_a_wall(start, other, wall_from, wall_to, pace):
    ground = Board(width=16, height=16, walls=[(wall_from, wall_to)]).ground()
    ends = (
        ground.toward(start, other, pace, [other]),
        ground.away(start, other, pace, [other]),
        ground.along(start, (1, -1), pace, [other]),
    )
    for end in set(ends) - {start}:
        assert distance(start, end) <= pace
        assert ground.is_clear(start, end)
        assert ground.board.holds(end)
        assert end != other


def test_a_figure_finds_its_way_round_a_wall():
    ground, at = Board(width=16, height=16, walls=[((1, 8), (12, 8))]).ground(), (3, 12)
    for _ in range(4):
        at = ground.toward(at, (3, 4), 8, [(3, 4)])
    assert distance(at, (3, 4)) <= 2


def test_a_monster_is_read_from_its_numbers():
    assert monsters.read("Monster: CR 4, blocks 3", Monster()) == Monster(cr=4, blocks=3)
    with pytest.raises(Refusal, match="hits is 1 to 9"):
        monsters.read("monster, hits 0", Monster())
