"""The demo's prompt."""

import asyncio
import sys
import threading

import discord
import simcord

from bot.common.durations import read_duration
from bot.common.errors import Refusal
from bot.demo.private_threads import may_enter
from bot.demo.screen import Screen
from bot.demo.seating import SEATS, WELCOME, host
from bot.demo.simulation import Json, NotSent, Simulation, answer_to, fields_of

GUIDE = """\
Type a slash command as you would in Discord, such as:
  /play                              then "press Roll", and so on
  /check science effort:7 diff:20
  /market show                       then "press Fuel"
  /market load file:PATH             as gm, a price list of your own
  /travel                            the map
  /sheet
  /help
  /check science diff:20 effort:?    a last ? shows the suggestions
Any other line is a post, and may hold a roll or a direction:
  gm: The coil hums. [[request science vs 20]]
  I kneel by it. [[science 7]]
Or:
  edit TEXT      edit your latest post; "delete" deletes it
  apps NAME      use a message command, such as Remove post, on the latest post
  press NAME     use the newest button or menu option of that name
  dm /play       send a command to the bot in a direct message
  seat NAME      change seats; "gm: /award ..." does so for one line
  /go NAME       enter the thread of a scene or a whisper; "/go" comes back
  wait 2 days    let time pass, for nudges and deadlines
  restart        restart the bot
  help, quit"""


async def read_line(prompt: str) -> str | None:
    """The next line, or None at the end. A daemon thread reads it, so Ctrl-C need not wait."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[bytes] = loop.create_future()
    print(prompt, end="", flush=True)

    def read() -> None:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as unbuffered:
            loop.call_soon_threadsafe(line.set_result, unbuffered.readline())

    threading.Thread(target=read, daemon=True).start()
    text = (await line).decode("utf-8-sig", "replace")
    if not text or not sys.stdin.isatty():
        print(text.strip())
    return text.strip() if text else None


class Terminal:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._screen = Screen(simulation)
        self._seat = next(iter(SEATS))
        self._channel = simulation.channel
        self._seen = {message.id: _state(message) for message in simulation.channel.history()}

    async def run(self) -> None:
        self._screen.say(WELCOME, "bold")
        self._screen.say(f"Nothing is kept when you leave. You are {self._seat}.\n{GUIDE}")
        self._screen.show(self._simulation.channel.history()[-1], edited=False)  # the first prompt
        await self._converse()

    async def _converse(self) -> bool:
        """Obey each line. True if told to quit, and False if the input ran out."""
        while (line := await read_line(f"\n{self._seat}> ")) is not None:
            if line in ("quit", "exit"):
                return True
            name, colon, rest = line.partition(":")
            seat, line = (name, rest.strip()) if colon and name in SEATS else (self._seat, line)
            try:
                await self._obey(self._simulation.members[seat], line)
            except (NotSent, Refusal, simcord.SetupError) as error:
                self._screen.say(str(error), "yellow")
            await self._show_news(self._simulation.members[seat])
        return False

    async def _obey(self, member: simcord.MemberActor, line: str) -> None:
        simulation = self._simulation
        verb, _, rest = line.partition(" ")
        if line.startswith("/") and not line.startswith("//"):
            await self._command(member, line)
        elif verb == "dm" and rest.startswith("/"):
            await simulation.type(member, rest, member.user.dm_channel)
        elif verb == "press":
            visible = self._visible(member)
            await self._fill_in(member, await simulation.press(member, rest.strip(), visible))
        elif verb == "seat" and rest.strip() in SEATS:
            self._seat = rest.strip()
            self._screen.say(f"You are {self._seat}, who {SEATS[self._seat]}.")
        elif verb == "seat":
            raise NotSent(f"The seats are {', '.join(SEATS)}.")
        elif verb == "wait":
            await simulation.wait(read_duration(rest) or 0)
        elif line == "restart":
            await simulation.restart()
            self._screen.say("The bot has restarted.")
        elif line == "help":
            self._screen.say(GUIDE)
        elif line and not line.startswith("#"):
            await self._write(member, line)

    def _go(self, member: simcord.MemberActor, name: str) -> None:
        game = self._simulation.channel
        threads = self._threads_of(member)
        found = [each for each in threads if name.casefold() in str(each.name).casefold()]
        if name and len(found) != 1:
            names = "; ".join(str(each.name) for each in threads) or "none"
            raise NotSent(f"Name one thread. Those that you can enter: {names}.")
        self._channel = found[0] if name else game
        self._screen.say(f"You are in #{self._channel.name}.")

    async def _command(self, member: simcord.MemberActor, line: str) -> None:
        verb, _, rest = line.partition(" ")
        if verb == "/go":  # "go" alone would begin many a post
            self._go(member, rest.strip())
        elif line.endswith(":?"):
            choices = await self._simulation.suggest(member, line.removesuffix("?"), self._channel)
            self._screen.say("\n".join(choice["name"] for choice in choices) or "No suggestions.")
        else:
            await self._fill_in(member, await self._simulation.type(member, line, self._channel))

    async def _write(self, member: simcord.MemberActor, line: str) -> None:
        simulation = self._simulation
        verb, _, rest = line.partition(" ")
        if verb == "edit":
            await member.edit(self._latest_post(member.id), simulation.with_mentions(rest))
        elif line == "delete":
            await member.delete(self._latest_post(member.id))
        elif verb == "apps":
            post = self._latest_post()
            await self._fill_in(member, await member.context_menu(self._channel, rest, post))
        else:
            await simulation.post(member, line, self._channel)

    def _latest_post(self, author: int | None = None) -> discord.Message:
        for message in reversed(self._channel.history()):
            if message.author != self._simulation.bot.user and author in (None, message.author.id):
                return message
        raise NotSent("There is no such post yet. Write one first.")

    async def _fill_in(
        self, member: simcord.MemberActor, result: simcord.InteractionResult
    ) -> None:
        if not result.modal:
            return
        self._screen.say(f"{result.modal['title']} (Enter keeps what is in brackets)", "bold")
        values = {}
        for field in fields_of(result.modal):
            if options := field.get("options"):
                several = " (one or more, with commas)" if field.get("max_values", 1) > 1 else ""
                self._screen.say("  " + " | ".join(each["label"] for each in options) + several)
            typed = await read_line(f"  {field['label']} [{_as_shown(field)[:60]}]: ")
            values[field["custom_id"]] = answer = answer_to(field, typed or None)
            if field.get("required") and not answer:
                raise NotSent(f"“{field['label']}” needs an answer. The form was not sent.")
        await self._simulation.submit(member, result, values)

    def _threads_of(self, member: simcord.MemberActor) -> list[simcord.ChannelHandle]:
        return [each for each in self._simulation.channel.threads if may_enter(member, each)]

    def _visible(self, member: simcord.MemberActor) -> list[discord.Message]:
        game = self._simulation.channel
        channels = game, *self._threads_of(member), member.user.dm_channel
        return sorted((m for c in channels for m in c.history(viewer=member)), key=lambda m: m.id)

    async def _show_news(self, member: simcord.MemberActor) -> None:
        for message in self._visible(member):
            if self._seen.get(message.id) != _state(message):
                if message.guild is None:
                    self._screen.say(f"In {member.name}'s direct messages:", "bold")
                elif isinstance(message.channel, discord.Thread):
                    self._screen.say(f"In the thread “{message.channel.name}”:", "bold")
                self._screen.show(message, edited=message.id in self._seen)
                for attachment in message.attachments:
                    await self._save(attachment)
                self._seen[message.id] = _state(message)

    async def _save(self, attachment: discord.Attachment) -> None:
        path = self._simulation.folder / attachment.filename
        await attachment.save(path)
        self._screen.say(f"Attached, until you leave: {path}")


def _as_shown(field: Json) -> str:
    if isinstance(shown := answer_to(field), bool):
        return "yes" if shown else "no"
    chosen = [option["label"] for option in field.get("options", ()) if option.get("default")]
    return ", ".join(chosen) or field.get("value") or ""


def _state(message: discord.Message) -> object:
    embeds = [embed.to_dict() for embed in message.embeds]
    return message.content, embeds, [row.to_dict() for row in message.components]


async def play(seed: int | None = None) -> None:
    await host(seed, lambda simulation: Terminal(simulation).run())
