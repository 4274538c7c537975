import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.long_posts import split

WORDS = " ".join(["coil"] * 620)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        *((mark, mark) for mark in ("||", "*", "_", "**", "***", "__", "~~", "`")),
        ("||*", "*||"),
        ("```py\n", "```"),
        (">>> ", ""),
    ],
)
@pytest.mark.parametrize("inside", [WORDS, "x" * 3100])
def test_a_span_is_closed_and_reopened_where_a_post_is_split(opener, closer, inside):
    pages = split(f"{opener}{inside}{closer}", 2000)
    assert len(pages) == 2
    texts = [re.fullmatch(rf"{re.escape(opener)}(\w.*\w){re.escape(closer)}", p)[1] for p in pages]
    assert "".join(texts).replace(" ", "") == inside.replace(" ", "")


@pytest.mark.parametrize("start", ["2 * 3 is snake_case ||", r"\|\|", "`||`", "||secret||"])
def test_a_mark_that_is_not_open_is_not_carried_over(start):
    assert re.fullmatch("[coil ]+", split(f"{start} {WORDS}", 2000)[1])


PIECES = st.sampled_from([*"*_`\\ \n", "||", "**", "~~", "```", ">>> ", "word", "x" * 90])


@settings(derandomize=True, max_examples=300)
@given(st.lists(PIECES, min_size=30, max_size=120).map("".join))
def test_every_page_fits_and_no_letter_is_lost(text):
    pages = split(text, 200)
    assert all(len(page) <= 200 for page in pages)
    assert sum(page.count("x") for page in pages) >= text.count("x")
