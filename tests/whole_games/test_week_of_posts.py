"""A week in which three players type no command at all."""

import pytest

from bot.common.durations import DAY, HOUR
from tests.harness.posts import rolls, story


@pytest.mark.parametrize("message_content", [True, False])
async def test_a_week_of_posts(game, message_content):
    game.message_content = message_content
    game.date_messages()
    await game.restart()
    gm, players = game.gm, (game.ana, game.bo, game.cy)
    ana, bo, cy = players
    roll = "[[{}]]" if message_content else "@Arbiter {}"

    await gm("/campaign create name:The Merry Dolphin")
    await gm.press("Follow posts here")
    names = []
    for player in players:  # a first roll offers the ready-made characters
        offer = await player.post(roll.format("check science"))
        label = offer.messages[0].components[0].children[1].label
        await player.press(label, on=offer)
        names.append(label.partition(",")[0])
    await gm("/session start")

    await gm.post("The coil sputters, and the lights go red.")
    assert (await gm("/prompt")).pinged == {"ana", "bo", "cy"}
    assert "Effort" in await ana.post(
        "I kneel by it. " + roll.format("check science effort:7 diff:20")
    )
    await game.pass_time(DAY)
    await bo.post("I hold the lamp.")
    assert (await game.pass_time(13 * HOUR)).pinged == {"cy"}

    async with game.down(DAY):  # the deadline passes, but the answer came in time
        await cy.post("I watch the door. " + roll.format("2d6+1"))
    assert game.on_return.pinged == {"gm"}
    assert "The posts are in" in game.on_return
    assert "Time is up" not in game.on_return

    await game.pass_time(2 * DAY)
    await gm("/prompt text:Something knocks.")
    mistyped = await bo.post("I brace it. " + roll.format("check athletcs effort:3 diff:15"))
    mended = await bo.edit(
        mistyped, "I brace it. " + roll.format("check athletics effort:3 diff:15")
    )
    assert "edited post" in mended
    await cy.press("Pass")
    await game.pass_time(DAY)
    assert (await ana.post("I open it anyway.")).pinged == {"gm"}

    await game.pass_time(2 * DAY)
    ended = await gm("/session end")
    assert all(f"{name} +1" in ended for name in names)
    assert (len(story(game)), len(rolls(game))) == (6, 3)
    assert ("I hold the lamp" in await cy("/log search:lamp")) == message_content
