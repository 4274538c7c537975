"""The labels on a board: where they go, and what they say."""

import random
from itertools import combinations, product

import pytest

from bot.game.fights import tags
from bot.rules.board import Board
from bot.rules.bricks import baseplate, monsters
from bot.rules.bricks.figure import Monster
from bot.rules.bricks.labels import Box, placed
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.combat import Standee
from tests.harness.minifigs import figure


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def labelled(*names):
    used = {}
    for name in names:
        used[name] = tags.for_name(name, used)
    return list(used.values())


def test_a_label_with_room_is_centred_under_its_figure():
    figures = [Box(70, 20, 130, 100), Box(270, 20, 330, 100)]
    boxes = placed(figures, [40, 40], 32, (784, 784))
    assert [box.centre for box in boxes] == [(100, 118), (300, 118)]


@pytest.mark.parametrize(("size", "spread"), [(8, 8), (16, 6), (32, 6), (32, 32), (48, 12)])
@pytest.mark.parametrize("count", [4, 12, 30])
def test_no_label_covers_a_figure_or_a_label_or_leaves_the_picture(size, spread, count):
    draw, knight = random.Random(count), figure("fighter", "printed armour, lance, horse")
    sheets = [
        knight,
        *(BricksSheet(type="monster", monster=Monster(look=k)) for k in monsters.LOOKS),
    ]
    spots = draw.sample(list(product(range(1, spread + 1), repeat=2)), count)
    standees = [
        Standee(draw.choice(sheets), "It", spot, f"Or{n}", n % 2, False, False)
        for n, spot in enumerate(spots)
    ]
    layout = baseplate.laid_out(Board(width=size, height=size), standees)
    assert len(layout.boxes) == count
    assert all(box.fits(layout.size) for box in layout.boxes)
    assert not any(overlap(*pair) for pair in product(layout.boxes, layout.figures))
    assert not any(overlap(*pair) for pair in combinations(layout.boxes, 2))


def test_a_label_that_must_move_aside_does_not_go_under_a_neighbour():
    figures = [Box(x, 200, x + 70, 280) for x in (200, 284, 368)] + [Box(360, 285, 430, 370)]
    boxes = placed(figures, [54] * 4, 32, (784, 784))
    under = [[box.is_under(figure) for figure in figures].count(True) for box in boxes]
    assert (under, boxes[1].is_under(figures[1])) == ([1, 1, 0, 1], True)


def test_no_two_labels_look_alike():
    assert labelled("Old Mortar", "Orc 1", "Ogre 1", "Orc 2", "Ogre 2", "Olga", "Orin") == [
        *("OM", "Or1", "Og1", "Or2", "Og2", "Oa", "On")
    ]
    assert labelled("Raider 1", "Rat 1", "Rat 12", "Ril") == ["R1", "Ra1", "Ra12", "Rb"]


def test_thirty_names_with_no_plain_letter_still_differ():
    found = labelled(*(chr(0x4E00 + n) for n in range(30)))
    assert len({each.lower() for each in found}) == 30
    assert all(each.isascii() and len(each) == 2 for each in found)
