"""Reading gear, and which figures may be built."""

import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.common.errors import Refusal
from bot.rules.bricks import actions
from bot.rules.bricks.damage import Damage, repaired
from bot.rules.bricks.figure import Type
from bot.rules.bricks.gear import Kind, Piece
from bot.rules.bricks.reading import as_typed, read_gear
from bot.rules.bricks.ruleset import Bricks
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.ruleset import Maker
from tests.harness.minifigs import figure, house


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.TRINKET])
def test_every_kind_is_read_by_its_own_name(kind):
    assert read_gear(kind.upper()) == (Piece(name=kind.value, kind=kind),)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("printed armor", "printed armour"),
        ("Armor", "printed armour"),
        ("ax, big ax", "axe, big axe"),
        ("bandana", "bandanna"),
        ("wizard’s hat, wizards hat, wizard hat", "3 wizard's hats"),
        ("two part helmet; 2-part helmet", "two-part helmet, two-part helmet"),
        ("helmet with a visor and plume", "two-part helmet"),
        ("plumed helmet, helmet (stud)", "two-part helmet x2"),
        ("plain helmet", "helmet"),
        ("two-handed sword, two handed axe, great sword", "big sword, big axe, big sword"),
        ("two daggers", "dagger, dagger"),
        ("dagger × 2", "dagger, dagger"),
        ("gem x2 and potion x2", "gem, gem, potion, potion"),
        ("sword\N{FULLWIDTH COMMA}shield", "sword, shield"),
        ("2x axes", "axe, axe"),
        ("a sword and a shield.", "sword, shield"),
        ("sword, cape, and cross-bow", "sword, cape, crossbow"),
        ("none", ""),
    ],
)
def test_gear_as_people_type_it(typed, clean):
    assert read_gear(typed) == read_gear(clean)


@pytest.mark.parametrize(
    ("typed", "name", "kind"),
    [
        ("rusty big axe", "rusty big axe", Kind.BIG_AXE),
        ("battle-ax", "battle-ax", Kind.AXE),
        ("leather armor", "leather armor", Kind.ARMOUR),
        ("Scroll of Sword Dancing", "Scroll of Sword Dancing", Kind.SCROLL),
        ("pirate hat", "pirate hat", Kind.HAT),
        ("plow", "plow", Kind.TOOL),
        ("plough", "plough", Kind.TOOL),
        ("teapot", "teapot", Kind.TRINKET),
        ("sword polish", "sword polish", Kind.TRINKET),
        ("mortar and pestle (tool)", "mortar and pestle", Kind.TOOL),
        ("tool: loom", "loom", Kind.TOOL),
        ("toy sword (trinket)", "toy sword", Kind.TRINKET),
    ],
)
def test_a_described_piece_keeps_its_name(typed, name, kind):
    assert read_gear(typed) == (Piece(name=name, kind=kind),)


@pytest.mark.parametrize(
    ("kind", "gear", "skills", "rule"),
    [
        ("fighter", "sword", "", "needs printed armour"),
        ("wizard", "hat, staff", "", "needs a beard or a wizard's hat"),
        ("wizard", "beard, sword", "", "only weapons are the dagger and the staff"),
        ("wizard", "beard, bow", "", "only weapons are the dagger and the staff"),
        ("wizard", "beard, shield", "", "wizard wears no armour"),
        ("townie", "helmet", "", "townie wears no armour"),
        ("townie", "armor", "", "townie wears no armour"),
        ("townie", "beard", "", "the mark of a wizard"),
        ("fighter", "armour, wizard's hat", "", "Only a wizard wears"),
        ("rogue", "big axe", "", "Only a fighter wields"),
        ("townie", "lance", "", "Only a fighter wields"),
        ("fighter", "armour, big sword, shield", "", "two hands"),
        ("fighter", "armour, lance, dagger", "", "two hands"),
        ("rogue", "bow, dagger", "", "two hands"),
        ("rogue", "3 daggers", "", "two hands"),
        ("fighter", "armour, helmet, cap", "", "one head"),
        ("wizard", "beard, 2 capes", "", "room for one cape"),
        ("rogue", "", "veteran", "Only a fighter can take Veteran"),
        ("townie", "", "Warrior 2", "Only a fighter"),
        ("fighter", "armour", "NECROMANCER", "Only a wizard"),
        ("rogue", "", "Magician", "Only a wizard"),
        ("townie", "", "summoner", "Only a wizard"),
        ("wizard", "beard", "unobtrusiveness", "Only a rogue"),
        ("rogue", "", "a, b, c, d", "up to 3 skills"),
        ("rogue", "", "Locks, locks", "twice"),
        ("rogue", "swrod", "", "Did you mean sword?"),
        ("rogue", "sword shield", "", "Put commas"),
        ("rogue", "999999 gems", "", "up to 30 pieces"),
        ("rogue", "20 gems, 20 potions", "", "up to 30 pieces"),
        ("dragon", "", "", "Choose fighter, wizard, rogue or townie"),
    ],
)
def test_an_illegal_figure_is_refused_with_its_rule(kind, gear, skills, rule):
    with pytest.raises(Refusal) as refusal:
        figure(kind, gear, skills)
    assert rule in str(refusal.value)


def test_type_is_checked_only_at_creation():
    wizard = figure("wizard", "wizard's hat")
    assert actions.equipped(wizard, (), list(wizard.gear)).type is Type.WIZARD


def test_the_number_of_skills_is_a_house_rule():
    made = Bricks().under(house(skills=4)).create("a, b, c, d", "rogue", Maker.PLAYER, None)
    assert made.sheet.skills == ("A", "B", "C", "D")


def test_a_repair_returns_only_what_still_fits():
    disarmed = Damage(figure("rogue", "sword, dagger"), house(), 2).by_default().sheet
    whole, displaced = repaired(actions.equipped(disarmed, read_gear("mace"), []))
    assert [piece.name for piece in whole.gear] == ["mace", "dagger"]
    assert [piece.name for piece in displaced] == ["sword"]


WORDS = [*Kind, "2", "x2", "two", "a", "and", "of", "with", "(tool)", "tool:", "-", "Zoë", "s", "."]


@given(st.lists(st.sampled_from([*WORDS, ",", "none", "knives"])).map(" ".join) | st.text())
def test_whatever_is_read_is_written_so_that_it_reads_the_same(typed):
    pieces = ()
    with suppress(Refusal):
        pieces = read_gear(typed)
    assert [read_gear(as_typed(piece)) for piece in pieces] == [(piece,) for piece in pieces]


@pytest.mark.parametrize("hits", range(6))
@pytest.mark.parametrize("ready", Bricks.ready_made, ids=lambda ready: ready.role)
def test_a_battered_figure_survives_its_file(ready, hits):
    fresh = Bricks().make_ready(ready, Maker.PLAYER, None).sheet
    sheet = Damage(fresh, house(), hits).by_default().sheet
    assert Bricks().from_file(json.loads(json.dumps(sheet.to_file())), Maker.GM).sheet == sheet


def test_each_hit_changes_the_picture():
    knight = figure("fighter", "armour, big sword, two-part helmet")
    pictures = [Damage(knight, house(), n).by_default().sheet.picture("It")() for n in range(6)]
    assert len(set(pictures)) == 6
    assert Image.open(io.BytesIO(pictures[0])).size == (240, 240)


def test_every_kind_of_gear_has_a_look_of_its_own():
    def drawn(kind):
        return BricksSheet(type="rogue", gear=[Piece(name="it", kind=kind)]).picture("It")()

    assert len(set(map(drawn, Kind))) == len(Kind)
