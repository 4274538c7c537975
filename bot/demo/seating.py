"""Sets the demo's table, through the same commands that a real group would type."""

import asyncio
import random
import signal
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from bot.demo.simulation import Simulation

FOLLOW = "/story follow"
SET_UP = (
    ("gm", "/campaign create name:The Merry Dolphin starter:true"),
    ("gm", "/campaign settings joining:open"),
    ("gm", FOLLOW),
    (
        "ana",
        "/character create name:Mara skills:science 8, engineering 7, medicine 6,"
        " operations 5, diplomacy 4, fighting -2",
    ),
    ("ana", "/character trait skill:science name:chemist bonus:4"),
    (
        "bo",
        "/character create name:Jun skills:operations 8, fighting 7, athletics 6,"
        " crafts 5, business 4, science 3",
    ),
    ("gm", "/chapter start title:Waking the Dolphin"),
    ("gm", "/scene text:The Merry Dolphin's bridge, in orbit over Brelon II. Frost on every dial."),
    ("gm", "/story card"),
    (
        "gm",
        "/prompt text:Captain Bennings thumps the console, and half of it lights up. “She'll fly,"
        " if one of you can wake the drive. Then it's Tollgate or Marrow's Drift. Which?”",
    ),
)
SEATS = {
    "ana": "plays Mara",
    "bo": "plays Jun",
    "cy": "has no character yet",
    "gm": "runs the game",
}
WELCOME = "Arbiter's demo: a Bad Apple table where {}.".format(
    "; ".join(f"{seat} {role}" for seat, role in SEATS.items())
)


async def set_table(simulation: Simulation, threads: bool = True) -> None:
    """Where no thread can be shown, bookkeeping stays in the channel."""
    for seat in SEATS:
        simulation.join(seat, manager=seat == "gm")
    for seat, line in SET_UP:
        await simulation.type(simulation.members[seat], line)
        if line == FOLLOW and not threads:
            await simulation.type(simulation.members[seat], f"{FOLLOW} bookkeeping:#game")


async def host(
    seed: int | None, play: Callable[[Simulation], Awaitable[None]], threads: bool = True
) -> None:
    """Set the table, play at it, and clear it away, even when told to stop by a signal."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels it too
            # A shell starts a job in the background with SIGINT ignored, so that is set too.
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    dice = None if seed is None else random.Random(seed)
    with suppress(asyncio.CancelledError), tempfile.TemporaryDirectory("", "arbiter-demo-") as home:
        async with Simulation(Path(home), dice) as simulation:
            await set_table(simulation, threads)
            await play(simulation)
