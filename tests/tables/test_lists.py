"""Tables with a row on each line, as people paste and type them."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.common.text import tidy
from bot.rules.tables.charts import Chart, Row
from bot.rules.tables.reading.files import written
from bot.rules.tables.table_dice import faces_of
from tests.tables.reading import collection, drawn, read, shown

ROAD = "1d6\n1-3: Dust, mostly\n4-5: Pilgrims\n6: Bridge"


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Dust, mostly\n4-5 Pilgrims\n6 Bridge",
        "1-3 Dust, mostly\r\n4–5. Pilgrims\r\n\r\n6: Bridge\r\n",
        "\ufeff 1 - 3) Dust, mostly\n4 or 5 – Pilgrims\n(6) Bridge",
        "**1–3** Dust, mostly\n**4–5.** Pilgrims\n**6** Bridge",
        "d6\n- 1-3: Dust, mostly\n- 4-5: Pilgrims\n- 6+: Bridge",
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
    assert written(read(text).chart) == ROAD


@pytest.mark.parametrize(
    ("text", "die", "last"),
    [
        ("01-05 A\n06-95 B\n96-00 C", "1d100", "96-100"),
        ("01-99 A\n00 B", "1d100", "100"),
        ("00-49 A\n50-99 B", "1d100-1", "50-99"),
        ("1-9 A\n0 B", "1d10", "10"),
        ("\n".join(f"{n} A" for n in faces_of("d66")), "d66", "66"),
        ("11-36 A\n41-66 B", "d66", "41-66"),
        ("\n".join(f"{n} A" for n in range(2, 13)), "2d6", "12"),
        ("3-10 A\n11-18 B", "3d6", "11-18"),
        ("d4+d6\n2-5 A\n6-10 B", "1d4+d6", "6-10"),
    ],
)
def test_the_numbers_choose_the_die(text, die, last):
    chart = read(text).chart
    assert (chart.die, chart.rows[-1].span) == (die, last)
    draws = {drawn({"t": chart}, random.Random(seed)).text for seed in range(600)}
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
    assert written(read(text).chart) == "1d3\n1: Rain\n2: 3 goblins\n3: Fog"


@pytest.mark.parametrize("above", ["", "sep=,\n", "Weather table\nMade in May\n\n"])
def test_a_spreadsheet_with_no_numbers_has_its_heading_left_out(above):
    reading = read(f'{above}Result\nRain; heavy\n"Sun, weak"\nFog', "t.csv")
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
        ("d3\nSword, 10\nAxe, 5\nBow, 20", "Sword, 10"),
        ("- Wolves 1-3\n- Bandits 4-5\n- Dragon 6", "Wolves 1-3"),
        ("d3\n1 Gain 4 Credits\n2 Gain 5 Credits\n3 Gain 6 Credits", "Gain 4 Credits"),
    ],
)
def test_numbers_that_belong_to_the_results_stay_there(text, first):
    chart = read(text).chart
    assert (chart.die, chart.rows[0].text) == ("1d3", first)


def test_numbers_that_might_be_counts_are_pointed_out():
    assert "“1 goblin” is the result “goblin”" in read("1 goblin;2 orcs;3 trolls").notes[0]
    assert "“Wolves 1-3” is the result “Wolves”" in read("Wolves 1-3\nBears 4").notes[0]
    assert not read("1 Dust; 2 Rain").notes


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
        read("Roll,Result\n01-Mar,Dust\n04-May,Pilgrims\n6,Bridge", "t.csv")


_TEXTS = st.text("ab 12-,;|:.\"'#*_–d%^\\<&", min_size=1, max_size=12).map(tidy).filter(bool)


@given(st.lists(st.tuples(st.integers(1, 3), _TEXTS), min_size=1, max_size=8))
def test_a_table_reads_back_as_it_is_written(parts):
    rows, low = [], 1
    for width, text in parts:
        rows.append(Row(low=low, high=low + width - 1, text=text))
        low += width
    chart = Chart(die=f"1d{low - 1}", rows=tuple(rows))
    assert read(written(chart)).chart == chart


_ANYTHING = st.lists(
    st.sampled_from([*'ab 0126-+,;|:."\n\n\n\t[]d%#*', "d6", "Weight", "Roll", "|-|-|\n", " to "]),
    max_size=40,
).map("".join)


@given(_ANYTHING, st.sampled_from(["", "t.csv", "t.md"]), st.booleans())
def test_any_text_is_refused_or_can_be_rolled(text, file, by_column):
    try:
        tables = collection(text, file, by_column=by_column).tables
    except Refusal:
        return
    for found in tables:
        assert found.problem or drawn({"t": found.chart}, random.Random(1)).text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1 à 2 Neige\n3 à 5 Vent\n6 Grêle", "1d6 | 1-2: Neige | 3-5: Vent | 6: Grêle"),
        ("1 bis 3 Moor\n4 bis 6 Wald", "1d6 | 1-3: Moor | 4-6: Wald"),
        ("\uff11\uff5e\uff12\uff1a雪\n\uff13\uff5e\uff14\uff1a風", "1d4 | 1-2: 雪 | 3-4: 風"),
        ("1~2 눈\n3~4 바람", "1d4 | 1-2: 눈 | 3-4: 바람"),
        ("1,2 Oak\n3,4 Ash\n5,6 Elm", "1d6 | 1-2: Oak | 3-4: Ash | 5-6: Elm"),
        ("1, 3: Oak\n2, 4: Ash", "1d4 | 1: Oak | 2: Ash | 3: Oak | 4: Ash"),
        ("W4+W6 Fund\n2-6 Erz\n7-10 Salz", "1d4+d6 | 2-6: Erz | 7-10: Salz"),
        ("2\u043a6\n2-7 Oak\n8-12 Ash", "2d6 | 2-7: Oak | 8-12: Ash"),
        ("2D\n2-7 Oak\n8-12 Ash", "2d6 | 2-7: Oak | 8-12: Ash"),
        ("d666\n111-366 Oak\n411-666 Ash", "d666 | 111-366: Oak | 411-666: Ash"),
        ("d66\n1-33 Oak\n34-66 Ash", "1d66 | 1-33: Oak | 34-66: Ash"),
        ("d10\n0-4 Oak\n5-9 Ash", "1d10-1 | 0-4: Oak | 5-9: Ash"),
        ("4dF\n-4 - -1 Low\n0 Flat\n+1 to +4 High", "4dF | -4 to -1: Low | 0: Flat | 1-4: High"),
        ("2d6\n6 or less Curt\n7-9 Civil\n10+ Kind", "2d6 | 2-6: Curt | 7-9: Civil | 10-12: Kind"),
        ("d6\n<1 Rout\n1-6 Hold\n>6 Charge", "1d6 | 0: Rout | 1-6: Hold | 7: Charge"),
        ("2d6; 2-8 Curt; 9+ Kind", "2d6 | 2-8: Curt | 9-12: Kind"),
        ("1d4 Trees\nOak\nAsh\nElm\nYew", "1d4 | 1: Oak | 2: Ash | 3: Elm | 4: Yew"),
        ("2d2 Trees\nOak\nAsh\nElm", "2d2 | 2: Oak | 3: Ash | 4: Elm"),
        ("70% Calm\n25% Gusts\n5% Gale", "1d100 | 1-70: Calm | 71-95: Gusts | 96-100: Gale"),
        ("- Calm (87.5%)\n- Gale (12.5%)", "1d8 | 1-7: Calm | 8: Gale"),
        ("33% Oak\n33% Ash\n33% Elm", "1d99 | 1-33: Oak | 34-66: Ash | 67-99: Elm"),
        ("Calm 5 in 6\nGale 1 in 6", "1d6 | 1-5: Calm | 6: Gale"),
        ("Weight Tree\n4 Oak\n1 Ash", "1d5 | 1-4: Oak | 5: Ash"),
        ("Oak^3\nAsh", "1d4 | 1-3: Oak | 4: Ash"),
        ("1 - A cup\n2 - 3 nails\n3 - 40 beads", "1d3 | 1: A cup | 2: 3 nails | 3: 40 beads"),
        ("1 - 5 nails\n2 - 9 beads", "1d2 | 1: 5 nails | 2: 9 beads"),
        ("1 - 2 Oak\n3 - 8 Ash", "1d8 | 1-2: Oak | 3-8: Ash"),
        ("1 - Oak\n2 - 8 - Ash", "1d8 | 1: Oak | 2-8: Ash"),
        ("1 a 10 foot pole\n2 a rope", "1d2 | 1: a 10 foot pole | 2: a rope"),
        ("1 An **old** oak\n2 1d6*10 or 2d4*5", "1d2 | 1: An old oak | 2: 1d6*10 or 2d4*5"),
        ("1. Oak\n   - hollow\n2. Ash", "1d2 | 1: Oak - hollow | 2: Ash"),
        ("+1 Grit\n+2 Wit\n-1 Luck", "1d3 | 1: +1 Grit | 2: +2 Wit | 3: -1 Luck"),
        ("2d6 rats\n1d4 bats\nA cat", "1d3 | 1: 2d6 rats | 2: 1d4 bats | 3: A cat"),
        (
            "\u200f1 \uff3b\uff3b1d4\uff3d\uff3d\n2 [[1d6[fire]]]",
            "1d2 | 1: [[1d4]] | 2: [[1d6[fire]]]",
        ),
        ("1 10<sup>1</sup> coins\n2 A key[^2]", "1d2 | 1: 10 coins | 2: A key"),
        ("1 -1 Grit\n2 +1 Wit\n3 -9 gp", "1d3 | 1: -1 Grit | 2: +1 Wit | 3: -9 gp"),
        ("d2\n1 Rope\n2 a 6 foot pole", "1d2 | 1: Rope | 2: a 6 foot pole"),
        ("On a 1-5, calm\nOn a 6-7, wind\nOn an 8, hail", "1d8 | 1-5: calm | 6-7: wind | 8: hail"),
        ("Sky (d4): 1-2 rain, 3 fog, 4 sun", "1d4 | 1-2: rain | 3: fog | 4: sun"),
        ("1,2,3 Oak; 4,5,6 Ash", "1d6 | 1-3: Oak | 4-6: Ash"),
        ("2d6\n10+ Hit\n7-9 Cost\n6- Miss", "2d6 | 2-6: Miss | 7-9: Cost | 10-12: Hit"),
        ("W20\nbis 8 Nichts\nab 9 Wolf", "1d20 | 1-8: Nichts | 9-20: Wolf"),
        ("2d6 + Wit\n1-5 No\n6-12 Yes", "2d6 | 1-5: No | 6-12: Yes"),
        ("- Heal 50%\n- Slow 50%", "1d2 | 1: Heal 50% | 2: Slow 50%"),
        ("d2 Lower Keep\n1 Rats\n2 Ghouls", "1d2 | 1: Rats | 2: Ghouls"),
        ("On a 1-3, 2 rats; On a 4, a cat", "1d4 | 1-3: 2 rats | 4: a cat"),
        ("- 10% off\n- 20% off", "1d2 | 1: 10% off | 2: 20% off"),
        ("1 50% off\n2 50% more", "1d2 | 1: 50% off | 2: 50% more"),
    ],
)
def test_rolls_are_read_however_they_are_written(text, meant):
    assert shown(text) == meant


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1-8 Calm\n9-13 Gusts\n14+ Gale", r"14\+ has an open end.*die option"),
        ("d8 Trees\nOak\nAsh\nElm", "names d8, and it has 3 rows"),
        ("# Trees (2d6)\n- Oak\n- Ash", "names 2d6"),
        ("3 goblins\n2 orcs\n1 troll", "out of order.*Weight"),
        ("50% Calm\n30% Gale", "add up to 80.0%"),
        ("50% Calm\n50% Gusts\nGale", "Line 3, “Gale”, has no chance"),
        ("1 Rope\n2 a 6 foot pole", "could be for 2 alone or for 2 to 6"),
        ("d20 (with advantage)\n1-10 No\n11-20 Yes", "cannot be rolled on"),
        ("Ace Wyrm\n2-10 Calm\nJack Thief\nQueen Hag\nKing Ogre", "line 2"),
        ("Calm (5)\nWind (3)\nHail (1)", "If those are weights"),
        ("Trees\nOak\nAsh\n\nHerbs\nRue\nDill", "end its title with a colon"),
        ("1 Ann 1 Cook\n2 Bo 2 Spy\n3 Cy 3 Monk", "two tables side by side"),
        ("1 Ambush\n2 Tracks\nOtherwise nothing", "Line 3"),
        ("# Mood\nRoll 2d6 and add Wit.\n\nBe fair.\n\n1. Cold\n2. Warm", "says “Roll 2d6"),
        ("- Near (1-4): a hut\n- Far (5-6): a fort", "put each first on its line"),
        ("Known 01-10 11-99\nHeard of 01-50 51-99", "several ranges"),
        ("Roll 2d6 and use the lowest.\n\n|d2|Size|\n|-|-|\n|1|Hut|\n|2|Town|", "cannot be rolled"),
        ("3x Oak\n2x Ash", "cannot read the number in line 1"),
        ("Oak x3\nAsh x2", "cannot read the number in line 1"),
        ("1 tot en met 3 Eik\n4 tot en met 6 Es", "no row has 2-3"),
        ("{Oak|Ash}\nElm", "another program's code"),
        ("- roll: 1-5\n  is: Oak\n- roll: 6\n  is: Ash", "another program's code"),
        ("<tr><td>1-5</td><td>Oak</td></tr>\n<tr><td>6</td><td>Ash</td></tr>", "code"),
        ("- Trees\n  - Oak\n  - Ash\n- Birds", "an item inside another"),
        ("2d20kh1\n1-10 Oak\n11-20 Ash", "cannot be rolled on “2d20kh1”"),
        ("0 Oak\n1 Ash\n2 Elm", "from 0 to 2, as no usual die does"),
        ("d6\n1-2 Oak\n3+ Ash\n6 Elm", "open end, and other rows lie beyond"),
        ("Trees d4\n1-4 Oak\n5-20 Ash", "5-20 cannot come up on 1d4"),
    ],
)
def test_a_sign_of_rolls_never_becomes_equal_odds(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


def test_the_die_option_answers_the_question():
    assert shown("1-8 Calm\n9+ Gale", die="W12") == "1d12 | 1-8: Calm | 9-12: Gale"
    with pytest.raises(Refusal, match="no die for a table"):
        read("1-8 Calm\n9+ Gale", die="a big one")


def test_six_numbered_groups_of_six_are_a_d66():
    groups = (f"{tens}\n" + "\n".join(f"Beast {tens}{n}" for n in "abcdef") for tens in range(1, 7))
    chart = read("\n".join(groups)).chart
    assert (chart.die, chart.row_for(25).text) == ("d66", "Beast 2e")
