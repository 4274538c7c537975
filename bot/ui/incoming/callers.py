"""Turns an interaction or a message into the plain `Caller` that use cases take."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.common.errors import Refusal
from bot.game.core.caller import Access, Caller

# In an interaction's `extras`: the id of the question that it answers. The journal takes each id
# once, so a double tap cannot run the command twice.
ANSWERS = "answers"
ANONYMOUS = "anonymous"  # likewise: set if nothing may show that its user was here
# Where messages can be posted in a server.
Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    guild, member, channel = interaction.guild, interaction.user, interaction.channel
    if guild is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("Arbiter plays in servers. Use this command in a server's channel.")
    return Caller(
        guild=guild.id,
        interaction=interaction.extras.get(ANSWERS, interaction.id),
        may_post=_may_send(channel, interaction.permissions),
        anonymous=ANONYMOUS in interaction.extras,
        **_where(guild, channel, interaction.app_permissions),
        **_who(guild, member, interaction.permissions),
    )


def author_of(message: discord.Message, channel: Channel) -> Caller:
    """The message's id stands for an interaction's, so that the journal takes it only once."""
    guild, author = channel.guild, message.author
    who: dict[str, Any] = {"user": author.id, "name": author.display_name}
    if isinstance(author, discord.Member):  # one that is read from a channel's history is not
        who = _who(guild, author, author.guild_permissions)
    where = _where(guild, channel, bots_permissions(channel))
    return Caller(guild=guild.id, interaction=message.id, posting=True, **where, **who)


def moved_to(caller: Caller, channel: Channel) -> Caller:
    """The same caller in another channel, and with no interaction of their own."""
    where = _where(channel.guild, channel, bots_permissions(channel))
    return replace(caller, interaction=None, **where)


def the_bot_in(channel: Channel) -> Caller:
    """The caller for a post that has no member as its author."""
    return moved_to(Caller(guild=channel.guild.id, posting=True), channel)


def presumed_author(channel: Channel, user: int, repost: int) -> Caller:
    """The member who is taken to be behind a repost, when their own message is not at hand."""
    return replace(the_bot_in(channel), user=user, interaction=repost, presumed=True)


def from_outside(member: discord.Member, channels: Iterable[discord.abc.GuildChannel]) -> Caller:
    """A member who looks at a server from elsewhere, and sees only what they are known to see."""
    by_id = {channel.id: channel for channel in channels}

    def access(who: discord.Member | discord.Role, channel: int) -> Access:
        return _granted(by_id[channel].permissions_for(who)) if channel in by_id else Access.NONE

    guild = member.guild
    who = _who(guild, member, member.guild_permissions)
    who["access"] = partial(access, member)
    return Caller(guild=guild.id, everyones_access=partial(access, guild.default_role), **who)


def without_channels(guild: int, user: int, roles: Iterable[int]) -> Caller:
    """A member of a server none of whose channels Discord has described."""
    unknown = partial(_access, None, None, False)
    return Caller(
        guild=guild, user=user, roles=frozenset(roles), access=unknown, everyones_access=unknown
    )


def bots_permissions(channel: Channel) -> discord.Permissions:
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return discord.Permissions.none()
    return channel.permissions_for(channel.guild.me)


def _where(guild: discord.Guild, channel: Any, ours: discord.Permissions) -> dict[str, Any]:
    thread = channel if isinstance(channel, discord.Thread) else None
    category = getattr(thread.parent if thread else channel, "category_id", None)
    chain = (channel.id, thread.parent_id if thread else None, category)
    return {
        "channels": tuple(filter(None, chain)),
        "channel_name": getattr(channel, "name", "")[:100],
        "in_thread": thread is not None,
        "private_thread": bool(thread and thread.is_private()),
        "bot_can_post": ours.view_channel and ours.embed_links and _may_send(channel, ours),
        "everyones_access": partial(_access, guild, guild.default_role, False),
    }


def _may_send(channel: object, permissions: discord.Permissions) -> bool:
    if isinstance(channel, discord.Thread):
        is_locked_out = channel.locked and not permissions.manage_threads
        return permissions.send_messages_in_threads and not is_locked_out
    return permissions.send_messages


def _who(
    guild: discord.Guild, member: discord.Member, theirs: discord.Permissions
) -> dict[str, Any]:
    return {
        "user": member.id,
        "name": member.display_name,
        "roles": frozenset(role.id for role in member.roles),
        "manage_server": theirs.manage_guild or theirs.administrator,
        "manage_channels": theirs.manage_channels or theirs.administrator,
        "access": partial(_access, guild, member, theirs.administrator),
    }


def the_bot(client: discord.Client, guild_id: int) -> Caller:
    """The caller of what the bot does by itself. It sees what @everyone sees."""
    guild = client.get_guild(guild_id)
    access = partial(_access, guild, guild.default_role if guild else None, False)
    return Caller(guild=guild_id, access=access, everyones_access=access)


def _access(
    guild: discord.Guild | None,
    who: discord.Member | discord.Role | None,
    administrator: bool,
    channel_id: int,
) -> Access:
    if guild is None or who is None or guild.unavailable:
        return Access.HIDDEN  # in an outage, or with no bot member, no channel is known
    channel = guild.get_channel(channel_id)
    if channel is None:
        return Access.GONE
    granted = Access.PRIVATE_THREADS if administrator else _granted(channel.permissions_for(who))
    if granted is not Access.NONE:
        return granted
    # Discord shows a channel that the bot may not view as closed to everyone.
    bot_may_view = guild.me is not None and channel.permissions_for(guild.me).view_channel
    return Access.NONE if bot_may_view else Access.HIDDEN


def _granted(permissions: discord.Permissions) -> Access:
    if not permissions.view_channel:
        return Access.NONE
    return Access.PRIVATE_THREADS if permissions.manage_threads else Access.VIEW
