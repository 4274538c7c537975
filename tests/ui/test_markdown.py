import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui import markdown as md


@pytest.mark.parametrize(
    ("typed", "escaped"),
    [
        ("**a** ||b|| `c` ~~d~~ _e_", r"\*\*a\*\* \|\|b\|\| \`c\` \~\~d\~\~ \_e\_"),
        ("[a](https://b.example)", r"\[a\](https://b.example)"),
        ("<@&12> <#3> <t:4>", r"\<@&12> \<#3> \<t:4>"),
        ("# a\n> b\n- c\n-# d\n3. e", "\\# a\n\\> b\n\\- c\n\\-# d\n3\\. e"),
        ("#41 is -2, 3.5 or https://a.example/b_c", "#41 is -2, 3.5 or https://a.example/b_c"),
    ],
)
def test_markup_is_escaped_and_nothing_else(typed, escaped):
    assert md.esc(typed) == escaped


@given(st.text("\\*_~|`[]<>#-1. \na", max_size=30))
def test_escaped_text_reads_as_typed(text):
    assert re.sub(r"\\(.)", r"\1", md.esc(text)) == text


@given(st.text("ab*\\ \n", max_size=200), st.integers(10, 50))
def test_pages_fit_lose_nothing_and_split_no_escape(text, limit):
    pages = md.pages(md.esc(text), limit)
    assert all(len(page) <= limit for page in pages)
    read = "".join(re.sub(r"\\(.)", r"\1", page) for page in pages)
    assert "".join(read.split()) == "".join(text.split())


@pytest.mark.parametrize(("value", "filled"), [(0, 0), (1, 1), (25, 5), (49, 9), (50, 10)])
def test_a_bar_is_empty_only_at_0_and_full_only_at_the_maximum(value, filled):
    assert md.bar(value, 50) == "▰" * filled + "▱" * (10 - filled)
