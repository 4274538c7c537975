"""Modules that an idle bot does without."""

import asyncio
import importlib


async def load(module: str) -> None:
    """Before importing it, which the first time takes too long for the event loop."""
    await asyncio.to_thread(importlib.import_module, module)
