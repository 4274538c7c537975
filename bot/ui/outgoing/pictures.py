"""Drawing cards' pictures, and sending a card whether or not Discord takes its picture."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.ui.card import Card

T = TypeVar("T")

_MISSING_PERMISSIONS, _TOO_LARGE, _EXPLICIT, _UPLOADS_LIMITED = 50013, 40005, 20009, 400001
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="pictures")
_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def with_picture_drawn(card: Card, guild: int) -> Card:
    if card.picture is None:
        return card
    png = await in_turn(guild, card.picture)
    return replace(card, picture=lambda: png)


async def even_without_picture(card: Card, send: Callable[[Card], Awaitable[T]]) -> tuple[T, bool]:
    """Discord refuses a whole message for its file. Also returns whether that took a permission."""
    try:
        return await send(card), False
    except discord.HTTPException as error:
        codes = _MISSING_PERMISSIONS, _TOO_LARGE, _EXPLICIT, _UPLOADS_LIMITED
        if card.picture is None or not (error.code in codes or error.status == 413):
            raise
        return await send(replace(card, picture=None)), error.code == _MISSING_PERMISSIONS


async def in_turn(guild: int, job: Callable[[], bytes]) -> bytes:
    # A server queues one picture at a time, so another's waits for one of them and not for all.
    async with _TURNS.setdefault(guild, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_THREAD, job)
