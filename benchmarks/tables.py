"""Reading 600 tables, or a list of 500 prices, from a file."""

import asyncio
import json

from benchmarks import meter
from benchmarks.loopback import Bot, guild_ids

TABLES, ROWS, WARES = 600, 20, 500


def _oracles():
    def oracle(number):
        rows = [
            {"min": n * 5 + 1, "max": n * 5 + 5, "text": f"What row {n} of oracle {number} says"}
            for n in range(ROWS)
        ]
        rows[-1]["oracle_rolls"] = [{"oracle": f"o{number // 2}", "auto": True}]
        return {"_id": f"o{number}", "name": f"Oracle {number}", "rows": rows}

    oracles = {f"o{number}": oracle(number) for number in range(TABLES)}
    return json.dumps({"datasworn_version": "0.0.10", "oracles": oracles}).encode()


def _note():
    rows = "".join(f"| {n} | What **row {n}** of this table says |\n" for n in range(1, ROWS + 1))
    head = f"| d{ROWS} | Result |\n|---|---|\n"
    return "".join(f"## List {n}\n\nSome words.\n\n{head}{rows}\n" for n in range(TABLES)).encode()


def _prices(count):
    rows = "".join(f"Ware {n},{n % 9 + 1},Shelf {n // 25}\n" for n in range(count))
    return f"Name,Cost,Category\n{rows}".encode()


async def _add(bot, guild, content):
    found = await bot.upload(guild, "table add", content, f"{TABLES} tables found")
    return found, await bot.press(guild, found, f"Add all {TABLES}", "tables added")


async def tables(folder):
    guilds, readings = guild_ids(2), meter.readings_in(folder)
    async with Bot("metered", folder, guilds) as bot:
        for guild, (label, content) in zip(
            guilds, (("Datasworn", _oracles()), ("Markdown", _note())), strict=True
        ):
            await bot.ask(guild, "campaign create", "begins", name="Big")
            readings[meter.LONGEST] = 0
            found, added = await _add(bot, guild, content)
            await asyncio.sleep(0.5)
            times = f"read {found.seconds:.2f} s, add {added.seconds:.2f} s"
            hold = f"longest hold {readings[meter.LONGEST] * 1000:.0f} ms"
            yield f"{TABLES} tables of {ROWS} rows, as {label}", f"{times}, {hold}"
        loaded = await bot.upload(guilds[0], "market load", _prices(WARES), "Ware")
        yield f"A price list of {WARES} items", f"{loaded.seconds * 1000:.0f} ms"
        yield "Errors", bot.errors
