"""Rolling on a table: modifiers, several results, and tables that roll others."""

import random
from collections import Counter

import pytest

from bot.common.errors import Refusal
from bot.rules.tables.charts import require_ending
from tests.harness.dice import LoadedDice
from tests.tables.reading import drawn, read

MOOD = read("2d6\n1 or less: Flees\n2-7: Waits\n8-12: Talks\n13+: Bows").chart


def test_2d6_rows_come_up_as_2d6_does():
    chart = read("2-6 low\n7 seven\n8-12 high").chart
    falls = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    results = Counter(drawn({"t": chart}, LoadedDice(*pair)).text for pair in falls)
    assert results == {"low": 15, "seven": 6, "high": 15}


@pytest.mark.parametrize(
    ("modifier", "result"), [(0, "Waits"), (1, "Talks"), (6, "Bows"), (90, "Bows"), (-9, "Flees")]
)
def test_a_modifier_moves_the_total_and_stops_at_either_end(modifier, result):
    assert drawn({"t": MOOD}, LoadedDice(3, 4), modifier=modifier).text == result


def test_different_results_never_repeat_and_keep_their_odds():
    chart = read("1-8 common\n9 rare\n10 odd").chart
    draws = [drawn({"t": chart}, random.Random(n), times=2, different=True) for n in range(300)]
    assert all(len(set(each.results)) == 2 for each in draws)
    assert 210 < sum(each.results[0] == "common" for each in draws) < 270


@pytest.mark.parametrize(
    ("chart", "options", "reason"),
    [
        (MOOD, {"times": 3, "different": True}, "only 2 different"),
        (MOOD, {"times": 21}, "1 to 20 times"),
        (read("11-36 A\n41-66 B").chart, {"modifier": 1}, "take no modifier"),
    ],
)
def test_what_cannot_be_drawn_is_refused_before_any_die_falls(chart, options, reason):
    with pytest.raises(Refusal, match=reason):
        drawn({"t": chart}, dice := LoadedDice(), **options)
    assert not dice.rolled


def test_a_row_takes_the_same_options_but_a_whole_name_comes_first():
    charts = {"mood": MOOD, "t": read("[[table Mood +6]] or [[table mood x2 different]]").chart}
    assert drawn(charts, LoadedDice(1, 3, 4, 1, 1, 1, 2, 6, 6)).text == "Bows or Waits, Talks"
    charts["mood +6"] = read("Sulks; Sulks").chart
    assert drawn(charts, random.Random(1)).text.startswith("Sulks")


def test_a_row_may_roll_its_own_table_to_a_stated_depth():
    charts = {"t": read("1 end\n2 x[[table T]]").chart}
    require_ending("t", charts)
    assert drawn(charts, LoadedDice(2, 2, 1)).text == "xxend"
    deep = drawn(charts, LoadedDice(*[2] * 20))
    assert deep.text == "x" * 10 + "…"
    assert deep.warnings == {"It stopped 10 tables deep."}


@pytest.mark.parametrize("row", ["[[table t]]" * 9, "[[table t x20]]"])
def test_a_table_that_fans_out_stops_after_100_rolls(row):
    dice = LoadedDice(*[2] * 500)
    draw = drawn({"t": read(f"1 end\n2 {row}").chart}, dice)
    assert dice.rolled <= 111
    assert "It stopped after 100 rolls." in draw.warnings


def test_tables_that_only_roll_each_other_are_refused():
    charts = {"a": read("[[table b]]; [[table a]]").chart, "b": read("[[table a]]").chart}
    with pytest.raises(Refusal, match="Every row of a rolls it again, or “b”"):
        require_ending("a", charts)
