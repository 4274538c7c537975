"""One sort of direction. `features.py` lists them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.game.core.documents.characters import Character
from bot.game.core.hooks import Hook
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts.directions.phrase import Phrase


@dataclass(frozen=True)
class Scene:
    """Who gives a direction, and in which message."""

    speaker: Character | None
    message: int = 0  # /say has none yet


@dataclass(frozen=True)
class Direction:
    carry_out: Callable[[Table, Phrase, Scene], Awaitable[Report]]
    options: str = ""  # the labelled ones, with spaces between
    is_quiet: bool = False  # a card that is already there shows it


DIRECTIONS = Hook[Mapping[str, Direction]]()  # by their verbs
