import pytest

from bot.common.errors import Refusal
from bot.rules.bad_apple import experience
from bot.rules.bad_apple.sheet import BadAppleSheet


def athlete(level=4, **xp):
    return BadAppleSheet(skills={"Athletics": level}, xp=xp)


def test_at_least_1_xp_must_be_the_skills_own():
    with pytest.raises(Refusal, match="at least 1 must be earned in Athletics"):
        experience.advance(athlete(Science=20, General=99), "Athletics", borrow=True)


def test_athletics_4_to_5_with_2_of_its_own_and_20_of_science():
    sheet = athlete(Athletics=2, Science=20)
    with pytest.raises(experience.NeedsBorrowing, match="the other 13"):
        experience.advance(sheet, "Athletics")
    after = experience.advance(sheet, "Athletics", borrow=True).sheet
    assert (after.level("Athletics"), after.xp) == (5, {"Science": 7})


def test_own_xp_goes_first_then_general_then_the_largest_pile():
    sheet = athlete(Athletics=2, General=3, Crafts=4, Science=8, Medicine=1)
    paid = experience.advance(sheet, "Athletics", borrow=True).paid
    assert list(paid.items()) == [("Athletics", 2), ("General", 3), ("Science", 8), ("Crafts", 2)]


def test_leave_to_borrow_is_not_used_without_need():
    sheet = athlete(Athletics=20, General=5, Science=9)
    assert experience.advance(sheet, "Athletics", borrow=True).paid == {"Athletics": 15}


@pytest.mark.parametrize(("level", "levels", "cost"), [(4, 2, 36), (-5, 1, 15), (-1, 2, 2)])
def test_every_step_is_paid_for(level, levels, cost):
    after = experience.advance(athlete(level, Athletics=cost), "Athletics", levels).sheet
    assert (after.level("Athletics"), after.xp) == (level + levels, {})
    with pytest.raises(Refusal, match="Earn 1 more"):
        experience.advance(athlete(level, Athletics=cost - 1), "Athletics", levels)


@pytest.mark.parametrize("xp", [0, 6, -1])
def test_an_award_is_1_to_5(xp):
    with pytest.raises(Refusal, match="1 to 5"):
        experience.award(athlete(), "Athletics", xp)


def test_a_level_is_called_affordable_only_without_borrowing():
    assert experience.can_advance(athlete(Athletics=1, General=14), "Athletics")
    assert not experience.can_advance(athlete(Athletics=1, General=13, Science=50), "Athletics")
    assert not experience.can_advance(athlete(General=50), "Athletics")
