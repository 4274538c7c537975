"""What sessions, chapters and epics pay, and when windows open and close."""

import pytest

from bot.common.errors import Refusal
from bot.game.characters import changes
from bot.game.fights import turns
from bot.game.journal.undo import undo
from bot.game.requests import requests
from bot.game.rolls import checks
from bot.game.rolls.checks import CheckOptions
from bot.game.story import chapter_advances, sessions
from tests.harness.crew import Crew
from tests.harness.direct import ANA, BO, CY, GM


@pytest.fixture
async def crew(direct):
    return await Crew.seated(direct)


async def test_a_successful_chapter_of_four_sessions_pays_eight(crew):
    await crew.chapter(4, ANA)
    assert crew.each("skill_points") == [8, 0, 0]


async def test_side_sessions_earn_their_point_and_no_bonus(crew):
    await crew.play(GM, sessions.start_chapter, "The Pass")
    await crew.session(ANA, BO)
    await crew.session(ANA, CY, side=True)
    await crew.session(ANA)
    await crew.session(ANA, side=True)
    await crew.session(ANA)
    await crew.play(GM, sessions.end_chapter)
    assert crew.each("skill_points") == [8, 1 + 3, 1]


async def test_an_epic_of_three_and_four_sessions_pays_21_and_opens_no_window(crew):
    await crew.play(GM, sessions.start_epic, "The Long Road")
    await crew.chapter(3, ANA)
    await crew.chapter(4, ANA)
    await crew.play(ANA, chapter_advances.learn, "medicine")
    await crew.play(GM, sessions.end_epic)
    assert crew.each("skill_points") == [21 - 3, 0, 0]
    with pytest.raises(Refusal, match="one advance is made"):
        await crew.play(ANA, chapter_advances.learn, "crafts")


async def test_failure_pays_no_bonus_but_opens_the_windows(crew):
    await crew.play(GM, sessions.start_epic, "The Long Road")
    await crew.chapter(3, ANA, success=False)
    await crew.play(GM, sessions.end_epic, False)
    assert crew.each("skill_points") == [3, 0, 0]
    assert all(crew.each("window"))


async def test_a_session_outside_any_chapter_counts_toward_none(crew):
    await crew.session(ANA)
    await crew.chapter(1, BO)
    assert crew.each("skill_points") == [1, 2, 0]


async def test_playing_counts_but_being_rolled_for_or_undone_does_not(crew):
    await crew.play(GM, sessions.start_session)
    await crew.play(ANA, checks.check, CheckOptions(skill="science"))
    slip = await crew.play(BO, checks.check, CheckOptions(skill="science"))
    await crew.play(GM, undo, slip.number)
    await crew.play(GM, requests.roll_for_missing, await crew.ask(who="Kit"))
    report = await crew.play(GM, sessions.end_session)
    assert report.lines == [
        "Mara +1, now 1 skill point",
        "Not counted in the session: Jun and Kit.",
    ]


async def test_the_gm_can_add_and_leave_out_names(crew):
    opened = await crew.play(GM, sessions.start_session)
    await crew.play(ANA, sessions.attend, opened.number)
    with pytest.raises(Refusal, match="both added and absent"):
        await crew.play(GM, sessions.end_session, "Jun", "Jun")
    await crew.play(GM, sessions.end_session, "Jun, Kit", "Mara")
    assert crew.each("skill_points") == [0, 1, 1]


async def test_a_sixth_session_is_mentioned_and_not_refused(crew):
    await crew.play(GM, sessions.start_chapter, "The Pass")
    endings = [await crew.session(ANA) for _ in range(6)]
    assert ["past five" in ending.lines[-1] for ending in endings] == [False] * 5 + [True]


async def test_a_window_lasts_until_the_next_session_ends_and_the_gm_is_warned(crew):
    await crew.chapter(2, ANA, BO, CY)
    await crew.play(GM, sessions.start_session)
    await crew.play(ANA, chapter_advances.learn, "medicine")
    warning = await crew.play(GM, sessions.end_session)
    assert warning.private
    assert "Jun and Kit" in warning.lines[0]
    await crew.play(BO, chapter_advances.learn, "medicine")
    ended = await crew.play(GM, sessions.confirm_end, *warning.offers[0].args)
    assert "The chance to advance has passed for Kit." in ended.lines
    with pytest.raises(Refusal, match="just after a chapter ends"):
        await crew.play(CY, chapter_advances.learn, "medicine")
    await crew.play(GM, sessions.start_session)
    with pytest.raises(Refusal, match="out of date"):
        await crew.play(GM, sessions.confirm_end, *warning.offers[0].args)


async def test_reopening_serves_the_absent_and_gives_nobody_a_second_advance(crew):
    await crew.chapter(4, ANA, BO, CY)
    await crew.play(ANA, chapter_advances.learn, "medicine")
    await crew.session()
    reopened = await crew.play(GM, chapter_advances.reopen, "party")
    assert reopened.pings.users == (BO, CY)
    await crew.play(BO, chapter_advances.learn, "medicine")
    with pytest.raises(Refusal, match="one advance is made"):
        await crew.play(ANA, chapter_advances.learn, "crafts")


async def test_windows_do_not_stack(crew):
    await crew.chapter(4, ANA)
    await crew.chapter(0)
    await crew.play(ANA, chapter_advances.learn, "medicine")
    with pytest.raises(Refusal, match="one advance is made"):
        await crew.play(ANA, chapter_advances.learn, "crafts")


async def test_a_retired_character_is_paid_for_no_session_chapter_or_epic(crew):
    await crew.play(GM, sessions.start_epic, "The Long Road")
    await crew.play(GM, sessions.start_chapter, "The Pass")
    opened = await crew.play(GM, sessions.start_session)
    for player in (ANA, BO):
        await crew.play(player, sessions.attend, opened.number)
    await crew.play(GM, changes.retire, "Mara")
    for ending in (sessions.end_session, sessions.end_chapter, sessions.end_epic):
        assert "Mara" not in str((await crew.play(GM, ending)).lines)
    assert crew.each("skill_points") == [0, 3, 0]


async def test_a_chapters_end_gives_each_character_one_line(crew):
    await crew.play(GM, sessions.start_chapter, "The Pass")
    await crew.session(ANA, BO)
    opened = await crew.play(GM, sessions.start_session)
    await crew.play(BO, sessions.attend, opened.number)
    report = await crew.play(GM, sessions.end_chapter)
    assert report.lines[2:5] == [
        "Mara +2, now 3 skill points (the bonus only: missed this last session)",
        "Jun +3, now 4 skill points",
        "Not counted in the session: Kit.",
    ]
    assert report.call == "Mara and Jun may advance"


async def test_a_warning_about_one_chapter_cannot_end_the_next(crew):
    await crew.play(GM, sessions.start_chapter, "The Pass")
    await crew.play(GM, turns.start, "party")
    warning = await crew.play(GM, sessions.end_chapter)
    await crew.play(GM, turns.end)
    await crew.play(GM, sessions.end_chapter)
    await crew.play(GM, sessions.start_chapter, "The Coast")
    with pytest.raises(Refusal, match="out of date"):
        await crew.play(GM, sessions.confirm_end, *warning.offers[0].args)
