import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks import measures
from benchmarks.board import board
from benchmarks.games import games
from benchmarks.packs import packs
from benchmarks.search import search
from benchmarks.tables import tables
from benchmarks.walk.rounds import walk

MEASURES = "speed", "links", "crowd", "history", "cards", "limits", "book", "posts"
PARTS = {name: getattr(measures, name) for name in MEASURES}
PARTS |= {part.__name__: part for part in (games, board, packs, search, tables, walk)}


async def run(names):
    for name in names:
        # Beside the project: the system's scratch folder may be in memory, where fsync is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
            async for label, figure in PARTS[name](Path(folder)):
                print(f"{label:<62}{figure}", flush=True)


parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS, action="append")
asyncio.run(run(parser.parse_args().only or PARTS))
