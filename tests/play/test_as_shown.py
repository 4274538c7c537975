"""A button that shows a number acts on that number, or asks again."""

from tests.harness import fights
from tests.harness.panel import Thumb

DAZED = "/condition add who:Mara name:Dazed modifier:-3"
CHANGED = "has changed since it was shown"


async def test_a_roll_whose_odds_have_changed_is_shown_again(party):
    thumb = Thumb(party.ana)
    await thumb.play()
    await thumb.press("Roll", "Science", "Challenging")
    await party.gm(DAZED)
    seen = await thumb.press("5 ·")
    assert (CHANGED in seen, "Dazed" in seen, party.dice.rolled) == (True, True, 0)
    assert "Dazed" in (await thumb.press("5 ·")).public


async def test_a_requests_odds_are_shown_again(party):
    await party.gm("/request science diff:20 who:Mara")
    await party.ana("/waiting")
    await party.ana.press("Roll Science")
    await party.gm(DAZED)
    again = await party.ana.press("5")
    assert (CHANGED in again, party.dice.rolled) == (True, 0)
    assert "Dazed" in (await party.ana.press("5", on=again)).public


async def test_an_attack_is_not_made_with_a_weapon_that_was_not_shown(game):
    await fights.arm(game, "bad-apple")
    await game.gm("/fight start foes:Raider")
    screen = await game.ana.press("Attack")
    await game.gm("/item remove name:Knife character:Mara")
    again = await game.ana.press("5", on=screen)
    assert (CHANGED in again, game.dice.rolled) == (True, 0)
    assert "Mara" in (await game.ana.press("5", on=again)).public


async def test_a_macro_that_has_changed_is_not_rolled_from_the_menu(party):
    await party.gm("/macro save name:Luck dice:1d6 shared:true")
    thumb = Thumb(party.ana)
    await thumb.play()
    await thumb.press("Roll")
    await party.gm("/macro save name:Luck dice:1d20 shared:true")
    assert "Luck is now 1d20" in await party.ana.refused(thumb.press("Luck"))
    assert "1d20" in (await party.ana.press("Roll that")).public


async def test_an_advance_buys_no_more_levels_than_it_showed(party):
    for _ in range(3):
        await party.gm("/award who:Mara skill:crafts xp:5 kind:study")
    first = await party.ana("/advance skill:crafts")
    await party.gm("/award who:Mara skill:crafts xp:5 kind:study")
    await party.gm(f"/undo entry:{first.number}")
    await party.gm.press("Undo all")
    assert "Nothing was spent" in await party.ana.refused(party.ana.press_stale("Advance to"))


async def test_the_choice_of_a_wound_follows_the_sheet(game):
    await fights.arm(game, "adventurer")
    game.dice.load(5, 5, 4, 4)
    hit = await game.gm("/fight attack target:Mara character:Raider")
    await game.gm("/adjust stat:Dex amount:-2 character:Mara")
    assert "Dex 6 → 3" in hit.buttons_now(game)


async def test_a_shorter_list_of_skills_says_what_went(game):
    await fights.arm(game, "adventurer")
    assert "No longer has Medicine 1" in await game.gm(
        "/character edit character:Kit skills:Blade 2"
    )
