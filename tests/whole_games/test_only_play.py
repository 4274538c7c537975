"""A whole chapter of each game, with no command but /play."""

import pytest

from bot.common.durations import DAY
from tests.harness.panel import Thumb


@pytest.fixture
def thumbs(game, monkeypatch):
    typed = game.type

    def only_play(member, line, *args, **options):
        assert line == "/play"
        return typed(member, line, *args, **options)

    monkeypatch.setattr(game, "type", only_play)
    game.date_messages()
    return map(Thumb, (game.gm, game.ana, game.bo))


async def found(gm, ruleset):
    await gm.play()
    await gm.fill("Start a campaign", name="Ours", game=ruleset)


async def open_the_chapter(gm, *way_there):
    await gm.play()
    await gm.press(*way_there)
    assert "Session 1 begins with it" in await gm.fill("Start a chapter", title="The Coil")
    await gm.fill("Set the scene", text="A dark hold")


async def prompt_and_answer(gm, ana, bo):
    await gm.play()
    await gm.fill("Ask for posts", text="Something hums.")
    await ana.play()
    with ana.at_most(2):
        await ana.fill("Post (#", text="I listen.")
    assert (await bo.player.post("I keep watch.")).pinged == {"gm"}


async def end_the_chapter(gm):
    await gm.play()
    await gm.press("Sessions")
    await gm.fill("End the session")
    await gm.play()
    await gm.fill("Start a session")
    await gm.play()
    await gm.press("Session")
    ended = await gm.fill("End the chapter", also="Mara")
    assert "Chapter 1: The Coil ends in success" in ended.public


async def test_bad_apple(game, thumbs):
    gm, ana, bo = thumbs
    await found(gm, "Bad Apple")
    await ana.play()
    await ana.fill("Build my own", name="Mara")
    await ana.press("Science", "Level 8", "Engineering", "Level 1", "Save")
    await bo.play()
    await bo.press("Cal Brandt")
    await open_the_chapter(gm)
    await prompt_and_answer(gm, ana, bo)

    assert "A dark hold" in await ana.play()
    game.dice.load(3, 3, 6, 6)
    with ana.at_most(4):
        rolled = await ana.press("Roll", "Science 8", "Challenging", "7 · 83%")
    assert "Science 8 + effort 7 + 2d6 (3, 3) − difficulty 20 = +1" in rolled.public
    await game.restart()
    await ana.play()
    with ana.at_most(2):
        assert "effort 7 + 2d6 (6, 6) − difficulty 20" in (await ana.press("Again")).public

    await gm.play()
    with gm.at_most(4):
        await gm.fill("Ask for a roll", skill="Fighting, Science", diff="Intermediate")
    for player, skill in ((ana, "Science 8"), (bo, "Fighting 8")):
        await player.play()
        with player.at_most(2):
            assert f"{skill} + effort 2" in (await player.press("Roll Fighting or", "2")).public
        assert "You owe" not in player.panel

    await gm.play()
    with gm.at_most(4):
        await gm.fill("Damage or heal", who="Mara", amount="−3")
    await gm.play()
    with gm.at_most(5):
        await gm.press("Award")
        await gm.fill("Give XP", who="The whole party", skill="Science", xp="4")
    await ana.play()
    with ana.at_most(2):
        await ana.press("Rest", "Entertainment, 4 h")
    assert [game.sheet("Mara")[pool] for pool in ("health", "effort")] == [17, 50]
    await ana.play()
    with ana.at_most(3):
        await ana.press("Train", "Engineering 1", "2 h")
    await ana.play()
    with ana.at_most(3):
        await ana.press("Train", "Advance Engineering to 2 · 3 XP")
    assert game.sheet("Mara")["skills"]["Engineering"] == 2

    await game.pass_time(DAY)
    await gm.play()
    await gm.press("Pass time")
    assert "Cal Brandt: Effort 48 → 50" in (await gm.fill("Rest the party")).public
    await end_the_chapter(gm)
    await ana.play()
    with ana.at_most(3):
        await ana.press("Train", "Learn Crafts", "Learn it")
    assert game.sheet("Mara")["skills"]["Crafts"] == 1


async def test_adventurer(game, thumbs):
    gm, ana, bo = thumbs
    await found(gm, "Adventurer")
    await ana.play()
    game.dice.load(*[4, 5] * 6)
    await ana.fill("Build my own", name="Mara", skills="Sword-1, Ride-0")
    await bo.play()
    await bo.press("Wren")
    await open_the_chapter(gm)
    await prompt_and_answer(gm, ana, bo)

    await ana.play()
    game.dice.load(4, 4, 1, 1)
    with ana.at_most(4):
        rolled = await ana.press("Roll", "Sword 1", "Difficult", "Roll · 28%")
    assert "2d6 (4, 4) + Sword 1 − Difficult 2" in rolled.public
    await ana.play()
    with ana.at_most(2):
        assert "2d6 (1, 1) + Sword 1 − Difficult 2" in (await ana.press("Again")).public

    await gm.play()
    with gm.at_most(4):
        asked = await gm.fill("Ask for a roll", skill="Ride", stat="Dex", diff="Easy (+4), but")
    assert "Roll Ride with Dex, difficulty hidden" in asked.public
    await ana.play()
    with ana.at_most(2):
        assert "Ride 0 + Dex 1" in (await ana.press("Roll Ride", "Roll")).public
    await gm.play()
    with gm.at_most(4):
        assert "End −4 (9 → 5)" in await gm.fill(
            "Damage or heal", who="Mara", stat="End", amount="−4"
        )
    await gm.play()
    with gm.at_most(5):
        await gm.press("Award")
        await gm.fill("Give skill points", who="Mara, Wren", points="2")
    await end_the_chapter(gm)

    await ana.play()
    game.dice.load(6, 6)
    with ana.at_most(3):
        await ana.press("Train", "Sword 1 → 2", "Roll")
    assert game.sheet("Mara")["skills"]["Sword"] == 2


async def test_a_rolled_life_plays_a_chapter_and_advances(game, thumbs):
    gm, ana, bo = thumbs
    await found(gm, "Adventurer")
    await ana.play()
    game.dice.load(*[4, 5] * 6)
    await ana.press("Roll a life", "On a hill farm")
    game.dice.load(4, 4, 4, 4, 1, 1, 1, 4, 4)
    await ana.press("Ranger", "Specialist")
    for ageing in ((), (), (2, 2)):
        await game.restart()
        game.dice.load(4, 4, 1, 3, 5, *ageing, 4, 4)
        await ana.press("Another term", "Service")
    assert "Age tells: Str 9 → 8" in ana.shown
    game.dice.load(3, 3, 1, 4)
    await ana.press("Muster out", "2 in cash")
    assert "Ranger, age 34: Ranger for 16 years." in (await ana.fill("Save", name="Mara")).public
    await bo.play()
    await bo.press("Wren")
    await open_the_chapter(gm)
    await prompt_and_answer(gm, ana, bo)

    await ana.play()
    assert "+ Bow 2" in (await ana.press("Roll", "Bow 2", "Difficult", "Roll ·")).public
    await gm.play()
    await gm.press("Award")
    await gm.fill("Give skill points", who="Mara", points="5")
    await end_the_chapter(gm)
    await ana.play()
    await ana.press("Train")
    assert [label[:3] for label in ana.labels if label[:3] in ("Str", "Dex")] == ["Dex"]
    game.dice.load(6, 6)
    await ana.press("Bow 2 → 3", "Roll")
    assert game.sheet("Mara")["skills"]["Bow"] == 3


async def test_bricks(game, thumbs):
    gm, ana, bo = thumbs
    await found(gm, "Bricks")
    await ana.play()
    gear = {"held": "sword, shield", "worn": "printed armour, helmet"}
    await ana.fill("Build my own", name="Mara", type="Fighter", **gear)
    await bo.play()
    await bo.press("Old Mortar")
    await open_the_chapter(gm, "Sessions")  # nothing asks for one, since it pays nothing
    await gm.press("Prep")
    await gm.fill("New NPC", name="Grub", type="Rogue", held="dagger")
    await prompt_and_answer(gm, ana, bo)

    await gm.play()
    await gm.press("Fight")
    await gm.fill("Start turns", npcs="Grub")
    await gm.play()
    with gm.at_most(4):
        await gm.press("Fight")
        await gm.fill("Land hits", target="Mara", hits="2")
    await ana.play()
    with ana.at_most(2):
        await ana.press("Block ", "Block with shield")
    await ana.play()
    game.dice.load(6, 1)
    with ana.at_most(4):
        assert "Mara lands 2 hits on Grub" in (await ana.fill("Attack", target="Grub")).public
    await gm.play()
    with gm.at_most(2):
        await gm.press("Block ", "Discard dagger")
    await bo.play()
    assert "Casts Sleep" in (await bo.fill("Cast", spell="Sleep", target="Mara")).public
    game.dice.load(4)
    await ana.play()
    with ana.at_most(4):
        assert "Success" in (await ana.fill("Work", task="Bar the door", diff="4")).public

    await gm.play()
    await gm.press("Fight", "End turns")
    await gm.play()
    await gm.press("Fight")
    assert "Repaired" in (await gm.fill("Repair")).public
    await end_the_chapter(gm)
