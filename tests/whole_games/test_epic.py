"""Adventurers play an epic of two chapters, with a side session and a player who goes missing."""

from tests.harness.tables import adventurers


def points(game):
    return [game.sheet(name)["skill_points"] for name in ("Bran", "Wren", "Osric")]


async def test_an_epic_of_two_chapters(game):
    await adventurers(game)
    gm, ana, bo, cy = game.gm, game.ana, game.bo, game.cy
    await cy("/character create name:Osric skills:Lore-2 stats:567AB7")
    await gm("/epic start title:The Long Road")

    await gm("/chapter start title:The Pass")
    await gm("/session start title:First snow")
    await ana("/task sword stat:dex")
    await bo.press("I'm here")
    await cy("/roll 2d6")
    assert "Osric +1, now 1 skill point" in (await gm("/session end")).public

    await gm("/session start title:The hermit side:true")
    await bo("/task stealth")
    assert "Not counted in the side session: Bran and Osric" in await gm("/session end")

    await gm("/session start")
    await gm("/request ride diff:routine who:Bran, Wren")
    await ana.press("Roll")
    await bo.press("Roll")
    ending = await gm("/chapter end")
    assert "A bonus of 2 points, for 2 sessions" in ending.public
    assert ending.pinged == {"ana", "bo", "cy"}
    assert points(game) == [2 + 2, 3 + 2, 1 + 2]

    await gm("/chapter start title:The Keep")
    assert "Last chance to advance" in await gm("/session start")
    game.dice.load(2, 2, 1, 3)
    assert "Success: Sword 2 → 3" in (await ana("/chapter roll sword")).public
    assert "Failure: Bow stays at 4" in (await bo("/chapter roll bow")).public
    assert "Learns Swim 1" in (await bo("/chapter learn swim")).public
    warning = await gm("/session end also:Bran, Wren")
    assert "Osric can still spend skill points" in warning.private
    await game.restart()
    assert "chance to advance has passed for Osric" in (await gm.press("End it anyway")).public
    assert points(game) == [1 + 1, 1 + 1, 3]

    assert "/chapter reopen" in await cy.refused("/chapter learn healing")
    assert (await gm("/chapter reopen who:@cy")).pinged == {"cy"}
    await cy("/chapter learn healing")

    await gm("/session start")
    await ana.press("I'm here")
    await bo.press("I'm here")
    await gm("/chapter bonus who:Wren points:2 reason:The gate speech")
    assert "ends in failure" in await gm("/chapter end success:false absent:Bran")
    assert points(game) == [2, 2 + 2 + 1, 0]

    assert "A bonus of 4 points, for 4 sessions" in (await gm("/epic end")).public
    assert points(game) == [6, 9, 4]
    assert game.sheet("Osric")["skills"] == {"Lore": 2, "Healing": 1}
