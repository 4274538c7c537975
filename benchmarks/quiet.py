"""What keeps a table quiet costs, in a new campaign and in a long one with a large cast."""

import asyncio

from benchmarks.new_and_long import OTHER, compared, new_and_long
from bot.game.waits.reminding import MOST_LISTED


async def _check(bot, guild):
    return await bot.ask(guild, "check", "effort", user=OTHER, skill="science", effort=1, diff="15")


async def _buy(bot, guild):
    return await bot.ask(guild, "item add", "Rope", user=OTHER, name="Rope")


async def _answer(bot, guild):
    card = await bot.ask(guild, "request", "Roll", skill="science", diff="20", who="Rook")
    await asyncio.sleep(0.02)
    return await bot.press(guild, card, "1", "effort 1", user=OTHER)


async def _panel(bot, guild):
    return await bot.ask(guild, "play", "Rook", user=OTHER)


async def _my_games(bot, guild):
    return await bot.use(guild, "my-games:0:0:1", "play Rook", user=OTHER)


async def _recap(bot, guild):
    return await bot.ask(guild, "recap", "The story so far", user=OTHER + 1)


async def _recap_of_a_stretch(bot, guild):
    """As if the player had been away since the campaign's second entry."""
    return await bot.use(guild, "look:1:recap-screen:2", "Recap", user=OTHER)


DEEDS = {
    "/check": _check,
    "/item add, to the side thread": _buy,
    "/request, and a press on its card": _answer,
    "/play": _panel,
    "My games, on this server": _my_games,
    "/recap, for a newcomer": _recap,
    "A recap of the whole campaign, for a player": _recap_of_a_stretch,
}


async def quiet(folder):
    async with new_and_long(folder) as (bot, guilds):
        for label, deed in DEEDS.items():
            yield label, await compared(bot, guilds, deed)
        await _leave_the_gm_a_full_reminder(bot, guilds)
        yield f"/check while a reminder lists {MOST_LISTED}", await compared(bot, guilds, _check)
        yield "Errors", bot.errors


async def _leave_the_gm_a_full_reminder(bot, guilds):
    for guild in guilds:
        await bot.ask(guild, "campaign settings", absent="ask")
        for _ in range(MOST_LISTED):
            await bot.ask(guild, "request", skill="science", who="Mara", deadline="1m")
    await asyncio.sleep(80)
    overdue = [each for each in bot.messages if "Time is up" in each]
    assert len(overdue) >= len(guilds), bot.messages[-1:]
