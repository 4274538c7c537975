"""What joining, scenes and whispers cost, in a new campaign and in a long one."""

from benchmarks.new_and_long import OTHER, compared, new_and_long

STRANGER = OTHER + 1


async def _welcome(bot, guild):
    return await bot.ask(guild, "play", "Build a character", user=STRANGER)


async def _list(bot, guild):
    return await bot.ask(guild, "campaign list", "Games on this server", user=STRANGER)


async def _seat(bot, guild):
    await bot.use(guild, "apply-now:1:1", "asked for a seat", user=STRANGER)
    return await bot.use(guild, "seat-withdraw:1:1", "withdrawn", user=STRANGER)


async def _remove(bot, guild):
    answer = await bot.use(guild, f"seat-remove:1:{OTHER}", "is removed")
    await bot.use(guild, f"seat-give:1:{OTHER}", "has a seat")
    return answer


async def _split(bot, guild):
    answer = await bot.ask(guild, "scene", "is open", text="A cellar", who="Rook", thread="public")
    await bot.ask(guild, "scene", "is closed", text="Nothing.", close=True)
    return answer


async def _pause(bot, guild):
    answer = await bot.ask(guild, "story pause", "Paused", user=OTHER)
    await bot.ask(guild, "story resume", "goes on")
    return answer


DEEDS = {
    "/play, for a newcomer": _welcome,
    "/campaign list": _list,
    "Asking for a seat, and withdrawing": _seat,
    "Removing a player, and seating them again": _remove,
    "Opening a scene's thread, and closing it": _split,
    "Pausing, and resuming": _pause,
}


async def table(folder):
    async with new_and_long(folder) as (bot, guilds):
        for guild in guilds:
            await bot.ask(guild, "campaign gm", "GM")  # or everyone here would be one
            await bot.ask(guild, "session start", "Session")
        for label, deed in DEEDS.items():
            yield label, await compared(bot, guilds, deed)
        yield "Errors", bot.errors
