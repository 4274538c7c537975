"""What the user is told when a command does not go through."""

import logging
import secrets

import aiohttp
import discord

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core.report import RefusalWithButtons
from bot.ui.card import Card, in_rows
from bot.ui.markdown import esc
from db.errors import DamagedFileError, DiskFullError, NewerFileError, StorageError

log = logging.getLogger(__name__)

# discord.py lets the last three escape unwrapped.
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

_STORAGE = {
    DiskFullError: "The disk that holds this server's games is full, so nothing was changed."
    " Ask whoever hosts Arbiter to free some space.",
    DamagedFileError: "This server's game file is damaged, so nothing was changed."
    " Ask whoever hosts Arbiter to restore it from a backup.",
    NewerFileError: "This server's games were saved by a newer Arbiter, so this one leaves them"
    " alone. Ask whoever hosts Arbiter to upgrade it.",
    StorageError: "I could not read or save this server's games, so nothing was changed."
    " Try again, and if it goes on, tell whoever hosts Arbiter.",
}


def card_for(error: BaseException, doing: str) -> Card:
    if isinstance(error, RefusalWithButtons):
        rows = in_rows(error.offers, 2)
        return Card(
            title=esc(error.title), body=esc(str(error)), tone=Tone.MIXED, rows=rows, private=True
        )
    if isinstance(error, Refusal):
        return Card(body=esc(str(error)), tone=Tone.MIXED, private=True)
    reference = secrets.token_hex(4)
    if isinstance(error, StorageError):
        log.error("Storage failed in %s, reference %s: %r", doing, reference, error)
        body = _STORAGE[type(error)]
    else:
        log.error("Unexpected error in %s, reference %s", doing, reference, exc_info=error)
        body = (
            "Sorry, something went wrong on my side. Look at `/log` before you try again:"
            " if it is there, it counted."
        )
    return Card(body=f"{body}\nReference: `{reference}`", tone=Tone.BAD, private=True)


def log_undelivered(error: BaseException, what: str) -> None:
    """Only a payload that Discord calls malformed is our fault."""
    ours = isinstance(error, discord.HTTPException) and error.code == 50035
    log.log(logging.ERROR if ours else logging.WARNING, "Could not deliver %s: %r", what, error)


def is_final(error: BaseException) -> bool:
    """Whether Discord would refuse the same request again."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
