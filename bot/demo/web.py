"""The demo's table in simcord's browser preview."""

import asyncio
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from functools import partial

import simcord
from simcord.preview import Preview

from bot.config import StartupError
from bot.demo import page
from bot.demo.seating import WELCOME, host
from bot.demo.simulation import Simulation
from bot.demo.terminal import Terminal

GUIDE = """\
There, write a post or type / for the commands, and change seats with "Viewing as".
Here, "wait 2 days" lets time pass, for nudges and deadlines, and "help" lists the rest.
Ctrl-C or "quit" ends the demo. Nothing is kept."""


class Prompt(Terminal):
    """The prompt beside the page, which by itself can neither pass time nor restart the bot."""

    def __init__(self, simulation: Simulation, preview: Preview) -> None:
        super().__init__(simulation)
        self._preview = preview

    async def run(self) -> None:
        self._screen.say(f"{WELCOME}\nOpen {self._preview.url}", "bold")
        self._screen.say(GUIDE)
        # With no keyboard attached the input ends at once, and the page plays on.
        if await self._converse():
            await self._preview.close()

    async def _show_news(self, member: simcord.MemberActor) -> None:
        self._preview.capture_time = _now(self._simulation)
        with suppress(simcord.SetupError):  # the page is busy with a press, and redraws after it
            await self._preview.refresh()


def _now(simulation: Simulation) -> datetime:
    return datetime.fromtimestamp(simulation.now(), UTC)


async def _keep_time(simulation: Simulation, preview: Preview) -> None:
    """The page counts "5 minutes ago" from a clock that would otherwise stand still."""
    while True:
        preview.capture_time = _now(simulation)
        await asyncio.sleep(0.5)


async def _serve(port: int | None, simulation: Simulation) -> None:
    page.mend(simulation)
    async with AsyncExitStack() as stack:
        try:
            preview = simulation.env.preview(
                simulation.channel,
                viewers=list(simulation.members.values()),
                layout="channel",
                presentation_time=_now(simulation),
                port=port,
            )
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            raise StartupError(f"Cannot open the demo's page: {error}.") from None
        group = await stack.enter_async_context(asyncio.TaskGroup())
        for chore in (Prompt(simulation, preview).run(), _keep_time(simulation, preview)):
            stack.callback(group.create_task(chore).cancel)
        await preview.wait_closed()


async def play(seed: int | None = None, port: int | None = None) -> None:
    await host(seed, partial(_serve, port), threads=False)
