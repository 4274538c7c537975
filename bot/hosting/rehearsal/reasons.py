"""Saying why a request failed, and which permissions it lacks."""

import discord

from bot.common.display import listed
from bot.hosting.rehearsal.place import Place
from bot.ui.outgoing.error_cards import UNREACHABLE


class MismatchError(Exception):
    """Discord answered, but not as Arbiter expects."""


def lacking(place: Place, *permissions: str) -> list[str]:
    held = place.permissions_for(place.guild.me)
    return [name for name in permissions if not getattr(held, name)]


def in_words(permissions: list[str]) -> str:
    """As Discord's settings name them."""
    return listed([name.replace("_", " ").title().replace(" In ", " in ") for name in permissions])


def is_unanswered(error: Exception) -> bool:
    return isinstance(error, UNREACHABLE) and not isinstance(error, discord.HTTPException)


def why(error: Exception) -> str:
    if isinstance(error, MismatchError):
        return str(error)
    if isinstance(error, discord.HTTPException):
        text = " ".join(error.text.split())
        return f"Discord refused: {text:.400} (HTTP {error.status}, code {error.code})."
    if is_unanswered(error):
        # Some of aiohttp's errors quote the address, which for a webhook holds its token.
        return f"Discord did not answer ({type(error).__name__}). Check the network."
    return f"Arbiter itself failed ({error!r:.300}). Please report this."
