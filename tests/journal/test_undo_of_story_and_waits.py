"""Every entry of the story and of play by post can be taken back, to exactly what was there."""

import pytest

from bot.common.durations import HOUR
from bot.common.errors import Refusal
from bot.game.fights import turns
from bot.game.journal.undo import undo
from bot.game.requests import opposed_checks, requests
from bot.game.requests.opposed_checks import Opposing
from bot.game.requests.requests import Asking
from bot.game.story import chapter_advances, sessions
from bot.game.waits import standing_orders
from tests.harness.crew import Crew
from tests.harness.direct import ANA, BO, CY, GM

OPENED = object()  # stands for the number of the latest session, request or opposed check
OPENERS = (sessions.start_session, requests.ask, opposed_checks.challenge)
SHOVE = Opposing(skill="fighting", effort=7, against="Jun")
SCRIPTS = {
    "story": [
        (GM, sessions.start_epic, "The Long Road"),
        (GM, sessions.start_chapter, "The Pass"),
        (GM, sessions.start_session),
        (ANA, sessions.attend, OPENED),
        (GM, sessions.end_session),
        (GM, sessions.start_session),
        (GM, sessions.end_chapter, True, "Mara, Jun"),
        (GM, chapter_advances.bonus, "party", 20),
        (ANA, chapter_advances.roll, "science"),
        (ANA, chapter_advances.roll, "fighting", 2),
        (BO, chapter_advances.learn, "medicine"),
        (CY, chapter_advances.learn, "medicine"),
        (GM, sessions.end_epic),
    ],
    "reopening": [(GM, chapter_advances.reopen, "Kit")],
    "requests": [
        (BO, standing_orders.give, 4, "science 3h"),
        (CY, standing_orders.give, None, None, "3 days"),
        (CY, standing_orders.give, None, None, "back"),
        (GM, requests.ask, Asking(skill="science", diff="20", hidden=True, who="Mara, Jun")),
        (ANA, requests.answer, OPENED, 7),
        (GM, requests.roll_for_missing, OPENED),
        (GM, requests.ask, Asking(skill="science")),
        (GM, requests.cancel, OPENED),
    ],
    "opposed checks": [
        (ANA, opposed_checks.challenge, SHOVE),
        (BO, opposed_checks.answer, OPENED, 3),
        (ANA, opposed_checks.challenge, SHOVE),
        (GM, opposed_checks.force, OPENED),
        (ANA, opposed_checks.challenge, SHOVE),
        (ANA, opposed_checks.withdraw, OPENED),
    ],
    "turns": [
        (GM, turns.start, "Mara, Jun"),
        (ANA, turns.pass_on),
        (GM, turns.pass_on),
        (GM, turns.add, "Kit"),
        (GM, turns.remove, "Mara"),
        (GM, turns.end),
    ],
}


@pytest.fixture
async def crew(direct):
    return await Crew.seated(direct)


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
async def test_undoing_step_by_step_retraces_every_state(crew, script):
    crew.dice.load(1, 1)
    trail, opened = [], None
    for who, use_case, *args in script:
        before = crew.state()
        report = await crew.play(who, use_case, *(opened if a is OPENED else a for a in args))
        opened = report.number if use_case in OPENERS else opened
        assert crew.state() != before or use_case is sessions.attend
        trail.append((report.number, before))
    for number, before in reversed(trail):
        await crew.play(GM, undo, number)
        assert crew.state() == before


async def test_an_undone_answer_is_owed_again_and_the_others_stand(crew):
    request = await crew.ask(who="Mara, Jun")
    first = await crew.play(ANA, requests.answer, request, 7)
    await crew.play(BO, requests.answer, request, 3)
    with pytest.raises(Refusal, match="Only a GM can undo"):
        await crew.play(ANA, undo)
    await crew.play(GM, undo, first.number)
    await crew.play(ANA, requests.answer, request, 2)
    assert crew.each("effort") == [48, 47, 50]


async def test_a_roll_made_at_the_deadline_can_be_undone_and_is_not_made_again(crew):
    await crew.play(ANA, standing_orders.give, 4)
    await crew.ask(who="Mara")
    await crew.notices(48 * HOUR)
    await crew.play(GM, undo, crew.direct.journal()[-1]["number"])
    assert await crew.notices(48 * HOUR) == []
    assert crew.each("effort") == [50, 50, 50]


async def test_an_undone_request_has_no_nudge_deadline_or_answer(crew):
    request = await crew.ask()
    await crew.play(GM, undo)
    assert await crew.notices(40 * HOUR) == await crew.notices(40 * HOUR) == []
    with pytest.raises(Refusal, match="was undone"):
        await crew.play(ANA, requests.answer, request, 5)


async def test_a_chapters_end_is_not_undone_from_under_an_advance(crew):
    ended = await crew.chapter(2, ANA)
    learned = await crew.play(ANA, chapter_advances.learn, "medicine")
    with pytest.raises(Refusal, match=f"#{learned.number} built on it"):
        await crew.play(GM, undo, ended.number)


async def test_im_here_can_be_taken_back(crew):
    opened = await crew.play(GM, sessions.start_session)
    await crew.play(ANA, sessions.attend, opened.number)
    await crew.play(ANA, undo)
    await crew.play(GM, sessions.end_session)
    assert crew.each("skill_points") == [0, 0, 0]
