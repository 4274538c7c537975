"""The link that adds the bot to a server, and the permissions that it asks for."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,  # for scenes, and for bookkeeping
    create_private_threads=True,  # for whispers
    add_reactions=True,  # to answer a post with an emoji, where a card is not needed
    embed_links=True,
    attach_files=True,
    read_message_history=True,  # to reply to a post, and to find those made during downtime
    manage_webhooks=True,  # for /say, which falls back to an ordinary message without it
    pin_messages=True,  # for the table card, which is still posted without it
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
