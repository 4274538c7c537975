import pytest

from bot.common.errors import Refusal
from bot.rules.bad_apple import days
from bot.rules.bad_apple.sheet import BadAppleSheet


def test_five_hours_of_practice_and_no_sixth_in_any_skill():
    sheet = days.practise(BadAppleSheet(), "Science", 5)
    assert (sheet.xp, sheet.effort) == ({"Science": 5}, 35)
    with pytest.raises(Refusal, match="5 hours for practice, and today has none left"):
        days.practise(sheet, "Crafts", 1)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"effort": 5}, "takes 6 Effort"),
        ({"effort": 0}, "zoned out"),
        ({"health": 0}, "hospital"),
        ({"hours_used": 15}, "16 hours for practice and recreation, and today has 1 hour left"),
    ],
)
def test_practice_that_cannot_be_afforded(state, reason):
    with pytest.raises(Refusal, match=reason):
        days.practise(BadAppleSheet(**state), "Science", 2)


@pytest.mark.parametrize(
    ("kind", "hours", "health", "effort"),
    [
        ("sleep", 1, 12, 10),
        ("treatment", 1, 15, 10),
        ("recreation", 3, 10, 16),
        ("entertainment", 3, 10, 25),
        ("entertainment", 16, 10, 50),
    ],
)
def test_what_each_rest_restores(kind, hours, health, effort):
    sheet = days.rest(BadAppleSheet(health=10, effort=10), kind, hours)
    assert (sheet.health, sheet.effort) == (health, effort)


def test_sleep_heals_once_a_day_and_never_past_the_maximum():
    sheet = days.rest(BadAppleSheet(health=19), "sleep")
    assert sheet.health == 20
    with pytest.raises(Refusal, match="once a day"):
        days.rest(sheet, "sleep")


def test_at_0_health_only_treatment_heals():
    sheet = BadAppleSheet(health=0)
    with pytest.raises(Refusal, match="hospital"):
        days.rest(sheet, "sleep")
    assert sheet.after_days(9, rested=True)[0].health == 0
    assert days.rest(sheet, "treatment").health == 5


@pytest.mark.parametrize(
    ("kind", "stat", "value"),
    [
        ("pay", "credits", 106),
        ("bonus", "credits", 115),
        ("deed", "reputation", 13),
        ("victory", "fatigue", 0),
    ],
)
def test_three_of_each_reward(kind, stat, value):
    assert getattr(days.reward(BadAppleSheet(fatigue=2), kind, 3), stat) == value


@pytest.mark.parametrize(
    ("slept", "rested", "health"), [(False, True, 16), (True, True, 14), (False, False, 10)]
)
def test_three_days_ease_fatigue_and_give_the_sleep_not_yet_had(slept, rested, health):
    today = BadAppleSheet(
        health=10, effort=7, fatigue=5, slept=slept, hours_used=9, hours_practised=5
    )
    later, _ = today.after_days(3, rested=rested)
    assert later == BadAppleSheet(health=health, effort=7, fatigue=2)


@pytest.mark.parametrize("routine", ["science 5h", "science 3h, recreation 2h", "recreation 1h"])
def test_many_days_at_once_equal_one_at_a_time(routine):
    activities = days.read_routine(routine)
    start = stepped = BadAppleSheet(health=3, effort=30, fatigue=4, hours_used=2)
    for _ in range(40):
        stepped, _ = stepped.after_days(1, rested=True, routine=activities)
    assert start.after_days(40, rested=True, routine=activities)[0] == stepped


def test_a_routines_needless_rest_leaves_the_hours_for_practice():
    routine = days.read_routine("recreation 11h, science 5h")
    later, _ = BadAppleSheet(effort=48, hours_used=5).after_days(1, rested=True, routine=routine)
    assert later.xp == {"Science": 5}
