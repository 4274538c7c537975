"""Two things at once, in either order, give one roll that is paid for once."""

import asyncio

import pytest

from bot.common.durations import HOUR
from bot.common.errors import Refusal
from bot.game.characters import creation, resources
from bot.game.fights import acting, attacks, ending, pending_attacks, sides, turns
from bot.game.fights.attacks import AttackOptions
from bot.game.requests import opposed_checks, requests
from bot.game.requests.opposed_checks import Opposing
from bot.game.rolls import checks
from bot.game.rolls.checks import CheckOptions
from bot.game.story import chapter_advances
from bot.game.waits import standing_orders
from tests.harness.crew import Crew
from tests.harness.direct import ANA, BO, CY, GM, GUILD

SHOVE = Opposing(skill="fighting", effort=7, against="Jun")
either_first = pytest.mark.parametrize("click_first", [True, False])


@pytest.fixture
async def crew(direct):
    return await Crew.seated(direct)


async def race(first, second, in_order=True):
    """How many of the two were refused."""
    runners = (first, second) if in_order else (second, first)
    results = await asyncio.gather(*runners, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    assert all(isinstance(error, Refusal) for error in errors), errors
    return len(errors)


async def race_the_deadline(crew, click, click_first):
    """The timers take the lock twice to find what is due, and act on it the third time."""

    async def click_in_between():
        for _ in range(1 if click_first else 2):
            async with crew.direct.store.open(GUILD):
                pass
        await click

    return await race(crew.notices(48 * HOUR), click_in_between())


async def test_a_double_click(crew):
    request = await crew.ask()
    assert await race(*(crew.play(ANA, requests.answer, request, 7) for _ in range(2))) == 1
    assert (crew.dice.rolled, crew.each("effort")) == (2, [43, 50, 50])


async def test_a_double_click_does_not_roll_a_second_character(crew):
    await crew.play(ANA, creation.create, "Pip", "science 2")
    request = await crew.ask()
    assert await race(*(crew.play(ANA, requests.answer, request, 7) for _ in range(2))) == 1
    assert (crew.dice.rolled, crew.each("effort")) == (2, [50, 50, 50])
    assert crew.direct.sheet("Pip")["effort"] == 43


@either_first
async def test_a_click_against_the_deadline(crew, click_first):
    await crew.play(ANA, standing_orders.give, 4)
    request = await crew.ask()
    click = crew.play(ANA, requests.answer, request, 7)
    assert await race_the_deadline(crew, click, click_first) == (not click_first)
    assert (crew.dice.rolled, len(crew.checks())) == (6, 3)
    assert crew.each("effort") == [43 if click_first else 46, 45, 45]


@either_first
async def test_a_click_against_a_cancel(crew, click_first):
    request = await crew.ask(who="Mara")
    click = crew.play(ANA, requests.answer, request, 7)
    assert await race(click, crew.play(GM, requests.cancel, request), click_first) == 1
    assert len(crew.checks()) == click_first
    assert crew.each("effort") == [43 if click_first else 50, 50, 50]


@either_first
async def test_a_click_against_the_gm_rolling_for_the_missing(crew, click_first):
    request = await crew.ask(who="Mara")
    click = crew.play(ANA, requests.answer, request, 7)
    assert await race(click, crew.play(GM, requests.roll_for_missing, request), click_first) == 1
    assert (crew.dice.rolled, crew.each("effort")) == (2, [43 if click_first else 45, 50, 50])


async def test_when_all_answer_at_once_the_gm_is_pinged_once(crew):
    request = await crew.ask()
    await asyncio.gather(*(crew.play(p, requests.answer, request, 5) for p in (ANA, BO, CY)))
    reports = await crew.notices()
    assert [user for report in reports for user in report.pings.users] == [GM]


async def test_a_double_click_on_an_opposed_check(crew):
    opposed = (await crew.play(ANA, opposed_checks.challenge, SHOVE)).number
    assert await race(*(crew.play(BO, opposed_checks.answer, opposed, 3) for _ in range(2))) == 1
    assert (crew.dice.rolled, crew.each("effort")) == (4, [43, 47, 50])


@either_first
async def test_a_defence_against_the_deadline(crew, click_first):
    await crew.play(BO, standing_orders.give, 6)
    opposed = (await crew.play(ANA, opposed_checks.challenge, SHOVE)).number
    click = crew.play(BO, opposed_checks.answer, opposed, 3)
    assert await race_the_deadline(crew, click, click_first) == (not click_first)
    assert (crew.dice.rolled, crew.each("effort")) == (4, [43, 47 if click_first else 44, 50])


@either_first
async def test_a_defence_against_a_withdrawal(crew, click_first):
    opposed = (await crew.play(ANA, opposed_checks.challenge, SHOVE)).number
    click = crew.play(BO, opposed_checks.answer, opposed, 3)
    assert await race(click, crew.play(ANA, opposed_checks.withdraw, opposed), click_first) == 1
    assert crew.each("effort") == ([43, 47, 50] if click_first else [50, 50, 50])


@either_first
async def test_effort_cannot_be_both_sealed_and_spent(crew, click_first):
    await crew.play(GM, resources.adjust, "effort", -40, "Mara")
    check = crew.play(ANA, checks.check, CheckOptions(skill="science", effort=7))
    assert await race(check, crew.play(ANA, opposed_checks.challenge, SHOVE), click_first) == 1


async def test_two_advances_at_once(crew):
    await crew.chapter(4, ANA)
    assert (
        await race(*(crew.play(ANA, chapter_advances.learn, s) for s in ("crafts", "medicine")))
        == 1
    )
    assert crew.each("skill_points") == [5, 0, 0]


@pytest.mark.parametrize("fixed", [True, False])
async def test_a_double_click_does_not_end_a_turn_in_the_next_round(crew, fixed):
    called = (await crew.play(GM, turns.start, "Mara", fixed)).number
    assert await race(*(crew.play(ANA, turns.pass_on, None, called) for _ in range(2))) == 1
    assert crew.state()["turns/"]["round"] == 2


@pytest.fixture
async def call(crew):
    """That of a fight against two raiders, whom any hit drops."""
    await crew.play(GM, creation.create, "Raider", "fighting -2", "health 1", True)
    crew.dice.load(6, 6, 1, 1)
    return (await crew.play(GM, sides.start, sides.Sides(foes="Raider x2"))).number


@either_first
async def test_two_blows_at_one_foe_drop_it_once(crew, call, click_first):
    blows = [
        crew.play(who, attacks.attack, "Raider 1", AttackOptions(), call=call) for who in (ANA, BO)
    ]
    assert await race(*blows, click_first) == 1
    assert ["drops Raider 1" in text for text in crew.checks()] == [True]
    assert crew.each("effort") == ([45, 50, 50] if click_first else [50, 45, 50])


@either_first
async def test_a_blow_against_the_end_of_the_fight(crew, call, click_first):
    blow = crew.play(ANA, attacks.attack, "Raider 1", AttackOptions(), call=call)
    assert await race(blow, crew.play(GM, ending.end), click_first) == (not click_first)
    assert (len(crew.checks()), crew.each("effort")[0]) == ((1, 45) if click_first else (0, 50))
    assert not any(ref.startswith("fighter/") for ref in crew.state())


@either_first
async def test_a_defence_against_the_gms_roll_for_it(crew, call, click_first):
    await crew.play(GM, acting.skip, call)
    attack = await crew.play(GM, attacks.attack, "Mara", AttackOptions(), "Raider 1")
    defence = crew.play(ANA, pending_attacks.defend, attack.number, 7)
    assert (
        await race(defence, crew.play(GM, pending_attacks.force, attack.number), click_first) == 1
    )
    assert (len(crew.checks()), crew.each("effort")[0]) == (1, 43 if click_first else 45)
