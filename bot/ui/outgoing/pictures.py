"""Draws cards' pictures on one thread, at which the servers take turns."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.ui.card import Card

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="pictures")
_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def with_picture_drawn(card: Card, guild: int) -> Card:
    if card.picture is None:
        return card
    # A server queues one picture at a time, so another's waits for one of them and not for all.
    async with _TURNS.setdefault(guild, asyncio.Lock()):
        png = await asyncio.get_running_loop().run_in_executor(_THREAD, card.picture)
    return replace(card, picture=lambda: png)
