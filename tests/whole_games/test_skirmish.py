"""A fighter, a rogue and a wizard fight until one is left."""

from tests.harness.minifigs import gear_of, muster


async def test_three_minifigs_fight_to_a_finish(game):
    await muster(game)
    gm, fighter, rogue, wizard = game.gm, game.ana, game.bo, game.cy
    fresh = await fighter("/sheet")
    assert "CR +5\nfighter +1, big sword +2, two-part helmet +2" in fresh.private
    await gm("/turn start who:Wren, Zed, Bron")

    # Round 1. The rogue's dagger meets the printed armour, which needs no choice.
    game.dice.load(6, 1)
    stab = await rogue("/minifig attack target:Bron range:punching")
    assert "Wren, punching: 1d6 (6) + CR 2 + rogue punching 1 = 9" in stab.public
    assert "The printed armour blocks a hit and is spent\n-# Bron: CR +5" in stab.public
    await rogue.press("End my turn")
    blast = await wizard("/minifig cast spell:Lightning target:Bron move:true")
    assert "Activation points 0/2" in blast.public
    assert blast.pinged == {"gm"}
    assert "Bron: CR +4" in await gm("/minifig hit target:Bron")
    await wizard.press("End my turn")
    game.dice.load(4, 3)
    swing = await fighter("/minifig attack target:Zed")
    assert "Bron lands 2 hits on Zed" in swing.public
    assert swing.pinged == {"cy"}
    await game.restart()
    await wizard.press("Discard wizard's hat")
    assert "Still standing" in await wizard.press("Discard cape")
    await fighter.press("End my turn")

    # Round 2. The rogue overreaches, and the wizard's points are back.
    game.dice.load(1, 5)
    assert "Bron strikes back: 2 hits on Wren" in await rogue("/minifig attack target:Bron")
    await rogue.press("Discard dagger")
    await rogue.press("Discard dagger")
    assert gear_of(game, "Wren") == ["hood"]
    await rogue.press("End my turn")
    assert "Activation points 1/2" in await wizard("/minifig cast spell:Lightning target:Bron")
    assert "Bron: CR +3 · Blocks 0 hits" in await gm("/minifig hit target:Bron")
    await wizard.press("End my turn")
    game.dice.load(6, 2)
    assert "A natural 6 adds a hit" in await fighter("/minifig attack target:Zed")
    assert "Broken" in await wizard.press("Discard staff")
    await fighter.press("End my turn")

    # Round 3. Nobody waits for a broken wizard.
    game.dice.load(2, 4)
    last = await rogue("/minifig attack target:Bron")
    assert "knocked out! · A hit gets through: broken!" in last.public
    assert "Bron's turn" in await gm("/turn next")
    assert [game.sheet(name)["state"] for name in ("Bron", "Wren", "Zed")] == [0, 2, 2]
    assert "Broken" in await rogue.refused("/minifig attack target:Bron")
    assert await (await fighter("/sheet")).files() != await fresh.files()

    await gm("/minifig repair who:party")
    assert await (await fighter("/sheet")).files() == await fresh.files()
    assert "Blocks 3 hits" in await wizard("/sheet")
