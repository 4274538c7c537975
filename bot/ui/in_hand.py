"""The tasks that must finish before the bot stops."""

import asyncio
from typing import Any


class InHand:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def add(self, *tasks: asyncio.Task[Any]) -> None:
        for task in tasks:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def add_current(self) -> None:
        if task := asyncio.current_task():
            self.add(task)

    async def finished(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)
