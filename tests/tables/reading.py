"""Reading a table in a test, and its odds."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from bot.common.steps import finished
from bot.rules.tables.calls import Call
from bot.rules.tables.draws import Draw
from bot.rules.tables.reading import files
from bot.rules.tables.table_dice import thrower


def collection(text, file="", **options):
    return finished(files.collection_in(text, file, **options))


def read(text, file="", **options):
    """The one table that it holds."""
    (found,) = collection(text, file, **options).tables
    found.whole_chart()
    return found


def shown(text, file="", **options):
    """As "1d6 | 1-3: Dust | 4-6: Rain"."""
    return as_a_line(read(text, file, **options).chart)


def as_a_line(chart):
    return " | ".join([chart.die, *(f"{row.span}: {row.text}" for row in chart.rows)])


def by_name(text, file="", **options):
    found = collection(text, file, **options).tables
    return {each.name: as_a_line(each.chart) if each.chart else each.problem for each in found}


def drawn(charts, dice, name="t", **options):
    draw = Draw(charts, dice)
    list(draw.rolling(Call(name, **options)))
    return draw


class _Fall:
    """Dice that fall as they are told, and note what was thrown."""

    def __init__(self, faces=()):
        self.faces, self.thrown = iter(faces), []

    def randint(self, low, high):
        self.thrown.append(range(low, high + 1))
        return next(self.faces, low)


@cache
def totals_of(die):
    """How many ways each total has, found by throwing the die every way that it can fall."""
    thrower(die)(first := _Fall())
    return Counter(thrower(die)(_Fall(faces)).total for faces in product(*first.thrown))


def odds(chart):
    ways, chances = totals_of(chart.die), Counter()
    for total, count in ways.items():
        chances[chart.row_for(total).text] += Fraction(count, ways.total())
    return chances
