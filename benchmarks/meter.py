"""How long a bot's event loop is held, in a file that the bot and the benchmark both map."""

import mmap
import selectors
import time
from pathlib import Path

LONGEST, TOTAL = range(2)  # seconds of the loop thread's own CPU, which other work cannot inflate
SIZE = 16


def readings_in(folder):
    path = Path(folder) / "meter"
    if not path.exists():
        path.write_bytes(bytes(SIZE))
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), SIZE)).cast("d")


def install(folder):
    """The loop polls its selector once a turn, so whatever lies between two polls held it."""
    readings = readings_in(folder)

    class Metered(selectors.DefaultSelector):
        woke = None

        def select(self, timeout=None):
            held = time.thread_time() - self.woke if self.woke else 0
            readings[LONGEST] = max(readings[LONGEST], held)
            readings[TOTAL] += held
            events = super().select(timeout)
            self.woke = time.thread_time()
            return events

    selectors.DefaultSelector = Metered
