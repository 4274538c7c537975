"""What moderators and Discord itself do to the bot's channels and messages."""

import discord


async def delete_message(game, message):
    game.env.backend.delete_message(message.channel.id, message.id)
    await game.env.settle()


async def delete_channel(game, channel):
    game.env.backend.delete_channel(channel.id)
    await game.env.settle()


async def deny_the_bot(game, channel, permission):
    overwrite = discord.PermissionOverwrite(**{permission: False})
    await game.bot.get_channel(channel.id).set_permissions(game.guild.me, overwrite=overwrite)
    await game.env.settle()


def archive(game, thread):
    """simcord does not enforce archiving or locks, so these inject Discord's own errors."""
    edits = f"/channels/{thread.id}/messages/*"
    game.env.inject_error("PATCH", edits, status=400, code=50083, times=None)


def lock(game, thread):
    anything = f"/channels/{thread.id}/messages*"
    game.env.inject_error("*", anything, status=403, code=160005, times=None)


def fail_posts(game, channel, times=None):
    """With 503, the one server error that discord.py does not retry by itself."""
    game.env.inject_error("POST", f"/channels/{channel.id}/messages", status=503, times=times)


def posts_tried(game, channel):
    path = f"/channels/{channel.id}/messages"
    return sum(r.method == "POST" and r.path == path for r in game.env.http_requests)
