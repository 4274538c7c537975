import pytest

from bot.common.durations import DAY, HOUR, MINUTE, read_duration, show_duration
from bot.common.errors import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("36h", 36 * HOUR),
        (" 36 HRS ", 36 * HOUR),
        ("2 days", 2 * DAY),
        ("90m", 90 * MINUTE),
        ("1h30m", 90 * MINUTE),
        ("1.5 hours", 90 * MINUTE),
        ("1 day and 12 hours", 36 * HOUR),
        ("in an hour", HOUR),
        ("for one week", 7 * DAY),
        ("2 months", 60 * DAY),
        ("two weeks", 14 * DAY),
        ("Off", None),
    ],
)
def test_a_time_as_people_type_it(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "48", "soon", "-2h", "1,5h", "half a day", "2h30", "3 miles"])
def test_nothing_is_guessed_or_dropped(text):
    with pytest.raises(Refusal, match="Try 36h"):
        read_duration(text)


@pytest.mark.parametrize("text", ["0h", "0.5m", "91 days", "999999w"])
def test_a_time_out_of_range_is_told_the_range(text):
    with pytest.raises(Refusal, match="1 minute to 90 days"):
        read_duration(text)


@pytest.mark.parametrize("text", ["1 minute", "90 minutes", "48 hours", "60 hours", "3 days"])
def test_a_time_is_shown_as_it_would_be_typed(text):
    assert show_duration(read_duration(text)) == text
