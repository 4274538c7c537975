"""Slash commands, one cog a topic."""

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module

from discord.ext.commands import Cog


def cog_types() -> Iterator[type[Cog]]:
    """Every cog that a module of this package defines."""
    for found in pkgutil.walk_packages(__path__, f"{__name__}."):
        for _, member in inspect.getmembers(import_module(found.name), inspect.isclass):
            if issubclass(member, Cog) and member.__module__ == found.name:
                yield member
