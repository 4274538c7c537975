"""What a GM's screen shows, and what it does for the whole party."""

from bot.common.durations import DAY
from tests.harness import tables
from tests.harness.panel import Thumb


async def test_it_shows_who_owes_what_the_claims_the_pools_and_the_npcs(followed):
    game = followed
    await game.gm("/character create name:Cook skills:crafts 6 npc:True")
    await game.gm("/scene text:The hold")
    await game.gm("/character create name:Guard skills:fighting 6 npc:True")
    asked = await game.gm("/request skill:science diff:20")
    await game.ana.press("4")
    await game.ana.post("I look.")
    claim = await game.ana("/study skill:science insight:It is hollow")
    screen = (await game.gm("/play")).private
    assert f"#{asked.number} Roll Science, Challenging (20) · due" in screen
    assert "↳ Jun\n" in screen
    assert f"#{claim.number} Mara asks for Science XP" in screen
    assert "[Mara's XP]" in screen
    assert "Mara · posted <t:" in screen
    assert "Health 20/20 · Effort 46/50\nJun · no post yet" in screen
    assert "NPCs here\nGuard\n" in screen
    assert "\nCook" not in screen


async def test_it_says_when_a_session_has_run_long(party):
    await party.gm("/session start")
    await party.pass_time(13 * DAY)
    assert "has run for" not in await party.gm("/play")
    await party.pass_time(2 * DAY)
    gm = Thumb(party.gm)
    assert "Session 1 has run for 15 days" in await gm.play()
    assert "Session 1 ends" in (await gm.fill("End the session")).public


async def test_a_request_with_two_skills_takes_each_characters_better(party):
    asked = await party.gm("/request skill:science or_skill:fight diff:20")
    assert "Roll Science or Fighting" in asked.public
    assert "Science 8 + effort 2" in (await party.ana.press("2")).public
    assert "Fighting 7 + effort 2" in (await party.bo.press("2")).public


async def test_a_game_without_a_second_skill_says_so(game):
    await game.gm("/campaign create name:Vale ruleset:adventurer")
    await game.ana("/character create name:Bran skills:Sword-1")
    assert "no use for or_skill" in await game.gm.refused("/request skill:sword or_skill:bow")


async def test_the_party_rests_in_one_entry_which_passes_over_the_rested(party):
    await party.ana("/adjust stat:effort amount:-20")
    assert "not your character" in await party.ana.refused("/rest kind:recreation character:party")
    rested = await party.gm("/rest kind:recreation hours:4 character:party")
    assert "Mara: Effort 30 → " in rested.public
    assert "It does nothing today for Jun" in rested.public
    assert not rested.pinged
    await party.gm("/undo")
    assert party.sheet("Mara")["effort"] == 30


async def test_next_day_pressed_twice_passes_one_day(party):
    gm = Thumb(party.gm)
    await gm.play()
    await gm.press("Pass time", "Next day")
    assert "day 2 already" in await party.gm.refused(party.gm.press_stale("Next day"))


async def test_a_gm_can_make_a_character_and_switch_to_it(party):
    gm = Thumb(party.gm)
    await gm.play()
    await gm.press("Prep")
    await gm.fill("My own character", name="Kit")
    await gm.press("Crafts", "Level 5", "Save")
    await gm.play()
    assert "Crafts 5" in await gm.press("Play Kit")
    assert "The party" in await gm.press("GM's screen")


async def test_a_gm_rolls_for_an_npc_without_showing_its_skill(party):
    await party.gm("/character create name:Guard skills:fighting 6 npc:True")
    gm = Thumb(party.gm)
    await gm.play()
    rolled = await gm.press("Guard", "Roll", "Fighting 6", "Easy", "3 ·")
    assert "Guard" in rolled.public
    assert "Fighting 6" not in rolled.public


async def test_plain_dice_are_rolled_for_the_panels_character(party):
    await party.gm("/character create name:Kit skills:fighting 1")
    gm = Thumb(party.gm)
    await gm.play()
    await gm.press("Jun", "Roll")
    assert "Fighting 7" in (await gm.fill("Plain dice", dice="2d6+Fighting")).public


async def test_a_post_can_be_a_walk_ons(party):
    gm = Thumb(party.gm)
    await gm.play()
    await gm.fill("Post", text="Last orders!", voice="The barkeep")
    assert party.journal()[-1]["text"] == "The barkeep: Last orders!"


async def test_a_characters_panel_has_damage_and_treatment(party):
    gm = Thumb(party.gm)
    await gm.play()
    assert "[Treat]" not in await gm.press("Mara")
    await gm.fill("Damage or heal", amount="−20")
    await gm.press("Treat")
    assert party.sheet("Mara")["health"] > 0


async def test_every_pile_of_xp_that_holds_any_can_be_corrected(party):
    await party.gm("/award who:Mara skill:science xp:3 kind:study")
    gm = Thumb(party.gm)
    await gm.play()
    assert {"Science XP", "General XP"} <= set((await gm.press("Damage or heal")).options("stat"))


async def test_damage_that_is_left_over_is_one_press(game):
    await game.gm("/campaign create name:Vale ruleset:adventurer")
    await game.ana("/character create name:Bran skills:Sword-1 stats:777777")
    hurt = await game.gm("/adjust character:Bran stat:end amount:-10")
    assert hurt.buttons_now(game) == ["Str −3", "Dex −3"]
    assert "Dex −3 (7 → 4)" in (await game.ana.press("Dex −3")).public
    assert hurt.buttons_now(game) == []


async def test_a_wizards_points_are_shown_and_refilled(game):
    await game.gm("/campaign create name:Keep ruleset:bricks")
    gm, bo = Thumb(game.gm), Thumb(game.bo)
    await bo.play()
    await bo.press("Old Mortar")
    assert "Activation points 1/2" in (await bo.fill("Cast", spell="Fog")).private
    await gm.play()
    assert "[Repair]" not in await gm.press("Fight")
    await gm.press("Refill wizards")
    assert "Activation points 2/2" in await bo.play()
    await game.gm("/minifig hit target:Old Mortar hits:1")
    assert "[Cast]" not in await bo.play()


async def test_a_game_with_no_awards_of_its_own_pays_money(game):
    await tables.adventurers(game)
    before, gm = game.sheet("Bran")["credits"], Thumb(game.gm)
    await gm.play()
    await gm.press("Award")
    await gm.fill("Pay Credits", who="The whole party", amount="500")
    assert game.sheet("Bran")["credits"] == before + 500


async def test_a_fight_with_no_foe_offers_to_make_one(party):
    gm = Thumb(party.gm)
    await gm.play()
    assert "[New NPC]" in await gm.press("Fight", "Start a fight")
