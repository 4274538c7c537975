"""A new group plays the starter from Brelon II to the repair, and home."""

from bot.ui.incoming.rate_limit import RateLimiter

QUIET = (3, 4)  # In the wormhole


async def test_the_merry_dolphin_brings_a_coil_home_before_winter(game, monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)
    gm, nadia, tomas = game.gm, game.ana, game.bo
    opening = await gm("/campaign create name:The Merry Dolphin starter:true")
    assert "Silver ingots × 10" in opening.public
    assert "Quill" not in opening.public
    for player, name in ((nadia, "Nadia"), (tomas, "Tomas")):
        await player("/play")
        await player.press(name)
    assert "Hold out for 9" in await nadia("/note show title:trade book")
    assert "Engineering 15 lights the drive" in await gm("/note show title:Waking the Dolphin")
    await gm("/chapter start title:Waking the Dolphin")

    async def fly(place, *dice):
        game.dismiss_private_cards()
        await tomas("/travel")
        await tomas.press(place)
        game.dice.load(*dice or QUIET)
        leaving = await gm.press("Approve")
        arrival = await gm.press("Arrive")
        assert f"The party reaches {place}" in arrival.public
        return leaving.text + arrival.text

    async def trade(verb, item, quantity):
        seen = await nadia(f"/market {verb} character:party", item=item, quantity=quantity)
        assert f"The party {verb}s" in seen.public
        return seen

    told = await fly("Marrow's Drift", 1, 2)
    assert "A seam opens in the hold" in told
    assert "Boss Tarrow" in told
    await gm("/clock tick name:Hull amount:-1 reason:A seam opens")
    game.dice.load(3, 3)
    assert "10% better" in (await nadia("/market haggle")).public
    await nadia.press("Market")
    sale = await nadia.submit(await nadia.press("Beef jerky"))
    assert "sells Beef jerky × 40 for 484 Credits" in sale.public
    await trade("buy", "iridium", 12)

    await fly("Verdance")
    assert "Fuel, and there is 1" in await tomas.refused("/travel to:Saint Orrin")
    await trade("sell", "Boron ore", 30)
    assert "Fuel 10/10, full" in await trade("buy", "fuel", 9)
    await game.restart()

    await fly("Saint Orrin")
    await trade("sell", "Leather hides", 25)
    await trade("buy", "Cloister brandy", 25)
    await nadia("/market show")
    assert "Sell: 45 at Saint Orrin, 40 at Verdance" in await nadia.press("Prices seen")

    assert "It is day 19" in await fly("Halcyon Yards")
    short = await nadia.refused("/market buy item:Coil refit character:party")
    assert "400 Credits, and the party has" in short
    for item, quantity in (("Silver ingots", 10), ("iridium", 12), ("Cloister brandy", 25)):
        await trade("sell", item, quantity)
    assert "now has 402 Credits" in await trade("buy", "Coil refit", 1)
    await trade("buy", "fuel", 2)

    for place in ("Saint Orrin", "Tollgate"):
        await fly(place)
    home = await fly("Brelon II")
    assert "It is day 32" in home
    assert "Winter 7/10 · full in 9 days" in await nadia("/clock list")
    assert "the fitting" in home
    await gm("/request skill:engineering diff:20 who:Tomas reason:Seating the new coil")
    game.dice.load(5, 4)
    assert "Success" in (await tomas.press("5")).public
    assert "parts with Coil refit" in await tomas("/item remove name:Coil refit character:party")
    assert "Lien" not in await nadia("/log kind:travel")
