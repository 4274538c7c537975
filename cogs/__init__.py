"""Each feature's commands, panel and cards."""

import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from discord.ext.commands import Cog


def cog_types() -> Iterator[type[Cog]]:
    """Every feature's cogs. Importing its modules also declares its controls and pages.

    Folders within a feature are left until they are needed, since the book's libraries are large.
    """
    for found in sorted(Path(__file__).parent.glob("*/[!_]*.py")):
        module = import_module(f"{__name__}.{found.parent.name}.{found.stem}")
        for _, member in inspect.getmembers(module, inspect.isclass):
            if issubclass(member, Cog) and member.__module__ == module.__name__:
                yield member
