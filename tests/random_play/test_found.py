"""The shortest forms of what random play has found, so that no change of seed loses them."""

from contextlib import suppress

import pytest

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns
from bot.game.characters import changes, creation
from bot.game.journal.undo import undo
from bot.game.requests import requests
from bot.game.waits import breaks
from tests.harness import stored
from tests.harness.direct import ANA, BO, CHANNEL, CY, GM, Direct
from tests.random_play import moves
from tests.random_play.test_random_games import exported

ASKING = requests.Asking(skill="science", who="Mara")


@pytest.fixture
async def direct(tmp_path):
    async with Direct(tmp_path) as direct:
        await direct.serve(GM, campaigns.create, "Dolphin")
        await direct.play(ANA, creation.create, "Mara", "science 8")
        yield direct


async def test_a_redo_cannot_hand_over_a_character_who_has_since_become_active(direct):
    await direct.play(BO, creation.create, "Jun", "science 3")
    await direct.play(GM, changes.hand_over, "Mara", BO)
    handed = await direct.play(GM, changes.hand_over, "Mara", CY)
    undone = await direct.play(GM, undo, handed.number)
    await direct.play(BO, changes.retire, "Jun")
    with suppress(Refusal):
        await direct.play(GM, undo, undone.number)
    abroad = direct.caller(GM, guild=2, channels=(20,))
    await direct.import_campaign(abroad, await exported(direct, GM))


async def test_a_post_is_not_rolled_for_while_another_campaign_has_the_channel(direct):
    await direct.play(GM, requests.ask, ASKING)
    await direct.play(ANA, moves.say, ["I haul the lever."])
    await direct.serve(direct.caller(GM, channels=(CHANNEL + 1,)), campaigns.create, "Other")
    await direct.serve(GM, campaigns.bind, (CHANNEL,), "Other", True)
    direct.now += 4000
    await direct.fire_timers()
    assert direct.dice.rolled == 0


async def test_undoing_a_break_that_changed_nothing_moves_no_deadline(direct):
    await direct.play(GM, requests.ask, ASKING)
    await direct.play(GM, breaks.call, "2027-02-01")
    before = stored.documents(direct.file)
    with suppress(Refusal):
        again = await direct.play(GM, breaks.call, "2027-02-01")
        await direct.play(GM, undo, again.number)
    timers = [ref for ref in before if ref.startswith("timer/")]
    assert [stored.documents(direct.file)[ref] for ref in timers] == [before[ref] for ref in timers]
