import random
import subprocess
import sys
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.archive.book.pages import encoded
from cogs.archive.book.prose import prose
from cogs.archive.story import spans
from cogs.archive.story.names import Names
from tests.harness.books import Page

NAMES = Names({"@1": "<Ana>", "@&2": "Crew", "#3": "hold"}, ZoneInfo("Asia/Tokyo"))
SPOILER = '<span class="spoiler" tabindex="0"><span>'


def html(words):
    shown = str(prose(words, NAMES)).replace(' dir="auto"', "").replace(' rel="noreferrer"', "")
    return shown.replace(SPOILER, "<hide>").replace("</span></span>", "</hide>")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("**b** *i* _i_", "<strong>b</strong> <em>i</em> <em>i</em>"),
        ("__u__ ~~s~~ ||x||", "<u>u</u> <s>s</s> <hide>x</hide>"),
        ("***both***", "<em><strong>both</strong></em>"),
        ("*a **b***", "<em>a <strong>b</strong></em>"),
        ("**Name:**said **so **too", "<strong>Name:</strong>said <strong>so </strong>too"),
        ("snake_case_name, 2 * 3 * 4, a | b ~ c", "snake_case_name, 2 * 3 * 4, a | b ~ c"),
        (r"\*not\* \|\|this\|\| C:\new", r"*not* ||this|| C:\new"),
        ("one\ntwo\n\n\nthree", "one<br/>two</p><p>three"),
        ("    indented\n---\n#tag\n>_<", "indented<br/>---<br/>#tag<br/>&gt;_&lt;"),
        ("||one\n\n- two||", "<hide>one</hide></p><p><hide>- two</hide>"),
        ("`*a* <b>`", "<code>*a* &lt;b&gt;</code>"),
        ("```py\n# a\n\n- 'b'\n```", '<code class="listing"># a\n\n- &#x27;b&#x27;</code>'),
        ("[*map*](https://a.example/m)", '<a href="https://a.example/m"><em>map</em></a>'),
        ("(http://a.bc/x__y__z).", '(<a href="http://a.bc/x__y__z">http://a.bc/x__y__z</a>).'),
        ("<https://a.bc>", '<a href="https://a.bc">https://a.bc</a>'),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("![x](https://a.bc/p.png)", '!<a href="https://a.bc/p.png">x</a>'),
        ("&lt; <br>", "&amp;lt; &lt;br&gt;"),
        ("\"It's *'so'*,\" she said...", "“It’s <em>‘so’</em>,” she said…"),
        ("[[check science effort:7 diff:20]]", '<span class="mark">science</span>'),
        ("[[/task skill:Gun Combat diff:easy]]", '<span class="mark">Gun Combat</span>'),
        ("[[2d6*3]]", '<span class="mark">2d6*3</span>'),
    ],
)
def test_what_is_inside_a_paragraph(words, expected):
    assert html(words) == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("> a\n> b\nc", "<blockquote><p>a<br/>b</p></blockquote><p>c</p>"),
        ("a\n>>> b\n\nc", "<p>a</p><blockquote><p>b</p><p>c</p></blockquote>"),
        ("## Log\n-# small", '<p class="subhead">Log</p><p class="subtext">small</p>'),
        ("- a\n  * b\n- c\nd", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul><p>d</p>"),
        ("3. a\n4. b\n- c", '<ol start="3"><li>a</li><li>b</li></ol><ul><li>c</li></ul>'),
    ],
)
def test_blocks_go_line_by_line_as_in_discord(words, expected):
    assert html(words) == expected


def test_references_become_names():
    words = "<@1> <@!1> <@&2> <#3> <@9> <#9> <a:wave:55> <t:0:D> <t:0> <t:-86400:t> </note add:7>"
    assert Page(html(words)).text.strip() == (
        "@<Ana> @<Ana> @Crew #hold @someone #channel :wave:"
        " 1 January 1970 1 January 1970, 09:00 09:00 /note add"
    )


PIECES = [
    *"*_~|`[]()<>\\\"'&\n\x00\x0b\ufffe #a",
    *("**", "__", "~~", "||", "```", "[[", "]]", "\n\n", "\n> ", "\n- ", "\n   1. ", ">>> "),
    *("<script>", "<img src=x onerror=a>", "](javascript:a)", "](https://a.bc)", "<@1>"),
    *("https://a.bc/", "<https://a.bc>", "<javascript:a>", '" onclick="a', "[a"),
]


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), min_size=20))
def test_any_text_gives_well_formed_and_inert_html(texts):
    for words in texts:
        page = encoded(f"<div>{prose(words, NAMES)}</div>")
        assert ElementTree.fromstring(page).findall(".//a//a") == []
        Page(page.decode()).assert_inert()


def test_the_short_cut_for_simple_styles_reads_as_the_parser_does():
    chance = random.Random(0)
    marks = ["*", "_", "**", "__", "~~", "||"]
    pieces = [*marks, *(f" {mark}a.{mark}" for mark in marks), *'a.," \n`:', " http://a.bc"]

    def letters(read):
        return [each for span in read for each in (span.text if span.kind == "text" else [span])]

    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=6))
        assert letters(spans.spans_in(text, NAMES)) == letters(spans._parsed(text, NAMES)), text


def test_styles_and_lists_do_not_nest_without_end():
    def depth(element):
        return 1 + max(map(depth, element), default=0)

    lists = "\n".join(f"{' ' * indent}- a" for indent in range(20))
    for words in ("*a " * 500 + "a* " * 500, lists):
        assert depth(ElementTree.fromstring(f"<div>{prose(words, NAMES)}</div>")) < 20


def calls_to_set(words):
    calls = 0

    def tally(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(tally)
    try:
        prose(words, NAMES)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "unit",
    [
        "[",
        "[*",
        "[||",
        "[a](",
        "[a](http://a.bc(",
        "*a **b ",
        "*_",
        "`a``",
        "<a",
        "http://",
        "\n*a\n",
    ],
)
def test_hostile_markdown_costs_a_bounded_amount_for_each_character(unit):
    words = unit * (6000 // len(unit))
    assert calls_to_set(words) < 120 * len(words)


def test_an_idle_bot_does_not_carry_the_books_libraries():
    code = "import sys, bot.client, cogs; list(cogs.cog_types()); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"jinja2", "markdown_it", "cogs.campaigns.commands"} & {*ran.stdout.split()} == {
        "cogs.campaigns.commands"
    }
