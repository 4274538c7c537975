"""Commands' options that name a channel."""

import discord
from discord import app_commands as slash

from bot.ui.incoming.callers import caller_of
from bot.ui.outgoing.reply import Interaction

AnyChannel = slash.AppCommandChannel | slash.AppCommandThread


class _Playable(slash.Transformer):
    """The channels that can hold a game, as Discord sent them: an old thread is in no cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "voice", "category", "forum")
        threads = ("public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[name] for name in (*names, *threads)]

    async def transform(self, interaction: Interaction, value: AnyChannel, /) -> AnyChannel:
        return value


class _Postable(_Playable):
    """Those that take messages, and that anyone in their channel can read."""

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.public_thread]


Postable = slash.Transform[AnyChannel, _Postable]
Bindable = slash.Transform[AnyChannel, _Playable]


def chain_of(interaction: Interaction, channel: AnyChannel | None) -> tuple[tuple[int, ...], bool]:
    """A channel with its parents, and whether the caller may manage it."""
    caller = caller_of(interaction)
    if channel is None:
        return caller.channels, caller.manage_channels
    parent_id = channel.parent_id if isinstance(channel, slash.AppCommandThread) else channel.id
    parent = interaction.guild.get_channel(parent_id) if interaction.guild else None
    chain = dict.fromkeys((channel.id, parent_id, parent.category_id if parent else None))
    return tuple(filter(None, chain)), channel.permissions.manage_channels
