"""Tables as people paste and save them."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.common.text import tidy
from bot.rules.prep import tables
from bot.rules.prep.table_text import read
from bot.rules.prep.tables import Chart, Draw, Row, require_ending
from tests.harness.dice import LoadedDice

ROAD = "1d6\n1-3: Dust, mostly\n4-5: Pilgrims\n6: Bridge"


def result(draw):
    list(draw.rolling("t"))
    return draw.text


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Dust, mostly\n4-5 Pilgrims\n6 Bridge",
        "1-3 Dust, mostly\r\n4–5. Pilgrims\r\n\r\n6: Bridge\r\n",
        "\ufeff 1 - 3) Dust, mostly\n4 or 5 – Pilgrims\n(6) Bridge",
        "**1–3** Dust, mostly\n**4–5.** Pilgrims\n**6** Bridge",
        "- 1-3: Dust, mostly\n- 4-5: Pilgrims\n- 6+: Bridge",
        "d6\tResult\n1-3\tDust, mostly\n4-5\tPilgrims\n6\tBridge",
        "| d6 | Road |\n|:--|---|\n| 1-3 | Dust, mostly |\n| 4-5 | Pilgrims |\n| 6 | Bridge |",
        'Road events,\nRoll,Result\n1-3,"Dust, mostly"\n4-5,Pilgrims\n6,Bridge\n,\n',
        "Roll;Result\n1-3;Dust, mostly\n4-5;Pilgrims\n6;Bridge",
        "From,To,Result\n1,3,Dust,mostly\n4,5,Pilgrims\n6,6,Bridge",
        "ON THE ROAD\n1d6 What\n1-3 Dust,\nmostly\n4-5 Pilgrims\n6 Bridge",
        "1-3\tDust,\nmostly\n4-5\tPilgrims\n6\tBridge",
        "1-3\nDust, mostly\n4-5\nPilgrims\n6\nBridge",
        "```\n6 Bridge\n4-5 Pilgrims\n1-3 Dust, mostly\n```",
        "Dust, mostly\t1-3\nPilgrims\t4-5\nBridge\t6",
        "Road d6\nDust, mostly 1–3\nPilgrims: 4–5\nBridge (6)",
        "| Road | d6 |\n|---|---|\n| Dust, mostly | 1-3 |\n| Pilgrims | 4-5 |\n| Bridge | 6 |",
        "Dust, mostly 1-3; Pilgrims 4-5; Bridge 6",
        "1-3 Dust, mostly; 4-5 Pilgrims; 6 Bridge",
        "1-3 Dust, mostly 4–5. Pilgrims 6: Bridge",
        "| d6 | Road | |---|---| | 1-3 | Dust, mostly | | 4-5 | Pilgrims | | 6 | Bridge |",
    ],
)
def test_every_way_to_write_it_is_the_same_table(text):
    assert str(read(text).chart) == ROAD


@pytest.mark.parametrize(
    ("text", "die", "last"),
    [
        ("01-05 A\n06-95 B\n96-00 C", "1d100", "96-100"),
        ("01-99 A\n00 B", "1d100", "100"),
        ("00-49 A\n50-99 B", "1d100-1", "50-99"),
        ("1-9 A\n0 B", "1d10", "10"),
        ("\n".join(f"{n} A" for n in tables.D66), "d66", "66"),
        ("11-36 A\n41-66 B", "d66", "41-66"),
        ("\n".join(f"{n} A" for n in range(2, 13)), "2d6", "12"),
        ("3-10 A\n11-18 B", "3d6", "11-18"),
        ("d4+d6\n2-5 A\n6-10 B", "1d4+d6", "6-10"),
    ],
)
def test_the_numbers_choose_the_die(text, die, last):
    chart = read(text).chart
    assert (chart.die, chart.rows[-1].span) == (die, last)
    draws = {result(Draw({"t": chart}, random.Random(seed))) for seed in range(600)}
    assert draws == {row.text for row in chart.rows}


@pytest.mark.parametrize(
    "text",
    [
        "Rain\n3 goblins\nFog",
        "- Rain\n* 3 goblins\n• Fog",
        "Weather\n- Rain\n- 3\n  goblins\n- Fog",
        "# Weather\nRain\n3 goblins\nFog",
        "1. Rain\n1. 3 goblins\n1. Fog",
        "| Weather |\n|---|\n| Rain |\n| 3 goblins |\n| Fog |",
        "Weather\n\nRain\n3 goblins\nFog",
        "Rain\n\n3 goblins\n\nFog",
        "- Rain; - 3 goblins; - Fog",
        "Rain; 3 goblins; Fog",
        "Rain, 3 goblins, Fog",
        "- Rain - 3 goblins - Fog",
    ],
)
def test_rows_with_no_numbers_are_equally_likely(text):
    assert str(read(text).chart) == "1d3\n1: Rain\n2: 3 goblins\n3: Fog"


@pytest.mark.parametrize("above", ["", "sep=,\n", "Weather table\nMade in May\n\n"])
def test_a_spreadsheet_with_no_numbers_has_its_heading_left_out(above):
    reading = read(f'{above}Result\nRain; heavy\n"Sun, weak"\nFog', is_spreadsheet=True)
    assert [row.text for row in reading.chart.rows] == ["Rain; heavy", "Sun, weak", "Fog"]


@pytest.mark.parametrize(
    "text",
    [
        "d6\n1 Sword 4 Axe\n2 Bow 5 Club\n3 Spear 6 Mace",
        "1\tSword\t4\tAxe\n2\tBow\t5\tClub\n3\tSpear\t6\tMace",
        "d6 Arms\n1. Sword 3. Spear 5. Club\n2. Bow 4. Axe 6. Mace",
        "|1|Sword|5|Club|\n|2|Bow|6|Mace|\n|3|Spear|||\n|4|Axe|||",
    ],
)
def test_rows_side_by_side_are_put_one_under_another(text):
    reading = read(text)
    assert reading.chart == read("Sword; Bow; Spear; Axe; Club; Mace").chart
    assert "side by side" in " ".join(reading.notes)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Room 1\nRoom 2\nRoom 3", "Room 1"),
        ("Orcs 2-8\nWolves 1-4\nTroll 1", "Orcs 2-8"),
        ("Sword\t10\nAxe\t5\nBow\t20", "Sword 10"),
        ("- Wolves 1-3\n- Bandits 4-5\n- Dragon 6", "Wolves 1-3"),
        ("d3\n1 Gain 4 Credits\n2 Gain 5 Credits\n3 Gain 6 Credits", "Gain 4 Credits"),
    ],
)
def test_numbers_that_belong_to_the_results_stay_there(text, first):
    chart = read(text).chart
    assert (chart.die, chart.rows[0].text) == ("1d3", first)


def test_numbers_that_might_be_counts_are_pointed_out():
    assert "“3 goblins” is the result “goblins”" in read("3 goblins;2 orcs;1 troll").notes[0]
    assert "“Wolves 1-3” is the result “Wolves”" in read("Wolves\t1-3\nBears\t4").notes[0]
    assert read("1 Dust; 2 Rain").notes == []


def test_what_was_passed_over_or_joined_is_said():
    notes = " ".join(read("Road\n1 A long\nway\n2 2d6 wolves").notes)
    assert "left out: “Road”" in notes
    assert "line 3, “way”" in notes
    assert "write [[2d6]]" in notes


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1-2 A\n5-6 B", "no row has 3-4"),
        ("1-3 A\n3-6 B", "1-3 and 3-6 overlap at 3"),
        ("d8\n1-3 A\n4-6 B", "no row has 7-8"),
        ("d4\n1-3 A\n4-6 B", "4-6 cannot come up on 1d4"),
        ("3 goblins\n5 orcs", "begin each row with a dash"),
        ("1-2 A 4-6 B", "leave a gap"),
        ("1 A 2 B and 2 C", "cannot tell where each row begins"),
        ("1 A\n2\n3 C", "Line 2 has a number and no result"),
        ("1\tA\n\tB\n2\tC", "Line 2, “B”, has no number"),
        ("1 A\n2 B\n\nFrom my blog", "Line 4, “From my blog”, has no number"),
        ("Roll,Result\n03-Jan,A\n4,B\n5,C", "into a date"),
        ("Roll\tResult\n01-Mar\tA\n04-May\tB\n6\tC", "Row 2 has “01-Mar”"),
        ("1 Sword 4 Axe\n2 Bow 5 Club\n3 Spear 6 Mace", "side by side.* d6.* d3"),
        ("Wolves\t1-3\nBandits\t5-6", "no row has 4"),
        ("1 [[2d]] rats\n2 [[soup]]", "“soup” is neither dice"),
        ("1 [[1d4 rats\n2 B", "never closed"),
        ("\n \n", "no rows"),
        ("Just this", "one row"),
        ("A\n" * 1001, "limit is 1,000"),
        ("A\n" + "x" * 1001, "Line 2 is past a limit"),
        ("x" * 100_001, "limit is 100,000"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


def test_a_spreadsheet_whose_ranges_all_became_dates_has_the_first_named():
    with pytest.raises(Refusal, match="Row 2 has “01-Mar”"):
        read("Roll,Result\n01-Mar,Dust\n04-May,Pilgrims\n6,Bridge", is_spreadsheet=True)


_TEXTS = st.text("ab 12-,;|:.\"'#*–d", min_size=1, max_size=12).map(tidy).filter(bool)


@given(st.lists(st.tuples(st.integers(1, 3), _TEXTS), min_size=1, max_size=8))
def test_a_table_reads_back_as_it_is_written(parts):
    rows, low = [], 1
    for width, text in parts:
        rows.append(Row(low=low, high=low + width - 1, text=text))
        low += width
    chart = Chart(die=f"1d{low - 1}", rows=tuple(rows))
    assert read(str(chart)).chart == chart


@given(st.text('ab 0126-,;|:."\n\t[]d', max_size=40), st.booleans())
def test_any_text_is_refused_or_can_be_rolled(text, is_spreadsheet):
    try:
        chart = read(text, is_spreadsheet=is_spreadsheet).chart
    except Refusal:
        return
    assert result(Draw({"t": chart}, random.Random(1)))


def test_2d6_rows_come_up_as_2d6_does():
    chart = read("2-6 low\n7 seven\n8-12 high").chart
    falls = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    results = Counter(result(Draw({"t": chart}, LoadedDice(*pair))) for pair in falls)
    assert results == {"low": 15, "seven": 6, "high": 15}


def test_a_row_may_roll_its_own_table_to_a_stated_depth():
    charts = {"t": read("1 end\n2 x[[table T]]").chart}
    require_ending("t", charts)
    assert result(Draw(charts, LoadedDice(2, 2, 1))) == "xxend"
    deep = Draw(charts, LoadedDice(*[2] * 20))
    assert result(deep) == "x" * 10 + "…"
    assert deep.warnings == {"It stopped 10 tables deep."}


def test_a_table_that_fans_out_stops_after_100_rolls():
    dice = LoadedDice(*[2] * 500)
    draw = Draw({"t": read("1 end\n2 " + "[[table t]]" * 9).chart}, dice)
    result(draw)
    assert dice.rolled <= 101
    assert "It stopped after 100 rolls." in draw.warnings


def test_tables_that_only_roll_each_other_are_refused():
    charts = {"a": read("[[table b]]; [[table a]]").chart, "b": read("[[table a]]").chart}
    with pytest.raises(Refusal, match="Every row of a rolls it again, or “b”"):
        require_ending("a", charts)
