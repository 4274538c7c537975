"""Draws cards' pictures on one thread, at which the servers take turns."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.ui.card import Card

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="pictures")
_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def with_picture_drawn(card: Card, guild: int) -> Card:
    if card.picture is None:
        return card
    png = await in_turn(guild, card.picture)
    return replace(card, picture=lambda: png)


async def in_turn(guild: int, job: Callable[[], bytes]) -> bytes:
    # A server queues one picture at a time, so another's waits for one of them and not for all.
    async with _TURNS.setdefault(guild, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_THREAD, job)
