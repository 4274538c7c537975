"""A split party, votes and directions in the book."""

import pytest

from bot.common.durations import DAY
from tests.harness.books import both_readings, in_order
from tests.harness.threads import newest_thread
from tests.prep.samples import upload


@pytest.fixture
async def game_with_rats(followed):
    await followed.gm("/character create name:Rat skills:fighting 2 npc:true")
    await followed.gm.post("The inn is loud.")
    return followed


async def split(game, text="The cellar. It drips.", thread="public"):
    await game.gm(f"/scene text:{text} who:Mara thread:{thread}")
    return newest_thread(game)


async def test_a_fight_begins_and_ends_after_the_posts_that_say_so(game_with_rats):
    gm = game_with_rats.gm
    await gm.post("Rats! [[fight Rat x2]]")
    await gm.post("They run. [[fight ends]]")
    for text in await both_readings(gm):
        assert in_order(text, "Rats!", "A fight begins", "They run.", "The fight is over")


async def test_a_post_just_after_a_command_stays_after_it(game_with_rats):
    gm = game_with_rats.gm
    await gm("/fight start foes:Rat")
    await gm.post("Squeak.")
    await gm("/fight end")
    await gm.post("Silence.")
    for text in await both_readings(gm):
        assert in_order(text, "A fight begins", "Squeak.", "The fight is over", "Silence.")


async def test_a_vote_has_its_choices_and_its_result(followed):
    await followed.gm.post("Where next? [[vote North; South]]")
    await followed.ana.post("I vote for South.")
    await followed.bo.press("South")
    for text in await both_readings(followed.ana):
        assert in_order(text, "Where next?", "North or South?", "I vote", "The vote goes to South.")


async def test_a_tie_is_told_with_the_gms_choice(followed):
    await followed.gm("/prompt text:Which way? choices:North; South")
    await followed.ana.press("North")
    await followed.bo.press("South")
    await followed.gm.press("Choose North")
    for text in await both_readings(followed.ana):
        assert in_order(text, "Which way?", "tied between North and South", "North it is.")


@pytest.mark.parametrize(
    ("thread", "summary", "is_told"),
    [("private", "", False), ("private", "text:She is wet.", True), ("public", "", True)],
)
async def test_a_bare_return_is_told_only_if_the_scene_is(followed, thread, summary, is_told):
    await split(followed, thread=thread)
    await followed.gm(f"/scene close:True {summary}")
    for text in await both_readings(followed.bo):
        assert ("Mara is back." in text) == is_told


@pytest.mark.parametrize("prose", ["", "text:The lamp dies."])
async def test_a_scene_is_named_once_and_its_fight_is_in_one_piece(game_with_rats, prose):
    game = game_with_rats
    await game.cy("/character create name:Kit skills:science 8")
    await game.gm("/campaign seat", player=game.cy.member)
    below = game.gm.at(await split(game))
    await below.post("Rats! [[fight Rat x2]]")
    await game.gm("/scene text:The road")
    await game.bo.post("I walk on.")
    await below(f"/scene who:Mara, Kit {prose}")
    await game.pass_time(DAY)
    await below.post("They run. [[fight ends]]")
    for text in await both_readings(game.bo):
        assert in_order(text, "Mara: The cellar", "It drips.", "Rats!", "is over", "I walk on.")
        assert text.count("The cellar") == 1
        assert "A scene for" not in text
        assert ("The lamp dies." in text) == bool(prose)


async def test_a_journey_in_a_private_scene_is_not_told_even_to_one_who_asks_there(followed):
    await followed.gm("/campaign pack", file=upload())
    await followed.gm.post("The quay is loud.")
    hidden = await split(followed, thread="private")
    await followed.gm.at(hidden)("/travel to:Pass")
    assert "reaches Pass" in await followed.gm.at(hidden).press("Arrive")
    for reader in (followed.bo, followed.ana.at(hidden)):
        for text in await both_readings(reader):
            story, _, places = text.partition("The map")
            assert not any(part in story for part in ("out for Pass", "reaches Pass", "Thin air"))
            assert (
                "The party is here" in places.partition("Crates and gulls")[0].rpartition("Quay")[2]
            )
