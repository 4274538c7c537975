import pytest

from bot.formats.markdown_marks import spoilers_in


@pytest.mark.parametrize("text", ["don`t ||[[1d6]]||\nI can`t", "|||| [[1d6]] ||", "||[[1d6]]||"])
def test_a_roll_that_discord_may_cover_counts_as_covered(text):
    assert any(text.index("[[") in each for each in spoilers_in(text))


@pytest.mark.parametrize("text", ["`||[[1d6]]||`", "||a|| [[1d6]] ||b||", "[[1d6]] ||"])
def test_a_roll_in_the_open_does_not(text):
    assert not any(text.index("[[") in each for each in spoilers_in(text))
