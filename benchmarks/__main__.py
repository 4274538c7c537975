import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks import measures
from benchmarks.board import board
from benchmarks.directions import directions
from benchmarks.games import games
from benchmarks.lives import lives
from benchmarks.moves import moves
from benchmarks.packs import packs
from benchmarks.quiet import quiet
from benchmarks.search import search
from benchmarks.table import table
from benchmarks.tables import tables
from benchmarks.walk.rounds import walk

MEASURES = "speed", "links", "crowd", "history", "cards", "limits", "book", "posts"
PARTS = {name: getattr(measures, name) for name in MEASURES}
PARTS |= {"games": games, "board": board, "packs": packs, "directions": directions}
PARTS |= {"quiet": quiet, "table": table, "search": search, "tables": tables, "moves": moves}
PARTS |= {"lives": lives, "walk": walk}


async def run(names):
    for name in names:
        # Beside the project: the system's scratch folder may be in memory, where fsync is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
            async for label, figure in PARTS[name](Path(folder)):
                print(f"{label:<62}{figure}", flush=True)


parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS, action="append")
asyncio.run(run(parser.parse_args().only or PARTS))
