"""Tables with columns: Markdown, CSV, and what is copied from a page."""

import pytest

from bot.common.errors import Refusal
from tests.tables.reading import by_name, read, shown

TREES = "1d6 | 1-3: Oak | 4-5: Ash | 6: Yew"
SIX = "1d6 | 1: Oak | 2: Ash | 3: Elm | 4: Yew | 5: Fir | 6: Box"


def markdown(*rows):
    head, *rest = (f"| {row} |" for row in rows)
    return "\n".join([head, "|" + "---|" * (rows[0].count("|") + 1), *rest])


@pytest.mark.parametrize(
    ("file", "text", "meant"),
    [
        ("t.md", markdown("|||", "**1**|Oak|**4**|Yew", "**2**|Ash|**5**|Fir", "3|Elm|6|Box"), SIX),
        ("t.md", markdown("d6|Tree|d6|Tree", "1|Oak|2|Ash", "3|Elm|4|Yew", "5|Fir|6|Box"), SIX),
        ("t.md", markdown("Tree|d6|Tree|d6", "Oak|1|Yew|4", "Ash|2|Fir|5", "Elm|3|Box|6"), SIX),
        ("t.md", markdown("1|2|3", "Oak|Ash|Elm", "4|5|6", "Yew|Fir|Box"), SIX),
        ("t.md", markdown("||", "1-3|4-5|6", "Oak|Ash|Yew"), TREES),
        ("t.md", markdown("d6|1-3|4-5|6", "Tree|Oak|Ash|Yew"), TREES),
        ("t.md", markdown("1-3|Oak", "4-5|Ash", "6|Yew"), TREES),
        ("t.md", markdown("d6|Tree", "1,2,3|Oak", "4, 5|Ash", "6|Yew"), TREES),
        ("t.md", markdown("`dice: 1d6`|Tree", "1-3|Oak", "4-5|Ash", "6|Yew") + "\n^trees", TREES),
        ("t.md", markdown("Roll|Tree (1d4 of them)", "1-3|Oak", "4-5|Ash", "6|Yew"), TREES),
        ("t.csv", "ID,Roll,Result\n1,1-3,Oak\n2,4-5,Ash\n3,6,Yew", TREES),
        ("t.csv", "#,Zone,Tree\n1,1-3,Oak\n2,4-5,Ash\n3,6,Yew", TREES),
        ("t.csv", "Tree;Min;Max\nOak;1;3\nAsh;4;5\nYew;6;6", TREES),
        ("t.csv", "Tree,Weight\nOak,3\nAsh,2\nYew,1\nTotal,6", TREES),
        ("t.csv", "```\nTo,Tree,From\n3,Oak,1\n5,Ash,4\n6,Yew,6\n```", TREES),
        ("t.csv", "Oak,1,2\nAsh,3,4", "1d4 | 1-2: Oak | 3-4: Ash"),
        ("t.md", markdown("Roll|Hits", "1|2", "2|5"), "1d2 | 1: 2 | 2: 5"),
        ("t.csv", 'Roll,Tree\n="1-3",Oak\n\'4-5,Ash\n6.0,Yew', TREES),
        ("t.csv", "Weight,Tree\n3,Oak\n2,Ash\n1,Yew\n0,Elm", TREES),
        ("t.csv", "ID,Tree,Chance\n1,Oak,1/2\n2,Ash,1/3\n3,Yew,1/6", TREES),
        ("t.csv", "Tree;Gewicht\nOak;1,5\nAsh;1\nYew;0,5", TREES),
        ("", "Tree\tWeight\nOak\t3\nAsh\t2\nYew\t1", TREES),
        ("", "1-3 | Oak\n4-5 | Ash\n6 | Yew", TREES),
        ("t.csv", "Tree,Seen\nOak,75%\nAsh,25%", "1d100 | 1-75: Oak | 76-100: Ash"),
        (
            "t.csv",
            "Tree,Age,Roll\nOak,900,1-3\nYew,12,4",
            "1d4 | 1-3: Tree: Oak; Age: 900 | 4: Tree: Yew; Age: 12",
        ),
        (
            "t.csv",
            "Roll,Item,Weight\n1,Axe,4\n2,Pin,1",
            "1d2 | 1: Axe; Weight: 4 | 2: Pin; Weight: 1",
        ),
        (
            "t.md",
            markdown("4dF|Sea", "−4 – −1|Low", "0|Flat", "+1 – +4|High"),
            "4dF | -4 to -1: Low | 0: Flat | 1-4: High",
        ),
        (
            "",
            "2D6\tMood\n1-\tFlee\n2-12\tStay\n13+\tFight",
            "2d6 | 1: Flee | 2-12: Stay | 13: Fight",
        ),
        (
            "t.md",
            markdown("d2|Sign", r"1|In \| out", "2|Not<br>here"),
            "1d2 | 1: In | out | 2: Not here",
        ),
        ("t.md", markdown("Tree", "Oak", "Ash") + "\n^trees", "1d2 | 1: Oak | 2: Ash"),
    ],
)
def test_each_layout_is_read(file, text, meant):
    assert shown(text, file) == meant


def test_a_column_for_each_die_is_a_d66():
    chart = read(markdown("d6|d6|Tree", "1-3|1-6|Oak", "4-6|1-5|Ash", "|6|Yew")).chart
    assert [chart.row_for(n).text for n in (36, 45, 46, 51)] == ["Oak", "Ash", "Yew", "Ash"]


def test_a_grid_of_six_by_six_is_a_d66():
    rows = ["|".join([str(a), *(f"r{a}c{b}" for b in range(1, 7))]) for a in range(1, 7)]
    chart = read(markdown("|1|2|3|4|5|6", *rows)).chart
    assert (chart.die, len(chart.rows), chart.row_for(25).text) == ("d66", 36, "r2c5")


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("t.md", markdown("1d6;1d6|Tree", "1-3;1-6|Oak", "4-6;1-6|Ash"), "cannot read “1-3;1-6”"),
        ("t.md", markdown("|1|2", "1|Oak|Ash", "2|Elm|Yew"), "both down its side and across"),
        ("t.md", markdown("d6|Tree", "1-3|Oak", "four|Ash", "5-6|Elm"), "line 4.*“four”"),
        ("t.md", markdown("d6|Tree", "1x|Oak", "2-6|Ash"), "line 3.*“1x"),
        ("t.csv", "Roll,Tree\nlow,Oak\nhigh,Ash", "cannot read “low”"),
        ("t.csv", "Tree,Weight\nOak,3 kg\nAsh,1 kg", "cannot read “3 kg” as a weight"),
        ("t.csv", "Tree,Weight\nOak,3\nAsh,\nElm,1", "Line 3, “Ash”, has no weight"),
        ("t.csv", "Tree,Chance (%)\nOak,50\nAsh,20", "add up to 70.0%"),
        ("t.csv", "Tree,Weight\nOak,n/a\nAsh,2\nElm,1", "line 2.*“n/a”"),
        ("t.csv", "Tree,Weight\nOak,\nAsh,2\nElm,1", "Line 2, “Oak”, has no weight"),
        ("t.csv", "3,Oak\n2,Ash\n1,Yew", "out of order"),
        ("t.csv", "Level,Title\n1,Page\n2,Squire\n3,Knight\n4,Lord\n5,Earl", "as no usual die"),
    ],
)
def test_a_doubtful_one_is_refused_with_its_cause(file, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text, file)


def test_columns_are_joined_with_their_names_or_each_make_a_table():
    text = markdown("d2|Hair|Voice", "1|Red|Low", "2|Grey|Thin")
    assert shown(text) == "1d2 | 1: Hair: Red; Voice: Low | 2: Hair: Grey; Voice: Thin"
    assert by_name(text, by_column=True) == {
        "Hair": "1d2 | 1: Red | 2: Grey",
        "Voice": "1d2 | 1: Low | 2: Thin",
    }


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("t.md", markdown("d4|Hill|d4|Fen", "1-3|Oak|1|Oak", "4|Ash|2-4|Ash")),
        ("t.md", markdown("Hill|Fen|Result", "1-3|1|Oak", "4|2-4|Ash")),
        ("t.csv", "d4,Hill\n1-3,Oak\n4,Ash\n,\nd4,Fen\n1,Oak\n2-4,Ash"),
    ],
)
def test_several_tables_may_share_one_grid(file, text):
    assert by_name(text, file) == {
        "Hill": "1d4 | 1-3: Oak | 4: Ash",
        "Fen": "1d4 | 1: Oak | 2-4: Ash",
    }
