"""Packs near their size limit: how long each thing done with one holds the event loop."""

import asyncio

from benchmarks import meter
from benchmarks.loopback import Bot, guild_ids


def _tables(word):
    rows = "\n".join([f"{word} " * 17 + "[[1d6]]"] * 100)
    return [f'[[tables]]\nname = "T{n}"\nrows = """{rows}"""' for n in range(200)]


def _markets(word):
    wares = "\n".join(f'W{n} = {{ buy = 2, sell = 1, text = "{word * 12}" }}' for n in range(100))
    places = [f'[[places]]\nname = "P{n}"\n[places.market]\n{wares}' for n in range(200)]
    ends = [(n, (n + step) % 200) for n in range(200) for step in (1, 2, 3)]
    return [*places, *(f'[[routes]]\nfrom = "P{one}"\nto = "P{other}"' for one, other in ends)]


def _cast(word):
    notes = [f'[[notes]]\ntitle = "N{n}"\ntext = "{word * 800}"' for n in range(500)]
    npcs = [f'[[npcs]]\nname = "C{n}"\nbackstory = "{word * 250}"' for n in range(200)]
    return [*notes, *npcs]


PACKS = {"200 tables": _tables, "200 markets": _markets, "500 notes and 200 NPCs": _cast}


async def _steps(bot, guild, parts):
    first, second = ("\n".join(parts(word)).encode() for word in ("dust", "rain"))
    await bot.upload(guild, "campaign pack", first, "Pack loaded")
    yield "load"
    question = await bot.upload(guild, "campaign pack", second, "Replace anything")
    await bot.press(guild, question, "Replace them", "Pack loaded")
    yield "replace"
    await bot.ask(guild, "campaign pack", "pack")
    yield "download"
    await bot.ask(guild, "undo", "Undid", until="Undid")
    yield "undo"


async def packs(folder):
    guilds, readings = guild_ids(len(PACKS)), meter.readings_in(folder)
    async with Bot("metered", folder, guilds) as bot:
        for guild, (name, parts) in zip(guilds, PACKS.items(), strict=True):
            await bot.ask(guild, "campaign create", "begins", name="Big")
            readings[meter.LONGEST], holds = 0, []
            async for step in _steps(bot, guild, parts):
                await asyncio.sleep(0.5)
                holds.append(f"{step} {readings[meter.LONGEST] * 1000:.0f}")
                readings[meter.LONGEST] = 0
            yield f"A pack of {name}: longest hold, in ms", ", ".join(holds)
