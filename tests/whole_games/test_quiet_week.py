"""A week of play, judged by all that is left in the story's channel and by whose phone rang."""

from collections import Counter

from bot.common.durations import HOUR
from tests.harness.game import text_of


async def test_a_week_leaves_three_cards_and_rings_only_for_what_is_owed(followed):
    game, gm, ana, bo = followed, followed.gm, followed.ana, followed.bo
    await gm("/chapter start title:The Coil")
    before = len(game.channel.history())
    week = [
        await gm.post("Frost runs up the hatch."),
        await ana.post("I kneel beside the coil."),
        await bo.post("I hold the lamp."),
        await gm.post("It hums. [[request science vs 18]]"),
        await ana.press("5"),
        await game.pass_time(37 * HOUR),
        await bo.post("I squint at it."),
        await game.pass_time(2 * HOUR),
        await gm.post("The coil has been gnawed. [[award party 2 science study]]"),
        await ana("/practice skill:science hours:2"),
        await ana("/item add name:Rope price:2"),
        await bo("/pay to:Mara amount:3"),
        await bo("/rest kind:recreation"),
        await gm("/time advance days:2"),
        await gm("/session end"),
    ]
    ours = (m for m in game.channel.history()[before:] if m.author.bot and m.embeds)
    titles = [card.embeds[0].title for card in ours if not card.flags.ephemeral]
    assert titles == ["Roll Science, difficulty 18", "+2 Science XP for study", "Day 3"]
    # The request, Bo's reminder, and the GM's call to narrate the rolls.
    assert Counter(name for seen in week for name in seen.pinged) == {"ana": 1, "bo": 2, "gm": 1}
    aside = text_of(game.side_thread().history())
    assert all(word in aside for word in ("practice", "Rope", "pays 3", "Session 1 ends"))
    assert "Still waiting" not in aside
