"""Whether the host has switched Message Content on in Discord's developer portal."""

import asyncio
import logging

import discord

from bot.rules.durations import MINUTE
from bot.ui.outgoing.error_cards import UNREACHABLE

log = logging.getLogger(__name__)

LOOK_EVERY = 5 * MINUTE
_WHERE = "in Discord's developer portal, under Bot, Privileged Gateway Intents"


def has_message_content(application: discord.AppInfo) -> bool:
    flags = application.flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def describe_message_content(is_on: bool) -> str:
    if is_on:
        return (
            "Message Content is on: in followed channels, posts are kept and [[2d6]] rolls."
            f" Switch it off {_WHERE}."
        )
    return (
        "Message Content is off: posts count and a mention rolls, but their words are not kept."
        f" Switch it on {_WHERE}."
    )


async def until_switched(client: discord.Client) -> None:
    """Return once the switch no longer matches the client's intents."""
    while True:
        await asyncio.sleep(LOOK_EVERY)
        try:
            if (
                has_message_content(await client.application_info())
                != client.intents.message_content
            ):
                return
        except UNREACHABLE as error:
            log.warning("Could not ask Discord whether Message Content is on: %r", error)
