"""A chapter with a fight in which, after the first day, everyone only writes."""

from bot.common.durations import DAY, HOUR
from tests.harness import fights
from tests.harness.posts import markdown_story, rolls


async def test_a_chapter_is_played_by_writing(game):
    await fights.arm(game, "bad-apple")
    await game.follow()
    await game.gm("/clock add name:Alarm size:4")
    await game.gm("/chapter start title:The Coil")
    gm, ana, bo = game.gm, game.ana, game.bo  # cy, who plays Kit, is never heard from again
    await game.pass_time(DAY)
    used_before = len(game.env.backend.interactions)

    await gm.post("Who has come to see you go?")
    await ana.post("My sister.")
    await bo.post("Nobody.")
    assert (await game.pass_time(37 * HOUR)).pinged == {"cy"}
    await game.pass_time(12 * HOUR)
    assert (await game.pass_time(37 * HOUR)).pinged == {"gm"}

    await gm.post("The coil screams. [[tick Alarm]] [[request science vs 15]]")
    await ana.post("I read the dials. [[science 7]]")
    await bo.post("I haul the lever with all I have.")
    async with game.down(2 * HOUR):
        pass
    assert "Rolled for their post" in game.on_return
    assert (await game.pass_time(2 * DAY)).pinged == {"gm"}
    assert len(rolls(game)) == 3

    await gm.post("It holds. [[award Mara 3 science trial]] Then, boarders! [[fight Raider x2]]")
    game.dice.load(6, 6, 1, 1)
    await ana.post("I lunge. [[attack Raider 1 effort 9]]")
    await bo.post("I tip the crates over.")
    assert "Kit is marked as away" in await game.pass_time(2 * DAY + HOUR)
    game.dice.load(1, 1, 6, 6)
    await gm.post(
        "One trips. [[Raider 1 -12 health]]" if game.sheet("Raider 1")["health"] else "Hm."
    )
    await gm.post("The other swings. [[Raider 2 attacks Mara]]")
    async with game.down(HOUR):
        await game.post(ana.member, "I duck. [[defend 3]]")
    assert "Raider 2 misses Mara" in game.on_return
    await ana.post("I keep him busy. [[pass]]")
    game.dice.load(6, 6, 1, 1)
    await bo.post("Now. [[attack 9]]")
    if not fights.fight(game)["ended_by"]:
        await gm.post("He yields. [[fight ends]]")

    await gm.post("You sail on. [[give Jun Cutlass]] [[2 days pass]] [[session ends]]")
    await gm.post("Port at last. [[session starts]]")
    await ana.post("I go ashore.")
    assert "Chapter 1: The Coil ends in success" in await gm.post("Home. [[chapter ends]]")

    assert len(game.env.backend.interactions) == used_before
    assert [game.sheet(name)["skill_points"] for name in ("Mara", "Jun", "Kit")] == [4, 3, 0]
    assert game.sheet("Mara")["effort"] == 50
    assert not any("effort 0" in roll for roll in rolls(game))
    story = await markdown_story(game)
    assert "It holds. Then, boarders!" in story
    assert not any(word in story for word in ("[[tick", "[[award", "[[attack", "[[pass"))
