"""Whether the host has switched Message Content on in Discord's developer portal."""

import asyncio
import logging

import discord

from bot.common.durations import MINUTE
from bot.ui.outgoing.error_cards import UNREACHABLE

log = logging.getLogger(__name__)

LOOK_EVERY = 5 * MINUTE
_WHERE = "in Discord's developer portal, under Bot, Privileged Gateway Intents"
REFUSED = (
    "Discord refused Message Content (code 4014), though it is switched on, so Arbiter connects"
    f" without it and keeps no words of posts. See whether it needs approval {_WHERE}. Then"
    " restart Arbiter."
)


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


async def until_switched(client: discord.Client, is_on: bool) -> None:
    """Return once the switch is no longer as it was."""
    while True:
        await asyncio.sleep(LOOK_EVERY)
        try:
            if has_message_content(await client.application_info()) != is_on:
                return
        except UNREACHABLE as error:
            log.warning("Could not ask Discord whether Message Content is on: %r", error)
