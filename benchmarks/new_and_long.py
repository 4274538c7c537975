"""The same table in a new campaign, and in a long one with a large cast."""

from contextlib import asynccontextmanager

from benchmarks.long_story import write_story
from benchmarks.loopback import PLAYER, Bot
from benchmarks.measures import create, guild_ids

OTHER, NPCS = PLAYER + 1, 100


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
