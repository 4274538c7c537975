"""Roll a life, as players and GMs meet it."""

import json

import pytest

from tests.adventurer.test_lives import SPACERS
from tests.game_files.examples import TRADERS, as_file, found
from tests.harness import stored
from tests.harness.panel import Thumb

SEVENS = [3, 4] * 6
A_GOOD_TERM = 5, 5, 5, 5, 1, 5, 5, 1, 2  # gets in, survives, an event, a commission, no promotion


@pytest.fixture
async def ana(game):
    """She has grown up, and is to choose a career."""
    await game.gm("/campaign create name:Vale ruleset:adventurer")
    thumb = Thumb(game.ana)
    await thumb.play()
    game.dice.load(*SEVENS)
    await thumb.press("Roll a life", "On a hill farm")
    return thumb


async def finish(game, ana):
    game.dice.load(*A_GOOD_TERM, 1, 1, 4, 4, 3)
    await ana.press("Soldier", "Specialist", "Muster out", "No cash")


async def careers_screen(game):
    gm = Thumb(game.gm)
    await gm.play()
    await gm.press("Prepare", "Careers")
    return gm


async def test_each_career_shows_its_chances(ana):
    assert "get in 92% · survive 72% · commission 58%" in ana.shown


async def test_only_the_finished_life_is_told_to_the_table_and_rings_nobody(game, ana):
    await finish(game, ana)
    assert not any("Soldier" in each["text"] for each in game.journal())
    seen = await ana.fill("Save", name="Mara")
    assert "Sergeant, age 22: Soldier for 4 years." in seen.public
    assert "Held a ford all night" in seen.public
    assert "Has: Spear, Leather jack, Sword, 0 Credits" in seen.public
    assert (len([m for m in seen.messages if not m.flags.ephemeral]), seen.pinged) == (1, set())
    assert "Grew up on a hill farm." in await game.bo("/sheet character:Mara")
    assert "Sword (damage 3d6, Sword)" in await game.ana.suggestions(
        "/fight attack target:x weapon:"
    )


async def test_leaving_or_a_restart_or_undo_takes_no_dice_back(game, ana):
    game.dice.load(5, 5, 1, 1, 2)
    before = (await ana.press("Soldier")).text
    await game.restart()
    assert "nothing to undo" in await game.ana.refused("/undo")
    rolled = game.dice.rolled
    await ana.play()
    assert (await ana.press("Roll a life")).text == before
    assert game.dice.rolled == rolled


async def test_a_button_from_an_earlier_step_rolls_nothing(game, ana):
    game.dice.load(*A_GOOD_TERM)
    await ana.press("Soldier")
    rolled = game.dice.rolled
    assert "nothing was rolled" in await game.ana.press_stale("Sailor")
    assert game.dice.rolled == rolled


async def test_a_gm_sees_how_many_lives_were_begun_and_all_their_rolls(game, ana):
    game.dice.load(1, 1)
    await ana.press("Courtier", "Start again")
    game.dice.load(*[6] * 12)
    await ana.press("Give it up")
    gm = await careers_screen(game)
    assert "ana has begun 2 lives" in gm.shown
    assert "turned away as a Courtier. · 2d6 (1, 1) = 2, needing 8" in await gm.press(
        "ana's life 1"
    )
    assert "Str (6, 6)" in await (await careers_screen(game)).press("ana's life 2")
    assert "Courtier" not in await game.bo("/log")
    assert "cannot be undone" in await game.ana.refused("/undo")


async def test_the_rolls_of_a_saved_life_are_for_its_player_and_the_gms(game, ana):
    await finish(game, ana)
    await ana.fill("Save", name="Mara")
    assert "saved as Mara" in await game.gm.press("GM: the rolls")
    assert "Only its player and the GMs" in await game.bo.refused(game.bo.press("GM: the rolls"))


async def test_a_player_can_neither_undo_nor_retype_a_saved_life(game, ana):
    await finish(game, ana)
    await ana.fill("Save", name="Mara")
    assert "a roll of the dice" in await game.ana.refused("/undo")
    assert "only a GM" in await game.ana.refused("/character edit stats:FFFFFF")
    assert "backstory" in await game.ana("/character edit backstory:In my own words.")
    assert "build" in await game.gm("/character edit character:Mara stats:Str 8")


async def test_a_name_that_is_taken_loses_nothing(game, ana):
    await game.bo("/character create name:Mara skills:Sword-1")
    await finish(game, ana)
    asked = await ana.press("Save")
    assert asked.form["name"]
    assert "already a Mara" in await game.ana.refused(game.ana.submit(asked, name="Mara"))
    assert (
        "Joins the story"
        in (await game.ana.submit(await game.ana.press("Try again"), name="Moll")).public
    )


async def test_a_gm_gets_an_npc_of_any_career_in_one_press(game, ana):
    gm = await careers_screen(game)
    for career in ("Sorcerer", "Soldier", "Vagabond"):
        seen = await game.gm.press(career, on=gm.panel)
        assert (f": {career} for " in seen.private, seen.public) == (True, "")
    npcs = [d for ref, d in stored.documents(game.file).items() if ref.startswith("character/")]
    assert len({each["name"] for each in npcs if each["owner"] is None}) == 3


async def test_a_life_goes_with_an_export_and_with_forget_me(game, ana):
    game.dice.load(*A_GOOD_TERM)
    before = (await ana.press("Soldier")).text
    (content,) = (await (await game.gm("/campaign export format:json")).files()).values()
    copy = game.guild.create_text_channel("copy")
    await game.gm.at(copy)("/campaign import name:Copy", file=("a.json", content))
    there = Thumb(game.ana.at(copy))
    await there.play()
    assert (await there.press("Roll a life")).text == before
    await ana.play()
    await ana.press("Roll a life", "Start again", "Give it up")
    await game.ana("/forget-me")
    await game.ana.press("Erase it all")
    assert "Held a ford" not in json.dumps(
        [stored.documents(game.file), game.journal()], default=str
    )
    assert not any(ref.startswith("lives/") for ref in stored.documents(game.file))


async def test_new_careers_end_a_life_that_they_do_not_fit(game, ana):
    game.dice.load(*A_GOOD_TERM)
    await ana.press("Soldier")
    preview = await game.gm("/campaign rules", file=as_file(SPACERS.source))
    assert "The careers are Marine, Trader, Surveyor and Drifter. Their skills: Admin" in preview
    assert "must start again" in preview
    await game.gm.press("Use these rules")
    assert "cannot go on" in await ana.press("Service")
    assert "In the belt" in await ana.press("Start again")


async def test_a_game_with_no_careers_offers_none(game):
    await found(game, TRADERS)
    assert "Roll a life" not in await game.ana("/play")
    assert "has no careers" in await game.ana.refused(game.ana.use_control("life:1"))


async def test_a_newcomers_story_is_told_when_they_get_a_seat(game, ana):
    await game.gm("/campaign settings joining:ask")
    await finish(game, ana)
    assert "Held a ford" not in (await ana.fill("Save", name="Mara")).public
    assert "Held a ford all night" in (await game.gm.press("Accept")).public
