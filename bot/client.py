"""The Discord client: wires the cogs to the gate, and keeps Discord's commands current."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.game.referee import Referee
from bot.removals import Removals
from bot.ui.controls import all_controls
from bot.ui.incoming.gate import Gate
from bot.ui.incoming.services import Services
from bot.ui.invite import invite_link
from bot.ui.outgoing.reply import Interaction
from bot.ui.outgoing.timers import TICK_SECONDS
from cogs import cog_types, features
from cogs.campaigns import welcome
from cogs.campaigns.card_keeper import CardKeeper
from cogs.help.pages import HostLinks
from cogs.people.lookups import Lookups
from cogs.people.messenger import Messenger
from cogs.play import remedies
from cogs.posts.listening.listener import Listener

log = logging.getLogger(__name__)

# Arbiter never joins voice, so discord.py's warnings about voice libraries are noise.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

DRAIN_SECONDS = 8  # Docker kills after 10
_COMPARED = (
    *("name", "type", "description", "options", "required", "choices", "value", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
    *("contexts", "integration_types", "default_member_permissions", "nsfw"),
)


def essence(node: Any) -> Any:
    """A command with only what we set, so that Discord's ids and defaults make no difference."""
    if isinstance(node, list):
        return sorted(node) if all(isinstance(n, int) for n in node) else [essence(n) for n in node]
    if not isinstance(node, dict):
        return node
    kept = {key: node.get(key) for key in _COMPARED}
    return {k: essence(v) for k, v in kept.items() if v is not False and v not in (None, "", [])}


class _Tree(app_commands.CommandTree["Arbiter"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.gate.admit_command(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await self.client.gate.on_command_error(interaction, error)


class Arbiter(commands.AutoShardedBot):
    def __init__(
        self,
        referee: Referee,
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        host_links: HostLinks | None = None,
        message_content: bool = False,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,  # no prefix commands; this spares a warning about intents
            help_command=None,
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=_Tree,
            **shards,
        )
        self.services = Services.for_client(self, referee, remedies.usable)
        self.host_links = host_links or HostLinks()
        self.gate = Gate(self.services)
        self.connected_shards: set[int] = set()
        self.removals = Removals(self, referee, self.connected_shards)
        self.listener = Listener(self, self.services, self.connected_shards)
        self.services.timers.has_heard_all = self.listener.has_heard_all
        self.lookups = Lookups(self)
        self.messenger = Messenger(self, self.services)
        self.table_cards = CardKeeper(self, referee, self.services.poster)
        self.services.timers.afterwards = self.table_cards.attend

    @property
    def is_connected(self) -> bool:
        """Whether every shard of this process is hearing from Discord."""
        return self.connected_shards >= set(self.shard_ids or range(self.shard_count or 1))

    async def add_cogs(self) -> None:
        features.plug_in()
        for cog_type in cog_types():
            await self.add_cog(cog := cog_type())
            for menu in getattr(cog, "context_menus", list)():
                self.tree.add_command(menu)
        self.gate.controls = all_controls()

    def command_payloads(self) -> list[dict[str, Any]]:
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def setup_hook(self) -> None:
        await self.add_cogs()
        if self.shard_ids is None or 0 in self.shard_ids:
            await self._sync_if_changed()
        self.listener.start()
        self.tick.start()
        log.info("Invite Arbiter to a server: %s", invite_link(self.application_id or 0))

    async def _sync_if_changed(self) -> None:
        theirs = await self.http.get_global_commands(self.application_id or 0)
        held, wanted = (
            sorted(essence(list(side)), key=lambda command: command["name"])
            for side in (theirs, self.command_payloads())
        )
        if held != wanted:
            await self.tree.sync()
            log.info("Sent Discord the %d commands", len(wanted))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id:
            self.removals.note_use(interaction.guild_id)
        await self.gate.on_control(interaction)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Drop other chat here, before discord.py makes a task for it."""
        if event != "message" or self.listener.concerns_us(args[0]):
            super().dispatch(event, *args, **kwargs)

    async def on_message(self, message: discord.Message, /) -> None:
        await self.listener.on_message(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self.listener.on_edit(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.listener.on_delete(event.guild_id, event.channel_id, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.listener.on_delete(event.guild_id, event.channel_id, event.message_ids)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.listener.on_channel_delete(event.guild_id, event.thread_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.listener.on_channel_delete(channel.guild.id, channel.id)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self.removals.doubt(shard_id)
        self.listener.doubt_shard(shard_id)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.connected_shards.add(shard_id)
        self.removals.review_soon()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected_shards.discard(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.removals.note_joining(guild.id):
            await welcome.greet(self.services.poster, guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.removals.confirm(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.removals.note_leaving(guild.id)
        self.listener.doubt_guild(guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.listener.doubt_guild(guild.id)

    @tasks.loop(seconds=TICK_SECONDS)
    async def tick(self) -> None:
        # Until then no channel is known, nor which servers have removed the bot.
        await self.wait_until_ready()
        for chore in (self.removals, self.listener, self.messenger, self.services.timers):
            try:
                await chore.tick()
            except Exception:  # an uncaught error would end the loop, and with it every deadline
                log.exception("%s.tick failed", type(chore).__name__)

    async def close(self) -> None:
        """Finish the work in hand, then disconnect."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await asyncio.gather(self.gate.drain(), self.listener.drain())
                await self.messenger.drain()
                await self.services.timers.drain()
        self.tick.cancel()
        await super().close()
