"""A fight of 20 minifigs on a board: drawing it, and what that costs the event loop."""

import asyncio
import time
from itertools import cycle
from statistics import median

from benchmarks import meter
from benchmarks.loopback import Bot, guild_ids
from bot.rules.board import Board
from bot.rules.bricks import baseplate
from bot.rules.bricks.ruleset import Bricks
from bot.rules.combat import Standee
from bot.rules.ruleset import Maker

FIGURES = 20
GEAR = {
    "fighter": "printed armour, two-part helmet, lance, horse",
    "wizard": "wizard's hat, beard, staff, cape, gem",
    "rogue": "hood, bow, potion",
    "townie": "hat, hammer",
}


def _drawing_times():
    plate = Board(width=32, height=32, walls=[((4, 16), (20, 16))])
    sheets = (Bricks().build(kind, gear, "", Maker.NPC).sheet for kind, gear in cycle(GEAR.items()))
    spots = plate.ground().line_up(FIGURES, top=True, taken=[])
    standees = [Standee(next(sheets), "Orc", spot, "F1", False, True, False) for spot in spots]
    for _ in range(30):
        started = time.perf_counter()
        baseplate.png(plate, standees)
        yield (time.perf_counter() - started) * 1000


async def board(folder):
    times = list(_drawing_times())
    yield (
        f"Drawing {FIGURES} figures",
        f"median {median(times):.0f} ms, slowest {max(times):.0f} ms",
    )
    (guild,), readings, holds = guild_ids(1), meter.readings_in(folder), []
    async with Bot("metered", folder, [guild]) as bot:
        await bot.ask(guild, "campaign create", "begins", name="Castle", ruleset="bricks")
        for kind, gear in GEAR.items():
            await bot.ask(guild, "minifig create", "NPC", name=kind, type=kind, gear=gear, npc=True)
        sides = {"foes": "fighter x5, wizard x5", "who": "rogue x5, townie x5"}
        await bot.ask(guild, "fight start", until="Round 1", board="32x32", **sides)
        for _ in range(10):
            await asyncio.sleep(0.5)
            readings[meter.LONGEST] = 0
            await bot.ask(guild, "fight show", until="Round 1")
            holds.append(readings[meter.LONGEST] * 1000)
        yield "/fight show for them: longest hold of the event loop", f"{max(holds):.0f} ms"
