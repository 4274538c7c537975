"""The same table in a new campaign, and in a long one with a large cast."""

import asyncio
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.long_story import POSTS, write_story
from benchmarks.loopback import PLAYER, Bot
from benchmarks.measures import create, guild_ids

OTHER, NPCS = PLAYER + 1, 100
ROUNDS, EACH = 3, 15


@asynccontextmanager
async def new_and_long(folder):
    """Yields the bot and the two guilds. In each, the channel is followed and OTHER plays Rook."""
    guilds = new, long = guild_ids(2)
    await write_story(folder, long)
    async with Bot("arbiter", folder, guilds) as bot:
        await create(bot, new)
        for guild in guilds:
            await bot.ask(guild, "character create", user=OTHER, name="Rook", skills="science 8")
            for stat in ("Max Effort", "Effort"):
                await bot.ask(guild, "adjust", stat=stat, amount=9000, character="Rook")
            await bot.ask(guild, "story follow", "the story")
        for number in range(NPCS):
            await bot.ask(long, "character create", name=f"Guard {number} npc:True")
        yield bot, guilds


async def compared(bot, guilds, deed):
    answers, work = ({guild: [] for guild in guilds} for _ in range(2))
    requests = bot.other_requests
    for guild in guilds * ROUNDS:
        before = await bot.processor_seconds()
        for _ in range(EACH):
            answers[guild].append((await deed(bot, guild)).seconds * 1000)
            await asyncio.sleep(0.04)
        work[guild].append((await bot.processor_seconds() - before) / EACH * 1000)
    small, large = (median(work[guild]) for guild in guilds)
    each = (bot.other_requests - requests) / (2 * ROUNDS * EACH)
    return (
        f"answer {median(answers[guilds[0]]):.1f} ms, work {small:.1f} ms, {large / small:.2f}x"
        f" with {POSTS:,} posts and {NPCS} NPCs, {each:.1f} requests"
    )
