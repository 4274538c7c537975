"""Tables that are ready to play, on the simulated server."""


async def adventurers(game):
    """An Adventurer campaign run by gm, in which ana plays Bran and bo plays Wren."""
    await game.gm("/campaign create name:The Vale ruleset:adventurer")
    await game.ana("/character create name:Bran skills:Sword-2, Ride-1 stats:787B9C")
    await game.bo("/character create name:Wren skills:Bow-4, Stealth-1 stats:6B8864")
    return game
