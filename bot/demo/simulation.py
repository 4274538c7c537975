"""The real bot and a real database, at a table that simcord simulates."""

import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import discord
import simcord
from discord.utils import DISCORD_EPOCH

from bot.client import Arbiter
from bot.common.durations import MINUTE
from bot.demo.history import page_as_discord_does
from bot.demo.private_threads import make_them_unannounced
from bot.game.referee import Referee
from bot.rules.dice import Dice
from bot.ui.card import parts_of
from bot.ui.incoming.pasted_options import split_labels
from db.store import Store

Json = dict[str, Any]
Option = discord.AppCommandOptionType


class NotSent(Exception):
    """Discord's own client would not have sent this."""


def controls_of(message: discord.Message) -> Iterator[tuple[str, str, str | None]]:
    """Each button and menu option: its label, its control's id, and an option's value."""
    for control in parts_of(message.components):
        if isinstance(control, discord.SelectMenu):
            yield from ((o.label, control.custom_id, o.value) for o in control.options)
        elif isinstance(control, discord.Button) and control.label and control.custom_id:
            yield control.label, control.custom_id, None


def texts_of(message: discord.Message) -> list[str]:
    """The Markdown of a laid-out card."""
    parts = parts_of(message.components)
    return [part.content for part in parts if isinstance(part, discord.TextDisplay)]


def fields_of(modal: Json) -> list[Json]:
    return [row["component"] | {"label": row["label"]} for row in modal["components"]]


def answer_to(field: Json, typed: str | None = None) -> Any:
    """A form's field as it is submitted: as shown, or with options named by their labels."""
    kind, options = discord.ComponentType(field["type"]), field.get("options", [])
    if kind is discord.ComponentType.checkbox:
        return bool(field.get("default")) if typed is None else typed.lower() in ("y", "yes")
    if kind is discord.ComponentType.file_upload:
        return [_file_at(typed)] if typed else []
    if not options:
        return field.get("value") or "" if typed is None else typed
    values = [option["value"] for option in options if option.get("default")]
    if typed is not None:
        names = typed.split(",") if field.get("max_values", 1) > 1 else [typed]
        values = [_option_named(name.strip(), options) for name in names if name.strip()]
    return next(iter(values), None) if kind is discord.ComponentType.radio_group else values


def _file_at(path: str) -> tuple[str, bytes]:
    try:
        return Path(path).name, Path(path).expanduser().read_bytes()
    except OSError:
        raise NotSent(f"There is no file to read at “{path}”.") from None


def _option_named(name: str, options: list[Json]) -> str:
    for pattern in _label_patterns(name):
        for option in options:
            if pattern.match(option["label"]):
                return str(option["value"])
    raise NotSent(f"The form has no option called “{name}”.")


def _label_patterns(label: str) -> list[re.Pattern[str]]:
    """The whole of a label, and failing that its start."""
    return [re.compile(rf"(?i){re.escape(label)}$"), re.compile(rf"(?i)\W*{re.escape(label)}")]


class Simulation:
    """`async with Simulation(folder)`: one server, a #game channel, and members added by name."""

    def __init__(self, folder: Path, dice: Dice | None = None) -> None:
        self.folder = folder
        self.members: dict[str, simcord.MemberActor] = {}
        self._dice = dice
        self._skipped = 0.0
        self.message_content = True  # the developer portal's switch, which a restart reads

    async def __aenter__(self) -> Self:
        page_as_discord_does()
        # Refusals reach the command tree as exceptions, which simcord would count as faults.
        self.env = simcord.Env(await self._new_bot(), check_errors=False, settle_timeout=30)
        self.env.backend.bot_user.name = "Arbiter"
        make_them_unannounced(self.env)
        self._set_discords_clock()
        self._approve_intents()
        try:
            await self.env.start()
        except BaseException:
            await self.store.close()
            raise
        self._open_server()
        return self

    def _open_server(self) -> None:
        self.guild = self.env.create_guild("The Merry Dolphin")
        self.channel = self.guild.create_text_channel("game")
        manage = discord.Permissions(manage_guild=True, manage_channels=True)
        self.managers = self.guild.create_role("Managers", permissions=manage)

    async def __aexit__(self, *error: object) -> None:
        await self.env.shutdown()
        await self.store.close()

    def _set_discords_clock(self) -> None:
        """simcord's starts on a fixed day. Moved any later, it would replay every missed tick."""
        self.env.backend.advance_clock(max(0, self.now() - self.env.now().timestamp()))
        self.date_messages()

    def date_messages(self) -> None:
        """Give new ids and edits the bot's time, which `wait` moves on and simcord's does not."""
        backend: Any = self.env.backend
        backend.snowflake = lambda: backend._allocate_at(int(self.now() * 1000) - DISCORD_EPOCH)
        backend.now_iso = lambda: self._iso_after(0)
        # That time runs on by itself, and a slow machine must not miss an interaction's deadline.
        backend.iso_after = lambda seconds: self._iso_after(max(seconds, MINUTE))

    def _iso_after(self, seconds: float) -> str:
        return datetime.fromtimestamp(self.now() + seconds, UTC).isoformat()

    def _approve_intents(self) -> None:
        self.env.approved_intents = discord.Intents(message_content=self.message_content)

    async def _new_bot(self) -> Arbiter:
        self.store = Store(self.folder)
        await self.store.start()
        referee = Referee(self.store, self._dice, self.now)
        self.bot = Arbiter(referee, shard_count=1, message_content=self.message_content)
        return self.bot

    def now(self) -> float:
        return time.time() + self._skipped

    def join(self, name: str, *, manager: bool = False) -> simcord.MemberActor:
        roles = [self.managers] if manager else []
        self.members[name] = self.guild.add_member(self.env.create_user(name), roles=roles)
        return self.members[name]

    async def restart(self, downtime: float = 0) -> None:
        await self.env.settle()
        await self.store.close()
        self._skipped += downtime
        self._approve_intents()
        await self.env.restart_bot(await self._new_bot())

    async def wait(self, seconds: float) -> None:
        """Skip ahead, then give the bot one look at its timers."""
        self._skipped += seconds
        await self.env.advance_time(self.bot.tick.seconds or 0)

    def parse(self, line: str) -> tuple[str, dict[str, Json], dict[str, str]]:
        """A typed command's name, the options that it declares, and the text given for each."""
        words, path = line.removeprefix("/").strip(), list[str]()
        level = [c for c in self.bot.command_payloads() if c["type"] == 1]
        while level and (not path or level[0]["type"] == Option.subcommand.value):
            word, _, words = words.strip().partition(" ")
            node = next((each for each in level if each["name"] == word.lower()), None)
            if node is None:
                names = ", ".join(sorted(each["name"] for each in level))
                raise NotSent(f"After /{' '.join(path)} comes one of: {names}")
            path.append(node["name"])
            level = node.get("options", [])
        declared = {option["name"]: option for option in level}
        if words and not declared:
            raise NotSent(f"/{' '.join(path)} takes no options.")
        given = dict(split_labels(words, list(declared))) if words else {}
        # Quotes around a skill's name mean something to the bot.
        plain = {name: text if name == "skill" else _unquoted(text) for name, text in given.items()}
        return " ".join(path), declared, plain

    async def type(
        self,
        member: simcord.MemberActor,
        line: str,
        channel: simcord.ChannelHandle | None = None,
        /,
        **extra: Any,
    ) -> simcord.InteractionResult:
        path, declared, given = self.parse(line)
        options = {name: self._value(declared[name], text) for name, text in given.items()}
        try:
            if channel and channel.guild is None:
                result: simcord.InteractionResult = await member.user.slash(path, **options | extra)
                return result
            return await member.slash(channel or self.channel, path, **options | extra)
        except simcord.SetupError as error:
            raise NotSent(str(error)) from None

    async def post(
        self, member: simcord.MemberActor, text: str, channel: simcord.ChannelHandle | None = None
    ) -> discord.Message:
        """An ordinary message, in which @Arbiter and @ana are mentions."""
        return await member.send(channel or self.channel, self.with_mentions(text))

    def with_mentions(self, text: str) -> str:
        bot = f"<@{self.env.backend.bot_user.id}>"
        return re.sub(r"@(\w+)", self._mention, re.sub(r"(?i)@Arbiter\b", bot, text))

    async def suggest(
        self, member: simcord.MemberActor, line: str, channel: simcord.ChannelHandle | None = None
    ) -> list[Json]:
        """What the line's last option would offer."""
        path, declared, given = self.parse(line)
        focus, typed = given.popitem() if given else (next(iter(declared), ""), "")
        options = {name: self._value(declared[name], text) for name, text in given.items()}
        try:
            return await member.autocomplete(channel or self.channel, path, focus, typed, **options)
        except simcord.SetupError as error:
            raise NotSent(str(error)) from None

    async def press(
        self, member: simcord.MemberActor, label: str, messages: list[discord.Message]
    ) -> simcord.InteractionResult:
        """Use the newest button or menu option with this label, or else that starts with it."""
        for pattern in _label_patterns(label):
            for message in reversed(messages):
                for text, custom_id, value in controls_of(message):
                    if not pattern.match(text):
                        continue
                    actor = member if message.guild else member.user
                    if value is None:
                        return await actor.click(message, custom_id=custom_id)
                    return await actor.select(message, [value], custom_id=custom_id)
        raise NotSent(f"Nothing that you can see has a button or option called “{label}”.")

    async def submit(
        self, member: simcord.MemberActor, asked: simcord.InteractionResult, answers: Json
    ) -> simcord.InteractionResult:
        """A form, in the server or in direct messages."""
        in_server = asked._interaction.guild_id is not None
        return await (member if in_server else member.user).submit_modal(asked, answers)

    def _value(self, option: Json, text: str) -> Any:
        name, kind = option["name"], Option(option["type"])
        for choice in option.get("choices", ()):
            if text.lower() in (choice["name"].lower(), choice["value"]):
                return choice["value"]
        try:
            if kind is Option.string:
                return re.sub(r"@(\w+)", self._mention, text)
            if kind is Option.integer:
                return int(text.replace("−", "-").removeprefix("#"))
            if kind is Option.boolean:
                return {"true": True, "yes": True, "false": False, "no": False}[text.lower()]
            if kind is Option.attachment:
                return _file_at(text)
            if kind is Option.channel:
                return self.guild.channels[text.removeprefix("#")]
            return {**self.guild.roles, **self.members}[text.removeprefix("@")]
        except (KeyError, ValueError):
            raise NotSent(f"“{text}” will not do for {name}, which takes a {kind.name}.") from None

    def _mention(self, found: re.Match[str]) -> str:
        return self.members[found[1]].mention if found[1] in self.members else found[0]


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(r'"[^"]*[ ,][^"]*"', text) else text
