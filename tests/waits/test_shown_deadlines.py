"""A wait shows a deadline ahead only if something will happen then."""

from bot.game.campaigns import settings
from bot.game.requests import opposed_checks
from bot.game.waits import deadlines, standing_orders
from tests.harness.crew import Crew
from tests.harness.direct import ANA, BO, GM


async def test_a_deadline_that_an_absence_brought_forward_is_not_still_shown_as_ahead(direct):
    crew = await Crew.seated(direct)
    await direct.serve(GM, settings.change, settings.Changes(absent="ask"))
    shove = opposed_checks.Opposing(skill="fighting", effort=1, against="Jun")
    await direct.play(ANA, opposed_checks.challenge, shove)
    (wait,) = await direct.play(GM, deadlines.all_waits)
    assert wait.deadline > direct.now

    await direct.play(BO, standing_orders.give, None, None, "on")
    (handed_over,) = await crew.notices()
    assert "needs a GM" in handed_over.title
    (wait,) = await direct.play(GM, deadlines.all_waits)
    assert wait.deadline is None
