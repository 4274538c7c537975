"""Nudges, deadlines, standing orders and absence."""

import pytest

from bot.common.durations import DAY, HOUR
from bot.common.errors import Refusal
from bot.game.campaigns import settings
from bot.game.characters import resources
from bot.game.core.report import small
from bot.game.fights import turns
from bot.game.requests import opposed_checks, requests
from bot.game.requests.opposed_checks import Opposing
from bot.game.story import days
from bot.game.waits import deadlines, standing_orders
from tests.harness.crew import Crew
from tests.harness.direct import ANA, BO, CY, GM

SHOVE = Opposing(skill="fighting", effort=7, against="Jun")


@pytest.fixture
async def crew(direct):
    return await Crew.seated(direct)


async def drain(crew, name, to):
    await crew.play(GM, resources.adjust, "effort", to - 50, name)


async def leave_it_to_the_gm(crew):
    await crew.direct.serve(GM, settings.change, settings.Changes(absent="ask"))


async def test_one_nudge_goes_to_those_who_owe_and_are_here(crew):
    await crew.play(CY, standing_orders.give, away="yes")
    await crew.play(ANA, requests.answer, await crew.ask(deadline="8h"), 5)
    assert await crew.notices(6 * HOUR - 1) == []
    (nudge,) = await crew.notices(1)
    assert (nudge.title, nudge.pings.users) == ("Still waiting for Jun", (BO,))
    assert await crew.notices(2 * HOUR - 1) == []


async def test_where_the_gm_decides_the_deadline_spends_only_what_was_offered_and_is_there(crew):
    await leave_it_to_the_gm(crew)
    await crew.play(ANA, standing_orders.give, 4)
    await crew.play(BO, standing_orders.give, 9)
    await drain(crew, "Jun", 2)
    await crew.ask()
    (notice,) = await crew.notices(48 * HOUR)
    assert crew.each("effort") == [46, 0, 50]
    assert (notice.lines[-1], notice.pings.users) == ("Still to roll: Kit.", (GM,))
    assert "Roll for the missing" in [offer.label for offer in notice.offers]
    assert await crew.notices(30 * DAY) == []


async def test_the_deadline_leaves_sealed_effort_alone(crew):
    await crew.play(ANA, standing_orders.give, 9)
    await drain(crew, "Mara", 10)
    opposed = await crew.play(ANA, opposed_checks.challenge, SHOVE)
    await crew.ask(who="Mara", deadline="1h")
    await crew.notices(HOUR)
    assert crew.each("effort")[0] == 7
    await crew.play(BO, opposed_checks.answer, opposed.number, 1)
    assert crew.each("effort")[0] == 0


async def test_only_a_characters_player_offers_its_effort(crew):
    with pytest.raises(Refusal, match="Only Mara's player"):
        await crew.play(GM, standing_orders.give, 9, query="Mara")
    await crew.play(ANA, standing_orders.give, 9)
    await crew.play(ANA, standing_orders.give, 0)
    await crew.play(GM, requests.roll_for_missing, await crew.ask(who="Mara"))
    assert (crew.checks(), crew.each("effort")[0]) == ([], 50)


async def test_deadlines_can_be_off_for_a_campaign_or_a_request(crew):
    await crew.ask(deadline="off")
    await crew.direct.serve(GM, settings.change, settings.Changes(deadline="off"))
    await crew.ask()
    own = await crew.ask(deadline="90m")
    assert [notice.number for notice in await crew.notices(60 * DAY)] == [own]


async def test_a_request_does_not_wait_for_the_away_or_the_zoned_out(crew):
    await crew.play(BO, standing_orders.give, 4, away="5 days")
    await drain(crew, "Kit", 0)
    await crew.play(ANA, requests.answer, await crew.ask(), 5)
    (notice,) = await crew.notices()
    assert (notice.call, notice.pings.users) == ("The Science rolls are in", (GM,))
    assert crew.each("effort") == [45, 46, 0]
    assert await crew.play(GM, deadlines.all_waits) == []


async def test_a_request_closes_when_the_last_who_owes_it_leaves(crew):
    request = await crew.ask(who="Mara")
    await crew.play(ANA, standing_orders.give, away="a week")
    assert [notice.number for notice in await crew.notices()] == [request]
    assert (len(crew.checks()), crew.each("effort")) == (1, [45, 50, 50])


async def test_asking_only_the_away_rolls_their_orders_at_once_or_is_refused(crew):
    await leave_it_to_the_gm(crew)
    await crew.play(ANA, standing_orders.give, away="2 days")
    with pytest.raises(Refusal, match="is away, and I may not roll for them"):
        await crew.ask(who="Mara")
    await crew.play(ANA, standing_orders.give, 4)
    await crew.ask(who="Mara")
    assert crew.each("effort")[0] == 46
    crew.direct.now += 2 * DAY
    await crew.ask(who="Mara")
    assert crew.each("effort")[0] == 46


async def test_an_unanswered_opposed_check_spends_nothing_until_a_gm_who_decides_rolls_it(crew):
    await leave_it_to_the_gm(crew)
    await crew.play(GM, days.advance)
    opposed = await crew.play(ANA, opposed_checks.challenge, SHOVE)
    assert [nudge.pings.users for nudge in await crew.notices(36 * HOUR)] == [(BO,)]
    assert [notice.pings.users for notice in await crew.notices(12 * HOUR)] == [(GM,)]
    assert crew.each("effort") == [50, 50, 50]
    await crew.play(GM, opposed_checks.force, opposed.number)
    assert crew.each("effort") == [43, 45, 50]


async def test_a_defender_with_an_empty_pool_rolls_at_once_with_effort_0(crew):
    await drain(crew, "Jun", 0)
    await crew.play(ANA, opposed_checks.challenge, SHOVE)
    await crew.notices()
    assert "Jun: Fighting 2 + effort 0" in crew.checks()[0]


async def test_an_opposed_check_does_not_wait_for_a_defender_who_leaves(crew):
    await crew.play(ANA, opposed_checks.challenge, SHOVE)
    await crew.play(BO, standing_orders.give, 3, away="a week")
    (result,) = await crew.notices()
    assert (crew.each("effort"), result.pings.users) == ([43, 47, 50], (ANA,))
    assert await crew.notices(7 * DAY) == []


async def test_each_turn_has_its_own_nudge_and_deadline(crew):
    await crew.play(GM, turns.start, deadline="4h")
    crew.direct.now += 2 * HOUR
    await crew.play(ANA, turns.pass_on)
    assert await crew.notices(2 * HOUR) == []
    assert [nudge.pings.users for nudge in await crew.notices(HOUR)] == [(BO,)]
    (late,) = await crew.notices(HOUR)
    assert (late.call, late.pings.users) == ("Kit, take your turn", (CY,))
    assert "Time is up, so Jun passed" in crew.direct.journal()[-1]["text"]


async def test_joining_a_round_gives_the_others_no_more_time(crew):
    await crew.play(GM, turns.start, "Mara, Jun", False, "4h")
    crew.direct.now += 2 * HOUR
    assert (await crew.play(GM, turns.add, "Kit")).pings.users == (CY,)
    (late,) = await crew.notices(2 * HOUR)
    assert late.opens_live_card
    assert "Time is up, so Mara, Jun and Kit passed" in crew.direct.journal()[-1]["text"]


async def test_the_turn_moves_on_when_its_player_leaves(crew):
    await crew.play(GM, turns.start)
    await crew.play(BO, standing_orders.give, away="yes")
    assert await crew.notices() == []
    await crew.play(ANA, standing_orders.give, away="yes")
    (call,) = await crew.notices()
    assert (call.call, call.pings.users) == ("Kit, take your turn", (CY,))


async def test_a_routine_is_followed_each_day_of_a_five_day_trip(crew):
    await crew.play(ANA, standing_orders.give, routine="science 3h, recreation 5h")
    await crew.play(BO, standing_orders.give, routine="Practise fighting 5 hours")
    await crew.play(CY, standing_orders.give, routine="science 1h")
    await crew.play(CY, standing_orders.give, routine="none")
    trip = await crew.play(GM, days.advance, 5)
    # Jun's pool pays for three full days and one more hour.
    assert trip.lines[1:] == [small("Mara: +15 Science XP · Jun: +16 Fighting XP, Effort 50 → 2")]
    assert crew.each("effort") == [50, 2, 50]


async def test_a_routine_keeps_to_the_days_limits(crew):
    with pytest.raises(Refusal, match="at most 5 of them for practice"):
        await crew.play(ANA, standing_orders.give, routine="science 3h, fighting 3h")
    await crew.play(ANA, standing_orders.give, routine="science 5h")
    await crew.play(GM, days.set_downtime, False)
    await crew.play(GM, days.advance, 5)
    assert "Science" not in crew.each("xp")[0]
