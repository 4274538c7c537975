"""What posts with directions cost, in a new campaign and in a long one with a large cast."""

import asyncio
from statistics import median

from benchmarks.long_story import POSTS
from benchmarks.loopback import PLAYER
from benchmarks.new_and_long import NPCS, OTHER, new_and_long

ROUNDS, EACH = 3, 20
PROSE = "She lays her palm on the coil, and it is quite cold. " * 15
# By label: the posts of one exchange, each with its author, and a word of its cards.
EXCHANGES = {
    "A GM's post, and the answer": ([(PLAYER, ""), (OTHER, "")], ""),
    "[[award Rook 1 science study]]": ([(PLAYER, "[[award Rook 1 science study]]")], "XP"),
    "[[Rook +1 credits]]": ([(PLAYER, "[[Rook +1 credits]]")], "Credits"),
    "[[give Rook Rope]]": ([(PLAYER, "[[give Rook Rope]]")], "Rope"),
    "[[request Rook science vs 20]], and [[science 1]]": (
        [(PLAYER, "[[request Rook science vs 20]]"), (OTHER, "[[science 1]]")],
        "Science",
    ),
    "An unclear direction": ([(PLAYER, "[[award Rok 1 science study]]")], "did you mean"),
}


async def directions(folder):
    async with new_and_long(folder) as (bot, (new, long)):
        for label, (posts, word) in EXCHANGES.items():
            costs, requests = {new: [], long: []}, bot.other_requests
            for guild in (new, long) * ROUNDS:
                bot.messages.clear()
                costs[guild].append(await _cost(bot, guild, posts))
                assert word in "".join(bot.messages), bot.messages[-1:]
            small, large = median(costs[new]), median(costs[long])
            each = (bot.other_requests - requests) / (2 * ROUNDS * EACH)
            against = f"{large / small:.2f}x with {POSTS:,} posts and {NPCS} NPCs"
            yield label, f"{small:.1f} ms, {against}, {each:.1f} requests"
        yield "Errors", bot.errors


async def _cost(bot, guild, posts):
    """Milliseconds of processor time for one exchange."""
    before = await bot.processor_seconds()
    for _ in range(EACH):
        for user, brackets in posts:
            await bot.post(guild, f"{PROSE}{brackets}", user)
            await asyncio.sleep(0.04)
    return (await bot.processor_seconds() - before) / EACH * 1000
