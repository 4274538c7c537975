"""Plays until it is killed, announcing each commit: python -m tests.faults.writer FOLDER."""

import asyncio
import os
import sys
from itertools import count
from pathlib import Path

from db.batch import Batch, Stored
from tests.db.writing import add_one, started

GUILDS = (1, 2, 3)


async def play(store, guild):
    while True:
        total = await add_one(store, guild)
        os.write(1, f"{guild} {total}\n".encode())  # in one piece, whenever the kill comes


async def set_timers(store):
    for guild in count(max(store.guilds(), default=0) + 100):
        async with store.open(guild) as file:
            await store.commit(guild, file, Batch({(1, "timer/1"): Stored("0", due=5)}))


async def main():
    async with started(Path(sys.argv[1])) as store:
        await asyncio.gather(set_timers(store), *(play(store, guild) for guild in GUILDS))


if __name__ == "__main__":
    asyncio.run(main())
