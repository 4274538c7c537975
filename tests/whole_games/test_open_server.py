"""A game on an open server recruits, loses a player, splits up, whispers, and ends in a book."""

from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness.panel import Thumb
from tests.harness.threads import newest_thread

READY = {"ana": "Nadia", "bo": "Tomas"}


async def test_a_game_on_an_open_server(game, monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)
    gm, ana, bo, cy = game.gm, game.ana, game.bo, game.cy
    dee, eve = game.player("dee"), game.player("eve")
    board = game.guild.create_text_channel("looking-for-group")
    await gm("/campaign create name:The Merry Dolphin starter:true")
    await game.follow()
    await gm("/story agreement line:Harm to children")
    card = await gm.at(board)("/campaign recruit seats:4")
    assert "4 of 4 seats free" in card.public

    async def apply(player, words=""):
        assert "Harm to children" in (await player.at(board).press("Apply")).private
        form = await player.at(board).press("Ask for a seat")
        return await player.at(board).submit(form, text=words)

    for player in (ana, bo, cy, dee):
        assert (await apply(player, "I post daily.")).pinged == {"gm"}
        await player("/play")
        if name := READY.get(player.member.name):
            await player.press(name)
        else:
            name = {"cy": "Kit", "dee": "Vex"}[player.member.name]
            await player(f"/character create name:{name} skills:science 8, fighting 4")
        assert name not in await gm("/party")
        welcome = await gm.at(game.side_thread()).press("Accept")
        assert "joins the story" in welcome.public
        assert name in await gm("/party")
        assert welcome.pinged == {player.member.name}
    assert "Full, with 4 players" in card.now(game)

    await eve.at(board).press("Join the waiting list")
    queued = await eve.at(board).submit(await eve.at(board).press("Join the waiting list"))
    assert "number 1 on the waiting list" in queued.private
    assert not queued.pinged

    await gm("/chapter start title:Waking the Dolphin")
    await gm.post("The drive coughs, and catches.")
    await gm("/travel to:Marrow's Drift")
    await gm.press("Arrive")
    await gm("/market fund amount:300")
    await gm("/campaign remove", player=dee.member)
    assert "only a GM can give it back" in await dee.refused(
        "/pay to:Vex amount:300 character:party"
    )
    assert "only a GM can give it back" in await dee.refused("/character create name:Vex II")
    assert "Vex is now an NPC" in await gm.press("Make them NPCs")
    await gm("/play")
    assert (await gm.press("Accept eve")).pinged == {"eve"}
    first_screen = await eve("/play")
    for words in ("sent to fetch help", "📍 Marrow's Drift", "Build a character"):
        assert words in first_screen
    await eve("/character create name:Wren skills:medicine 8")

    opened = await gm("/scene text:The ore docks. Nobody is on watch. who:Kit, Wren thread:public")
    assert opened.pinged == {"cy", "eve"}
    docks = newest_thread(game)
    assert (await gm.at(docks)("/request science diff:15")).pinged == {"cy", "eve"}
    assert (await gm("/prompt text:The bar falls silent.")).pinged == {"ana", "bo"}
    await cy.at(docks).post("I lever the crate open.")
    await ana.post("I order a drink.")

    thumb = Thumb(bo)
    await thumb.play()
    assert (await thumb.fill("Whisper", text="I palm the hush key.")).pinged == {"gm"}
    whisper = newest_thread(game)
    await gm.at(whisper).post("The hush key is warm.")
    await bo.at(whisper).post("I hide the hush key. [[1d6 hush]]")
    assert "hush" not in (await ana("/log")).text + (await ana("/recap")).text

    back = await gm.at(docks)("/scene close:True text:They found a coil casing.")
    assert "Kit and Wren are back" in back.public
    assert "I lever the crate open" in (await ana.press("What happened there")).private
    assert (await gm("/prompt text:Where next?")).pinged == {"ana", "bo", "cy", "eve"}

    await gm("/chapter end")
    for reader in (gm, bo, ana):
        (book,) = (await (await reader("/campaign export format:html")).files()).values()
        for words in ("fetch help", "reaches Marrow", "I lever the crate", "coil casing"):
            assert words in book.decode(), words
        assert b"hush" not in book
