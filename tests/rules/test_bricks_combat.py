"""CR, attacks, blocking and activation points."""

from itertools import product
from pathlib import Path

import pytest

from bot.common.errors import Refusal
from bot.rules.bricks import actions, combat, rating
from bot.rules.bricks.combat import Range
from bot.rules.bricks.damage import Damage
from bot.rules.bricks.figure import State
from bot.rules.bricks.house import HOUSE_RULES
from bot.rules.bricks.reading import find_piece, read_gear
from tests.harness.dice import LoadedDice
from tests.harness.minifigs import figure, house

KNIGHT = figure("fighter", "printed armour, big sword, two-part helmet")
WIZARD = figure("wizard", "beard, staff, cape, hat, gem, potion, scroll")
TOWNIE = figure("townie", "hat, tool", "Brawling")


def after(sheet, hits, **settings):
    return Damage(sheet, house(**settings), hits).by_default().sheet


def clash(attacker, defender, at, faces, moved=0, **settings):
    return combat.clash(attacker, defender, at, house(**settings), LoadedDice(*faces), moved=moved)


def test_a_knight_keeps_his_rating_until_the_helmet_is_hit():
    assert [rating.rating(after(KNIGHT, hits), house()) for hits in range(4)] == [5, 5, 4, 3]


@pytest.mark.parametrize(("face", "gorehead", "hits"), [(5, 0, 2), (6, 0, 3), (6, 1, 4), (5, 1, 2)])
def test_a_big_sword_and_a_natural_six(face, gorehead, hits):
    assert clash(KNIGHT, TOWNIE, Range.MELEE, (face, 1), gorehead=gorehead).hits == hits


@pytest.mark.parametrize(
    ("at", "bonus"), [(Range.PUNCHING, 3), (Range.THROWING, 3), (Range.MELEE, 2)]
)
def test_a_rogue_with_two_daggers_is_better_close_in(at, bonus):
    rogue = figure("rogue", "dagger, dagger")
    result = clash(rogue, rogue, at, (1, 1))
    assert (result.attack.total, result.defence.total) == (1 + bonus, 1 + 2)


@pytest.mark.parametrize(
    ("kind", "gear", "move", "cr", "blocks"),
    [
        ("fighter", "armour", 10, 1, 1),
        ("fighter", "armour, sword", 10, 2, 1),
        ("fighter", "armour, sword, dagger", 10, 2, 1),
        ("fighter", "armour, rapier", 10, 2, 1),
        ("fighter", "armour, crossbow", 10, 2, 1),
        ("fighter", "armour, big axe", 10, 3, 1),
        ("fighter", "armour, lance", 10, 3, 1),
        ("fighter", "armour, mace, shield, helmet, cape", 10, 4, 3),
        ("rogue", "hood, cape", 12, 0, 0),
        ("rogue", "dagger", 12, 1, 1),
        ("rogue", "sword, dagger", 12, 2, 2),
        ("rogue", "sword, axe", 12, 1, 2),
        ("rogue", "rapier", 12, 2, 1),
        ("rogue", "rapier, dagger", 12, 2, 2),
        ("rogue", "rapier, wand", 12, 1, 1),
        ("rogue", "armour, two-part helmet", 12, 1, 1),
        ("wizard", "beard, staff, cape, hat", 10, 1, 3),
        ("wizard", "beard, wand, dagger, cowl", 10, 1, 2),
        ("townie", "hat, tool", 8, 0, 2),
        ("townie", "cap, hammer, saw", 8, 0, 2),
        ("townie", "sword, cape", 8, 0, 0),
    ],
)
def test_what_gear_is_worth(kind, gear, move, cr, blocks):
    sheet, rules = figure(kind, gear), house()
    assert (sheet.move(rules), rating.rating(sheet, rules)) == (move, cr)
    assert rating.blocks(sheet, rules) == blocks
    assert [after(sheet, blocks + more).state for more in range(4)] == [*State, State.BROKEN]


@pytest.mark.parametrize(
    ("kind", "gear", "at", "face", "moved", "hits"),
    [
        ("fighter", "armour, lance, horse", Range.MELEE, 5, 6, 2),
        ("fighter", "armour, lance, horse", Range.MELEE, 5, 5, 1),
        ("fighter", "armour, lance", Range.MELEE, 5, 9, 1),
        ("fighter", "armour", Range.PUNCHING, 6, 0, 2),
        ("fighter", "armour, bow", Range.SHOOTING, 6, 0, 1),
        ("fighter", "armour, dagger", Range.THROWING, 6, 0, 1),
        ("fighter", "armour, rapier", Range.MELEE, 5, 0, 1),
        ("rogue", "rapier", Range.MELEE, 6, 0, 2),
        ("rogue", "rapier, dagger", Range.MELEE, 6, 0, 1),
    ],
)
def test_the_hits_that_a_winner_lands(kind, gear, at, face, moved, hits):
    assert clash(figure(kind, gear), TOWNIE, at, (face, 1), moved).hits == hits


@pytest.mark.parametrize(
    ("at", "state", "countered"),
    [(Range.MELEE, 0, 15), (Range.PUNCHING, 0, 15), (Range.SHOOTING, 0, 0), (Range.MELEE, 1, 0)],
)
def test_all_36_rolls_between_equals(at, state, countered):
    archer = figure("fighter", "armour, bow")
    rolls = [
        clash(archer, archer.replace(state=state), at, faces)
        for faces in product(range(1, 7), repeat=2)
    ]
    assert sum(roll.countered for roll in rolls) == countered
    assert sum(bool(roll.hits) for roll in rolls) == 15 + countered


@pytest.mark.parametrize(
    ("gear", "usual", "reached"),
    [
        ("", "punching", ["punching"]),
        ("dagger", "punching", ["punching", "throwing"]),
        ("spear", "melee", ["punching", "melee"]),
        ("bow", "shooting", list(Range)),
    ],
)
def test_how_far_each_weapon_reaches(gear, usual, reached):
    rogue = figure("rogue", gear)
    assert (combat.usual_range(rogue), combat.ranges(rogue)) == (usual, reached)


def test_a_charge_is_met_at_the_longer_reach():
    rider = figure("fighter", "armour, horse, dagger")
    assert combat.charge(rider, house(), LoadedDice(4)).total == 20
    assert combat.charge_range(rider, TOWNIE) is Range.PUNCHING
    assert combat.charge_range(rider, WIZARD) is Range.MELEE


@pytest.mark.parametrize(
    ("sheet", "hits", "left"),
    [
        (KNIGHT, 2, 0),
        (figure("fighter", "armour, helmet, shield"), 1, 0),
        (figure("fighter", "armour, helmet, shield"), 2, 1),
        (figure("fighter", "armour, helmet, shield"), 3, 0),
        (figure("townie", "hat"), 1, 1),
        (WIZARD.replace(state=State.KNOCKED_OUT), 1, 0),
    ],
)
def test_the_defender_is_asked_only_when_there_is_a_choice(sheet, hits, left):
    assert Damage(sheet, house(), hits).up_to_a_choice().left == left


def test_the_default_order_keeps_the_weapon_to_the_last():
    assert [piece.name for piece in after(WIZARD, 3).lost] == ["cape", "hat", "staff"]
    assert [piece.name for piece in after(figure("rogue", "sword, dagger"), 1).lost] == ["dagger"]


def test_house_rules_change_what_they_say():
    guard = figure("fighter", "armour, helmet, shield, horse")
    rules = house(helmet_bonus=0, shield_bonus=3, helmet_blocks=0, shield_blocks=2)
    assert (rating.rating(guard, rules), rating.blocks(guard, rules)) == (4, 3)
    assert "Move 7 (14 mounted)" in guard.summary(house(fighter_move=7, horse_move=14))
    assert rating.rating(figure("townie", "axe"), house(townie_weapon_bonus=1)) == 1
    tough = [after(figure("townie"), n, knockout_hits=2, breaking_hits=3).state for n in range(6)]
    assert tough == [0, 0, 1, 1, 1, 2]
    hits = [clash(KNIGHT, TOWNIE, Range.MELEE, (face, 1), attack_die=8).hits for face in (6, 8)]
    assert hits == [2, 3]
    assert actions.work(TOWNIE, None, house(work_die=10), LoadedDice(10)).total == 12
    assert actions.cast(WIZARD, house(gem_points=3), move=False, gem=True).gem_points == 2
    assert WIZARD.points_left(house(activation_points=5)) == 5


@pytest.mark.parametrize(
    ("move", "gem", "spent"),
    [(False, False, 1), (True, False, 2), (False, True, 0), (True, True, 1)],
)
def test_what_a_spell_costs(move, gem, spent):
    sheet = actions.cast(WIZARD, house(), move=move, gem=gem)
    assert (sheet.spent, sheet.has("gem")) == (spent, not gem)


def test_moving_is_paid_once_a_round_and_points_run_out():
    rules, sheet = house(activation_points=3), WIZARD
    for _ in range(2):
        sheet = actions.cast(sheet, rules, move=True, gem=False)
    with pytest.raises(Refusal, match=r"0 left. A gem can pay"):
        actions.cast(sheet, rules, move=False, gem=False)
    assert sheet.in_new_round() == WIZARD


@pytest.mark.parametrize(
    ("item", "spent", "kept"), [("potion", 0, False), ("scroll", 0, False), ("staff", 1, True)]
)
def test_what_an_item_costs_a_wizard(item, spent, kept):
    sheet = actions.use(WIZARD, find_piece(item, WIZARD.gear), house(), move=False)
    assert (sheet.spent, sheet.has(item)) == (spent, kept)


@pytest.mark.parametrize(
    ("sheet", "tool", "total"),
    [(TOWNIE, None, 5), (TOWNIE, "none", 3), (figure("rogue", "tool"), None, 3)],
)
def test_only_a_townie_gains_from_a_tool(sheet, tool, total):
    assert actions.work(sheet, tool, house(), LoadedDice(3)).total == total


def test_a_skill_lifts_a_townies_limits():
    brawler = actions.lifted(figure("townie", "axe", "Brawling"), "weapons", "brawl")
    assert rating.rating(brawler, house()) == 1
    guard = actions.equipped(actions.lifted(brawler, "armour", "brawl"), read_gear("shield"), [])
    assert rating.rating(guard, house()) == 2
    with pytest.raises(Refusal, match="wears no armour"):
        actions.lifted(guard, "armour", "none")


def test_the_manual_lists_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "bricks.md").read_text("utf-8")
    for name, rule in HOUSE_RULES.items():
        assert f"| `{name}` | {rule.default} | {rule.lowest} to {rule.highest} |" in manual
