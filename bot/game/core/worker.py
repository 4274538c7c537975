"""The thread on which long jobs run, away from the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.common.steps import Steps
from db.errors import translating_errors

T = TypeVar("T")

_TURN_SECONDS = 0.02


class Worker:
    """One thread on which jobs take short turns, so that none waits for another to finish.

    More threads would be no faster, and each would compete with the event loop for the GIL.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="files")

    async def call(self, job: Callable[[], T]) -> T:
        """Run a short job, after those that are already queued."""
        with translating_errors():
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def run(self, steps: Steps[T]) -> T:
        results: list[T] = []

        def take_turn() -> None:
            ends = time.monotonic() + _TURN_SECONDS
            try:
                while time.monotonic() < ends:
                    next(steps)
            except StopIteration as end:
                results.append(end.value)

        while not results:
            await self.call(take_turn)
        return results[0]
