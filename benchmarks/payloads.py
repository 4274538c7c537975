"""The least that discord.py accepts for each thing that Discord would send it."""

from typing import NamedTuple

APPLICATION = 1 << 60
EVERY_PERMISSION = str((1 << 50) - 1)
READ_AND_WRITE = str(1 << 6 | 1 << 10 | 1 << 11 | 1 << 14 | 1 << 16 | 1 << 35 | 1 << 38)
MESSAGE_CONTENT = 1 << 19
TIME = "2026-01-01T00:00:00+00:00"


def user(user_id):
    return {"id": str(user_id), "username": "player", "discriminator": "0", "avatar": None}


def application():
    blanks = dict.fromkeys(("name", "description", "icon", "verify_key"), "")
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": MESSAGE_CONTENT}
    return {"id": str(APPLICATION), "owner": user(1), **blanks, **flags}


def channel(guild_id):
    """Each guild has one channel, with the next id."""
    return {"id": str(guild_id + 1), "type": 0, "name": "game", "position": 0}


def thread(thread_id, parent_id):
    state = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": TIME}
    ids = {"id": str(thread_id), "parent_id": str(parent_id), "owner_id": str(APPLICATION)}
    counts = {"message_count": 0, "member_count": 1}
    return ids | counts | {"type": 11, "name": "bookkeeping", "thread_metadata": state}


def guild(guild_id):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": READ_AND_WRITE}
    me = {"user": user(APPLICATION), "roles": [], "flags": 0}
    return {
        "id": str(guild_id),
        "roles": [everyone],
        "channels": [channel(guild_id)],
        "members": [me],
    }


def webhook(webhook_id, channel_id):
    """Its token is its channel's id, which the messages that it sends must give."""
    ids = {"id": str(webhook_id), "channel_id": str(channel_id), "token": str(channel_id)}
    return ids | {"type": 1, "application_id": str(APPLICATION), "user": user(APPLICATION)}


def message(message_id, channel_id="1"):
    lists = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
    flags = dict.fromkeys(("tts", "pinned", "mention_everyone"), False)
    fields = {"content": "", "type": 0, "timestamp": TIME, "edited_timestamp": None}
    ids = {"id": str(message_id), "channel_id": channel_id}
    return {**ids, "author": user(2), **lists, **flags, **fields}


def post(message_id, guild_id, user_id, text):
    place = {"guild_id": str(guild_id), "channel_id": channel(guild_id)["id"]}
    author = {"author": user(user_id), "member": {"roles": [], "flags": 0}}
    return message(message_id) | place | author | {"content": text}


class Resolved(NamedTuple):
    """An option's value that comes with objects of its own, by their kind."""

    type: int
    id: str
    objects: dict


def attachment(name, url, size):
    file = {"id": "1", "filename": name, "size": size, "url": url, "proxy_url": url}
    return Resolved(11, "1", {"attachments": file})


def member(user_id, option_type):
    objects = {"users": user(user_id), "members": {"roles": [], "flags": 0}}
    return Resolved(option_type, str(user_id), objects)


def command(words, options, focus=None):
    given, resolved = [], {}
    for name, value in options.items():
        option = {"name": name, "type": 4 if isinstance(value, int) else 3, "value": value}
        if isinstance(value, Resolved):
            option |= {"type": value.type, "value": value.id}
            resolved |= {kind: {value.id: each} for kind, each in value.objects.items()}
        given.append(option | ({"focused": True} if name == focus else {}))
    name, _, subcommand = words.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    data = {"id": "1", "type": 1, "name": name, "options": given, "resolved": resolved}
    return {"type": 4 if focus else 2, "data": data}


def press(custom_id, choice=None, card=None):
    """`card` has the flags and components of the message that the control is on."""
    data = {"custom_id": custom_id, "component_type": 2}
    if choice is not None:
        data |= {"component_type": 3, "values": [choice]}
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": custom_id}]}
    return {"type": 3, "data": data, "message": message(1) | (card or {"components": [row]})}


def interaction(interaction_id, guild_id, user_id):
    """What a command, an upload and a press all come with."""
    member = {"user": user(user_id), "roles": [], "flags": 0, "permissions": EVERY_PERMISSION}
    return {
        "id": str(interaction_id),
        "token": str(interaction_id),
        "application_id": str(APPLICATION),
        "version": 1,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "member": member,
        "app_permissions": EVERY_PERMISSION,
        "attachment_size_limit": 10 * 2**20,
    }
