"""What a player's panel offers at each moment, and the buttons on refusals."""

from tests.harness.panel import Thumb

USUAL = ["Roll", "Post", "Train", "Items", "Orders", "Sheet", "Catch up"]


async def labels(player):
    thumb = Thumb(player)
    assert not (await thumb.play()).public
    return [label for label in thumb.labels if label not in ("Undo", "↻")]


async def test_it_offers_only_what_the_moment_allows(party):
    assert await labels(party.ana) == USUAL
    await party.gm("/adjust stat:effort amount:-50 character:Mara")
    assert {"Roll", "Rest"} & set(await labels(party.ana)) == {"Rest"}
    await party.gm("/time downtime open:False")
    assert "Rest" not in await labels(party.ana)
    assert "Downtime is closed" in await party.ana("/play")


async def test_an_archived_campaign_can_only_be_read(game):
    await game.gm("/campaign create name:Brelon")
    await game.ana("/character create name:Mara skills:science 8")
    await game.gm("/campaign archive")
    assert await labels(game.ana) == ["Sheet", "Catch up"]


async def test_the_efforts_stop_at_the_pool_and_count_a_trait(party):
    await party.ana("/character trait skill:science name:chemist bonus:4")
    await party.ana("/adjust stat:effort amount:-48")
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Roll", "Science 8", "Challenging", "chemist")
    assert [label for label in ana.labels if "%" in label] == ["1 · 58%", "2 · 72%"]


async def test_a_screen_outlives_a_restart_but_not_its_character(party):
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Roll", "Science 8", "Easy")
    await party.restart()
    await party.gm("/character retire character:Mara")
    assert "retired" in await party.ana.refused(ana.press("3 ·"))


async def test_a_second_character_is_one_pick_away(party):
    await party.ana("/character create name:Kit skills:crafts 5")
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Mara")
    assert "Science 8" in await ana.play()


async def test_items_and_credits_change_hands(party):
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Items")
    await ana.fill("Add", name="Rope: long, tarred", quantity="3", price="10")
    await ana.press("Items")
    await ana.fill("Give", name="Rope", to="Jun", quantity="2")
    await ana.press("Items")
    assert "whole number" in await party.ana.refused(ana.fill("Pay", to="Jun", amount="ten"))
    assert "Rope: long, tarred × 2" in await party.bo("/sheet")
    assert party.sheet("Mara")["credits"] == 90


async def test_the_sheet_has_buttons_for_its_player_alone(party):
    assert "[Roll] [Post] [Train]" in await party.ana("/sheet")
    assert "[Roll]" not in await party.bo("/sheet character:Mara")
    await party.ana("/sheet")
    assert "[" not in (await party.ana.press("Share")).public


async def test_a_refusal_has_the_button_that_mends_it(party):
    await party.ana("/adjust stat:effort amount:-48")
    assert "[Rest]" in await party.ana.refused("/check science effort:3")
    await party.ana.press("Rest")
    await party.ana.press("Recreation")
    assert party.sheet("Mara")["effort"] > 2
    assert "[Session]" in await party.gm.refused("/session end")
    assert "[Session]" not in await party.ana.refused("/session end")


async def test_with_no_campaign_here_a_manager_is_offered_one(game):
    await game.gm("/campaign create name:Brelon")
    lobby = game.guild.create_text_channel("lobby")
    assert "[Start a campaign]" in await game.gm.at(lobby).refused("/play")
    assert "[Start a campaign]" not in await game.ana.at(lobby).refused("/play")
