import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.posts.orders import DiceOptions
from bot.game.rolls.checks import CheckOptions
from cogs.posts.listening.post_text import MENTION, read


@pytest.mark.parametrize(
    "text",
    [
        "((brb))",
        "((brb)) ((really))",
        "(( brb, and I forget to close it",
        "((brb (ten minutes)))",
        "*((brb))*",
        "// brb",
        "//brb\nand more",
        "ooc: brb",
        "OOC - brb",
        "**OOC:** brb",
        "-# ooc: brb",
        "(ooc: brb)",
        "[OOC] ",
        "pk;switch Vex",
        "!r 1d20",
        "m:((brb))",
        "OOC sorry",
        "/ooc sorry",
        "mara: // brb",
        "[ooc: brb]",
        "{((brb))}",
    ],
)
def test_asides(text):
    assert (read(text).aside, read(text).words) == (True, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("((sorry, late)) I run.", "I run."),
        ("(ooc: late) I run.", "I run."),
        ("I run. ((late))", "I run."),
        ("I run.\n// late\nI stop.", "I run.\nI stop."),
        ("I run.\nooc: late", "I run."),
        ("(quietly) I run.", "(quietly) I run."),
        ("Oocytes, she says.", "Oocytes, she says."),
        ("See https://example.org/map", "See https://example.org/map"),
        ("https://example.org/map", "https://example.org/map"),
        ("Run: now ((sorry))", "Run: now"),
        ("I draw. // late", "I draw."),
        ("I draw. OOC: late", "I draw."),
        ("I nod. ((unclosed", "I nod."),
        ("ooc: late\nIC: I draw.", "I draw."),
        ("!!! A trap", "!!! A trap"),
        ("I hit. [[((2d6+1)*2)]]", "I hit. [[((2d6+1)*2)]]"),
        (f"Thanks, {MENTION} and all", "Thanks, and all"),
    ],
)
def test_words(text, words):
    assert (read(text).aside, read(text).words) == (False, words)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (f"{MENTION} 2d6+3", [DiceOptions("2d6+3")]),
        (f"{MENTION}, roll 2d6+3", [DiceOptions("2d6+3")]),
        (f"2d6+3 {MENTION}", [DiceOptions("2d6+3")]),
        (f"{MENTION} attack", [DiceOptions("attack")]),
        (f"{MENTION} I leap [[d20]]", [DiceOptions("d20")]),
        (f"I leap {MENTION} 4d6kh3", [DiceOptions("4d6kh3")]),
        (f"Why does {MENTION} do that", []),
        (f"{MENTION} science effort:7", [CheckOptions(skill="science", effort=7)]),
        ("/roll dice:2d6 reason:the secret", [DiceOptions("2d6", "the secret")]),
        ("I look /check science effort:1", [CheckOptions(skill="science", effort=1)]),
        ("Use /check to roll", []),
        ("> I kick [[1d6]]\nNice kick!", []),
        ("/r 2d6", [DiceOptions("2d6")]),
        ("/Check science", [CheckOptions(skill="science")]),
        ("I leap.\nooc: [[2d6]]", [DiceOptions("2d6")]),
        ("> she rolled [[3d6]]\nSo do I. [[2d6]]", [DiceOptions("2d6")]),
        ("Type `[[2d6]]` to roll", []),
        ("```\n/check science\n```", []),
        ("Type \\[[2d6]] to roll", []),
    ],
)
def test_rolls(text, orders):
    assert ([roll.order for roll in read(text).rolls], read(text).mistake) == (orders, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("I leap [[2d6]", "bracket missing"),
        ("> [[2d6]]", "outside the quote"),
        ("[[d6]]" * 11, "can hold 10 rolls"),
        ("/check science diff:20 I kneel", "no part of a roll"),
        ("[[check]]", "needs a skill"),
        ("[[check science effort:lots]]", "whole number"),
    ],
)
def test_mistakes(text, cause):
    assert cause in read(text).mistake
    assert not read(text).rolls


PIECES = [
    "((",
    "))",
    "[[",
    "]]",
    "2d6",
    "check ",
    "/roll ",
    MENTION,
    "\n",
    "> ",
    "`",
    "ooc:",
    " a ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_read_and_an_aside_has_no_words(text):
    found = read(text)
    assert MENTION not in found.words
    assert not (found.aside and found.words)
    assert not (found.rolls and found.mistake)
