import asyncio
from datetime import datetime

import pytest

from bot.common.errors import Refusal
from bot.common.hours import read_hours, show_hours
from bot.game.core import preferences
from bot.game.core.preferences import Preferences, QuietHours
from db.store import Store


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10pm to 7am", "22:00 to 07:00"),
        ("22-8", "22:00 to 08:00"),
        ("22:00 – 07:30", "22:00 to 07:30"),
        ("2200-0700", "22:00 to 07:00"),
        ("22h30-7h", "22:30 to 07:00"),
        ("From 10.30 P.M. until 6 a.m.", "22:30 to 06:00"),
        ("between 11p and 7a", "23:00 to 07:00"),
        ("11-7am", "23:00 to 07:00"),
        ("1pm-5", "13:00 to 17:00"),
        ("midnight till 8", "00:00 to 08:00"),
        ("12am - 12 noon", "00:00 to 12:00"),
        ("09:00-5pm", "09:00 to 17:00"),
        ("9 to 17", "09:00 to 17:00"),
        ("21:00-24:00", "21:00 to 00:00"),
        ("23 7", "23:00 to 07:00"),
    ],
)
def test_hours_are_read_as_people_type_them(typed, meant):
    assert show_hours(*read_hours(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("11-7", "by day or by night"),
        ("9:30 to 5", "by day or by night"),
        ("8am-8am", "the same time"),
        ("0-24", "the same time"),
        ("10pm", "a start and an end"),
        ("25-7", "a start and an end"),
        ("22:75-7", "a start and an end"),
        ("13am-7", "a start and an end"),
        ("at night", "a start and an end"),
    ],
)
def test_unclear_hours_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_hours(typed)


@pytest.mark.parametrize(
    ("hours", "zone", "moment", "end"),
    [
        ("22-7", "Europe/London", "2027-01-05T21:59:59Z", "2027-01-05T21:59:59Z"),
        ("22-7", "Europe/London", "2027-01-05T22:00:00Z", "2027-01-06T07:00:00Z"),
        ("22-7", "Europe/London", "2027-01-06T06:59:59Z", "2027-01-06T07:00:00Z"),
        ("22-7", "Europe/London", "2027-01-06T07:00:00Z", "2027-01-06T07:00:00Z"),
        ("9-17:07", "Asia/Kathmandu", "2027-01-06T10:00:13+05:45", "2027-01-06T17:07:00+05:45"),
        # The clocks go forward from 02:00 to 03:00, and back from 02:00 to 01:00.
        ("22-7", "America/New_York", "2027-03-13T23:00-05:00", "2027-03-14T07:00-04:00"),
        ("22-2:30", "America/New_York", "2027-03-13T23:00-05:00", "2027-03-14T03:00-04:00"),
        ("22-7", "America/New_York", "2027-11-06T23:00-04:00", "2027-11-07T07:00-05:00"),
        ("22-1:30", "America/New_York", "2027-11-07T01:10-04:00", "2027-11-07T01:30-04:00"),
        ("22-1:30", "America/New_York", "2027-11-07T01:10-05:00", "2027-11-07T01:30-05:00"),
    ],
)
def test_quiet_hours_end_by_the_persons_own_clock(hours, zone, moment, end):
    first, last = read_hours(hours)
    chosen = Preferences(quiet=QuietHours(start=first, end=last, timezone=zone))
    moment, end = (int(datetime.fromisoformat(each).timestamp()) for each in (moment, end))
    assert chosen.quiet_until(moment) == end
    assert Preferences().quiet_until(moment) == moment


async def test_processes_that_share_a_folder_see_each_others_changes_and_lose_none(tmp_path):
    one, other = Store(tmp_path), Store(tmp_path)
    quiet = QuietHours(start=60, end=120, timezone="UTC")
    assert await preferences.of(one, 7) == Preferences()
    await asyncio.gather(
        preferences.change(one, 7, dm_channel=99), preferences.change(other, 7, quiet=quiet)
    )
    assert await preferences.of(one, 7) == Preferences(dm_channel=99, quiet=quiet)
    assert await preferences.of(one, 8) == Preferences()


async def test_a_damaged_file_of_settings_stops_no_reminder(tmp_path):
    store = Store(tmp_path)
    store.people.path.write_bytes(b"not a database" * 100)
    assert await preferences.of(store, 7) == Preferences()
