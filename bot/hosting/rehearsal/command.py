"""Running a rehearsal, and telling the host how it went. It opens no session and no file."""

import asyncio
import signal
from collections import Counter
from contextlib import suppress

import discord
from discord.ext import commands

from bot.common.display import counted
from bot.config import Settings, StartupError
from bot.hosting.rehearsal.place import Place, channel_id, find
from bot.hosting.rehearsal.props import Props
from bot.hosting.rehearsal.reasons import in_words, is_unanswered, lacking, why
from bot.hosting.rehearsal.steps import Script, Skipped, Step
from bot.hosting.service import explaining_discord
from bot.ui.invite import invite_link

_PATIENCE = 60  # seconds for a step, which may have to wait out a rate limit
_BY_HAND = """
Only a person can check these. With the bot running, on a phone:
  - Type /play. The panel is shown to you alone, fits the screen, and its buttons and menus work.
  - Make a character from it. The form opens, and is accepted.
  - Type /check and a skill's first letters. Suggestions appear.
  - Have a GM ask you for a roll. Your phone rings for that, and not for others' rolls.
  - Use /say. Long-press the post, then Apps, then Edit post. The post changes.
  - Have a GM whisper to you, then remove you from the game. You join the thread, then leave it.
  - Send Arbiter /play in a direct message, and turn on Remind me by DM. A message arrives.
  - Export the campaign. The file downloads, and pictures on cards can be read.
"""


def run(settings: Settings, typed: str) -> None:
    try:
        asyncio.run(_until_signalled(settings, typed))
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def _until_signalled(settings: Settings, typed: str) -> None:
    """The first signal lets the step in hand finish, so that what it makes is known."""
    stop, task = asyncio.Event(), asyncio.current_task()

    def on_signal() -> None:
        if stop.is_set() and task:
            task.cancel()
        else:
            stop.set()
            print("\nStopping and cleaning up. Ctrl-C again stops waiting for Discord.", flush=True)

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(RuntimeError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, on_signal)
    await rehearse(settings, typed, stop)


async def rehearse(settings: Settings, typed: str, stop: asyncio.Event) -> None:
    number, token = channel_id(typed), settings.require_token()
    async with commands.Bot(
        commands.when_mentioned,
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
    ) as client:
        with explaining_discord("describe that channel"):
            async with asyncio.timeout(_PATIENCE):
                await client.login(token)
                place = await find(client, number)
        print(f"Rehearsing in #{place.name}, in {place.guild.name}.", flush=True)
        rehearsal = _Rehearsal(client)
        try:
            await rehearsal.play(place, stop)
        finally:
            await rehearsal.clean_up()
        if stop.is_set():
            raise asyncio.CancelledError
        rehearsal.conclude()


class _Rehearsal:
    def __init__(self, client: commands.Bot) -> None:
        self._client = client
        self._props = Props(client)
        self._counts = Counter[str]()
        self._missing: set[str] = set()

    def _say(self, outcome: str, text: str) -> None:
        self._counts[outcome] += 1
        print(f"{outcome:9}{text}", flush=True)

    async def play(self, place: Place, stop: asyncio.Event) -> None:
        for step in Script(self._client, self._props).steps(place):
            if stop.is_set():
                return
            if isinstance(step, Skipped):
                self._say("skipped", f"{step.name}. {step.reason}")
            elif missing := lacking(step.place, *step.needs):
                self._missing.update(missing)
                self._say("FAILED", f"{step.name}. Arbiter lacks {in_words(missing)}.")
            elif (error := await self._try(step)) and is_unanswered(error):
                self._say("skipped", "Everything else. Discord cannot be reached.")
                return

    async def _try(self, step: Step) -> Exception | None:
        try:
            async with asyncio.timeout(_PATIENCE):
                await step.run()
        except Exception as error:  # noqa: BLE001 - finding any kind of fault is the purpose
            text = f"{step.name}. {why(error)}"
            if isinstance(error, discord.Forbidden) and step.needs:
                text += f" It should need only {in_words(list(step.needs))}, which Arbiter has."
            self._say("FAILED", text)
            return error
        self._say("ok", step.name)
        return None

    async def clean_up(self) -> None:
        try:
            await self._props.clear()
        finally:
            for prop in self._props.left:
                self._say("left" if prop.is_expected else "LEFT", f"{prop.name} - {prop.why_left}")
        print("Delete what is left by hand." if self._props.left else "Nothing is left behind.")

    def conclude(self) -> None:
        if self._missing:
            print(
                f"\nGive Arbiter {in_words(sorted(self._missing))} in the channel's settings, or"
                f" invite it again: {invite_link(self._client.application_id or 0)}"
            )
        print(_BY_HAND, flush=True)
        counts = self._counts
        summary = f"{counts['ok']} passed, {counts['FAILED']} failed, {counts['skipped']} skipped."
        if counts["LEFT"]:
            summary += f" {counted(counts['LEFT'], 'thing')} could not be removed."
        if counts["FAILED"] or counts["LEFT"]:
            raise StartupError(summary)
        print(summary)
