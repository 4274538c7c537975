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
    """simcord does not enforce archiving, so this injects Discord's error until the next post."""
    edits, backend = f"/channels/{thread.id}/messages/*", game.env.backend
    game.env.inject_error("PATCH", edits, status=400, code=50083, times=None)
    fault, emit = backend.faults[-1], backend.emit

    def waking(event, payload):
        posted = event == "MESSAGE_CREATE" and payload["channel_id"] == str(thread.id)
        if posted and fault in backend.faults:
            backend.faults.remove(fault)
        emit(event, payload)

    backend.emit = waking


def lock(game, thread):
    anything = f"/channels/{thread.id}/messages*"
    game.env.inject_error("*", anything, status=403, code=160005, times=None)


def fail_posts(game, channel, times=None):
    """With 503, the one server error that discord.py does not retry by itself."""
    game.env.inject_error("POST", f"/channels/{channel.id}/messages", status=503, times=times)


def posts_tried(game, channel):
    path = f"/channels/{channel.id}/messages"
    return sum(r.method == "POST" and r.path == path for r in game.env.http_requests)


def closed_channel(game, *readers, name="vault"):
    """A channel that only the bot and these players can see."""
    shut, let_in = (discord.PermissionOverwrite(view_channel=may) for may in (False, True))
    overwrites = dict.fromkeys((*(each.member for each in readers), game.guild.me), let_in)
    overwrites[game.guild.default_role] = shut
    return game.guild.create_text_channel(name, overwrites=overwrites)


async def hide_from_the_bot(game, channel):
    """Discord shows a channel that the bot may not view with one overwrite, which denies all."""
    await game.env.settle()
    cached = game.bot.get_channel(channel.id)
    cached._overwrites = [each for each in cached._overwrites if each.id == game.guild.id]


def shut_out(game, thread):
    """Commands still arrive from a private thread that the bot is not in."""
    game.env.inject_error("*", f"/channels/{thread.id}*", status=403, code=50001, times=None)
    game.bot.get_guild(game.guild.id)._remove_thread(thread)


async def leave_commands_only(game):
    """The server has the app's commands but no bot member, so Discord does not list it."""
    await game.env.settle()
    game.bot._connection._remove_guild(game.bot.get_guild(game.guild.id))
