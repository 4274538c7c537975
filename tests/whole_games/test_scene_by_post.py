"""Three players in three time zones play a scene over a week."""

from bot.common.durations import DAY, HOUR


def efforts(game):
    return [game.sheet(name)["effort"] for name in ("Mara", "Jun", "Kit")]


async def test_a_scene_over_several_days_with_a_restart(party):
    game, gm, ana, bo, cy = party, party.gm, party.ana, party.bo, party.cy
    await cy("/character create name:Kit skills:science 5, athletics 6")
    await ana("/character trait skill:science name:chemist bonus:4")
    await ana("/orders routine:science 3h, recreation 5h")
    await bo("/orders effort:4")
    await gm("/campaign settings absent:ask")

    request = await gm("/request science diff:challenging reason:The coil is humming")
    assert request.pinged == {"ana", "bo", "cy"}
    await game.pass_time(3 * HOUR)
    assert "Effort 3: 28%" in (await ana.press("My odds and traits")).private
    assert "Effort 3: 83%" in (await ana.press("chemist +4")).private
    game.dice.load(3, 4)
    answer = await ana.press("3")
    assert "Science 8 + chemist 4 + effort 3 + 2d6 (3, 4) − difficulty 20 = +2" in answer.private
    assert "Mara Ordinary Success +2" in answer.public
    assert not answer.pinged

    await game.restart(downtime=DAY)
    assert not (await game.pass_time(HOUR)).messages
    assert (await game.pass_time(9 * HOUR)).pinged == {"bo", "cy"}
    game.dice.load(6, 6)
    deadline = await game.pass_time(12 * HOUR)
    assert "Science 3 + effort 4 + 2d6 (6, 6) · Rolled for them" in deadline
    assert "Still to roll: Kit" in deadline
    assert (deadline.pinged, efforts(game)) == ({"gm"}, [47, 46, 50])

    assert not (await game.pass_time(DAY)).messages
    assert "Jun: Partial Failure" in (await cy("/recap")).private
    assert "was due" in (await cy("/waiting")).private
    await cy.press("Roll Science")
    late = await cy.press("9")
    assert "complete" in late.public
    assert late.pinged == {"gm"}

    assert (await gm("/turn start who:Kit, Jun, Mara")).pinged == {"cy"}
    assert (await cy("/oppose athletics effort:8 against:Jun their_skill:fighting")).pinged == {
        "bo"
    }
    await game.pass_time(20 * HOUR)
    game.dice.load(4, 4, 2, 3)
    shove = await bo.press("2")
    assert "Notable Success +8 for Kit" in shove.public
    assert "22 − 14 = +8" in shove.private
    assert "Away until" in (await bo("/orders away:5 days")).public
    passed = await cy.press("End my turn")
    assert "Not waiting for Jun" in passed
    assert passed.pinged == {"ana"}
    await gm("/turn end")

    trip = await gm("/time advance days:5")
    assert "Mara: +15 Science XP, Effort 47 → 50" in trip.public
    assert (len(trip.messages), efforts(game)) == (1, [50, 50, 50])
    assert "Nobody" in await gm("/waiting")
    assert not (await game.pass_time(7 * DAY)).messages
